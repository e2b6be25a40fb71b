//! The people at a table, and what its host has chosen, as everyone there sees them.

use serde::{Deserialize, Serialize};
use spades_rules::{Rules, Seat};
use spades_table::{FaceDown, Level, Pace};

use crate::{AtEvent, Mode, Name, Objection, PlayerId, ShownRating};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub rules: Rules,
    /// Of the bots in empty seats, and of stand-ins.
    pub bots: Level,
    pub pace: Pace,
    /// Seconds for a turn, after which a bot makes that one decision.
    pub clock: Option<u16>,
}

impl Settings {
    pub const SHORTEST_CLOCK: u16 = 5;

    pub(crate) fn checked(self) -> Result<Settings, Objection> {
        let is_short = self.clock.is_some_and(|seconds| seconds < Settings::SHORTEST_CLOCK);
        if is_short { Err(Objection::ShortClock) } else { Ok(self) }
    }

    pub(crate) fn clock_ms(self) -> Option<u64> {
        self.clock.map(|seconds| u64::from(seconds) * 1000)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { rules: Rules::default(), bots: Level::Normal, pace: Pace::Normal, clock: None }
    }
}

/// Names a person within one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    /// Gone for less than [`AWAY_MS`](crate::AWAY_MS).
    Dropped,
    Away,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    pub id: MemberId,
    /// `None` for someone whom only this table knows.
    pub player: Option<PlayerId>,
    /// Came from the list, or from Quick play.
    pub stranger: bool,
    /// In a rated match, with how far its end has moved it.
    pub rating: Option<(ShownRating, i32)>,
    /// The seat of the player whose name they came with.
    pub namesake: Option<Seat>,
    pub name: Name,
    pub portrait: Option<u8>,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    pub presence: Presence,
    /// A bot is minding the seat.
    pub stand_in: bool,
    /// A bot's seat, which this spectator gets once the hand is over.
    pub next_seat: Option<Seat>,
    /// A person's seat, which this spectator says is theirs from another device.
    pub claim: Option<Seat>,
    /// Whether the server has this person's nonce for the commitment.
    pub has_nonce: bool,
    /// How their first hand is to come.
    pub face_down: FaceDown,
    pub wants_rematch: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lobby {
    pub settings: Settings,
    /// The host's name for the rules, or nothing.
    pub house: String,
    /// `None` at a friends' table.
    pub mode: Option<Mode>,
    #[doc(hidden)]
    pub event: Option<AtEvent>,
    /// In the server's lobby.
    pub listed: bool,
    /// No typed chat, since there are or may be strangers.
    pub phrases_only: bool,
    /// The host has paused the match, or its event has.
    pub on_break: bool,
    /// What leaving now would cost the viewer.
    pub leaving_wait_ms: Option<u64>,
    pub locked: bool,
    /// Typed chat is kept to between hands.
    pub quiet_hands: bool,
    /// To the deal key of this match, or of the coming one.
    pub commitment: String,
    pub started: bool,
    /// In the order that they came.
    pub members: Vec<Member>,
    pub host: Option<MemberId>,
    pub you: MemberId,
}

impl Lobby {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub fn me(&self) -> Option<&Member> {
        self.member(self.you)
    }

    /// `None` where the seat is a bot's.
    pub fn at(&self, seat: Seat) -> Option<&Member> {
        self.members.iter().find(|member| member.seat == Some(seat))
    }

    pub fn is_host(&self) -> bool {
        self.host == Some(self.you)
    }
}

/// The courtesies among the [one-tap phrases](crate::ChatLine::phrases).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phrase {
    Hello,
    GoodLuck,
    WellPlayed,
    Thanks,
    Sorry,
    OneMoment,
    GoodGame,
}

impl Phrase {
    pub const ALL: [Phrase; 7] = [
        Phrase::Hello,
        Phrase::GoodLuck,
        Phrase::WellPlayed,
        Phrase::Thanks,
        Phrase::Sorry,
        Phrase::OneMoment,
        Phrase::GoodGame,
    ];

    pub fn text(self) -> &'static str {
        match self {
            Phrase::Hello => "Hello!",
            Phrase::GoodLuck => "Good luck",
            Phrase::WellPlayed => "Well played",
            Phrase::Thanks => "Thanks",
            Phrase::Sorry => "Sorry",
            Phrase::OneMoment => "One moment",
            Phrase::GoodGame => "Good game",
        }
    }
}
