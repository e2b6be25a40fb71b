//! What a page asks at `api/player`, and the answers, as JSON. Both ends come from one build, so
//! these may change. A refusal is a status from 400 up, with its reason as plain text.

use serde::{Deserialize, Serialize};
use spades_rules::Seat;

use crate::{Fate, Listing, Mode, Name, PlayerId, QuickGame, ShownRating};

/// How long a code that adds a device lasts.
pub const CODE_MINUTES: u64 = 10;
/// What a place on the leaderboard needs: matches against people, and different opponents in them.
pub const RANKED_AFTER: [u32; 2] = [10, 5];

/// Those with no answer named give the player, as `Me` does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ask {
    /// Gives a [`Me`], or `null` to a browser that the server does not know.
    Me,
    /// A browser that is known already stays who it is.
    SignUp {
        name: String,
        portrait: Option<u8>,
    },
    /// With a code from another device, or a recovery phrase.
    SignIn(String),
    Rename(String),
    Portrait(Option<u8>),
    /// Gives the code, which replaces any earlier one.
    NewCode,
    /// Gives the phrase, which replaces any earlier one.
    NewPhrase,
    RemoveDevice(i64),
    Block {
        player: PlayerId,
        on: bool,
    },
    /// Of a match in the profile, or with `None`, of the table that both are at.
    Report {
        player: PlayerId,
        match_id: Option<String>,
        reason: Reason,
    },
    /// Gives a [`Career`].
    Career,
    /// Gives the record of the player's part in a match.
    Record {
        match_id: String,
        first_hand: usize,
    },
    /// Gives the player's data, with every match.
    Export,
    Delete,
}

impl Ask {
    /// The one reader of what is posted.
    pub fn read(bytes: &[u8]) -> Result<Ask, serde_json::Error> {
        serde_json::from_slice(bytes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    Name,
    Cheating,
    Sabotage,
    Stalling,
}

impl Reason {
    pub const ALL: [(Reason, &str); 4] = [
        (Reason::Name, "An offensive name"),
        (Reason::Cheating, "Cheating"),
        (Reason::Sabotage, "Losing on purpose"),
        (Reason::Stalling, "Stalling or pestering"),
    ];

    pub fn words(self) -> &'static str {
        Reason::ALL[self as usize].1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Me {
    pub id: PlayerId,
    pub name: Name,
    pub portrait: Option<u8>,
    pub has_phrase: bool,
    pub banned: bool,
    /// Until they may look for a game.
    pub wait_ms: u64,
    pub ratings: Vec<(QuickGame, ShownRating)>,
    pub blocked: Vec<Someone>,
    pub tables: Vec<Listing>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Someone {
    pub id: PlayerId,
    pub name: String,
}

/// A player's own profile page. Its times are in seconds since 1970.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    pub ratings: Vec<RatingHistory>,
    /// The latest first.
    pub matches: Vec<PastMatch>,
    pub partners: Vec<Partner>,
    pub devices: Vec<Device>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingHistory {
    pub game: QuickGame,
    pub rating: ShownRating,
    pub matches: u32,
    /// Before the first of the latest matches, and after each.
    pub points: Vec<i32>,
    /// To compare with [`RANKED_AFTER`].
    pub towards_rank: [u32; 2],
    /// On the leaderboard.
    pub score: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastMatch {
    pub id: String,
    pub when: u32,
    pub mode: Option<Mode>,
    pub rules: String,
    pub seat: Seat,
    pub first_hand: usize,
    pub fate: Fate,
    pub scores: [i32; 2],
    pub change: Option<i32>,
    /// The other players, each with whether they were the partner.
    pub others: Vec<(Someone, bool)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Partner {
    pub name: String,
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    pub id: i64,
    /// Such as `Firefox on Android`.
    pub label: String,
    pub added: u32,
    pub seen: u32,
    pub is_this: bool,
    /// If so, removing it from another device ends the recovery phrase too.
    pub made_phrase: bool,
}

/// A row of `api/leaders/GAME`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leader {
    pub player: Someone,
    pub portrait: Option<u8>,
    pub score: i32,
    pub matches: u32,
}
