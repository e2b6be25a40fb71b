//! Quick play: its games, and looking for one.

use serde::{Deserialize, Serialize};
use spades_rules::{Preset, Rules};
use spades_table::{FaceDown, Level, Pace};

use crate::{Name, Settings, Token};

/// Each has ratings of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum QuickGame {
    #[default]
    Standard,
    KitchenTable,
    Solo,
}

impl QuickGame {
    pub const ALL: [QuickGame; 3] = [QuickGame::Standard, QuickGame::KitchenTable, QuickGame::Solo];
    pub const TARGET: i32 = 300;
    pub const HANDS: u16 = 7;
    pub const CLOCK_SECONDS: u16 = 20;
    pub(crate) const SEATS: usize = 4;

    pub fn preset(self) -> Preset {
        [Preset::Standard, Preset::KitchenTable, Preset::Solo][self as usize]
    }

    pub fn name(self) -> &'static str {
        spades_house::preset_name(self.preset())
    }

    /// As it is stored, and written in an address.
    pub fn key(self) -> &'static str {
        ["standard", "kitchen-table", "solo"][self as usize]
    }

    pub fn from_key(key: &str) -> Option<QuickGame> {
        QuickGame::ALL.into_iter().find(|game| game.key() == key)
    }

    pub fn has_partners(self) -> bool {
        self != QuickGame::Solo
    }

    pub fn rules(self) -> Rules {
        let mut options = self.preset().options();
        (options.target, options.hand_limit) = (QuickGame::TARGET, Some(QuickGame::HANDS));
        Rules::new(options).expect("any preset can be played to a limit")
    }

    pub(crate) fn settings(self, bots: Level) -> Settings {
        let clock = Some(QuickGame::CLOCK_SECONDS);
        Settings { rules: self.rules(), bots, pace: Pace::Normal, clock }
    }
}

/// One queue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Mode {
    pub game: QuickGame,
    pub rated: bool,
}

impl Mode {
    /// `Rated Standard`.
    pub fn name(self) -> String {
        format!("{} {}", if self.rated { "Rated" } else { "Casual" }, self.game.name())
    }
}

/// What a page asks of Quick play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub mode: Mode,
    /// Two who bring the same token are partners.
    pub party: Option<Token>,
    /// Rather than a bot's seat in a casual match under way.
    pub new_table: bool,
    pub face_down: FaceDown,
}

/// How a search stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waiting {
    /// `None` until the partner has come.
    pub waited_ms: Option<u64>,
    pub partner: Option<Name>,
    /// In the same queue, not counting the partner.
    pub others: usize,
}

impl Waiting {
    /// How long a rated search lasts before it may take bots.
    pub const BOTS_AFTER_MS: u64 = 30_000;
}

/// Public play, as anyone may see it. Its size does not grow with the number of players.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overview {
    /// The people connected to Quick play's tables and to listed ones.
    pub playing: usize,
    pub waiting: Vec<(Mode, usize)>,
    /// The newest of the listed tables that have a seat.
    pub tables: Vec<Listing>,
}

/// A table, from outside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// It lets in the table's own players, and anyone else only while the table is listed.
    pub link: Token,
    /// Of those seated.
    pub names: Vec<Name>,
    pub rules: String,
    pub mode: Option<Mode>,
    pub open_seats: usize,
    /// The hand being played, from 1; 0 before the deal.
    pub hand: usize,
    pub finished: bool,
}

impl Listing {
    /// How many tables the lobby lists, and how many of their own a player is shown.
    #[doc(hidden)]
    pub const MOST: usize = 20;
}

impl Overview {
    /// Of several halls. Their tables come by turns, so that each has its newest listed.
    #[doc(hidden)]
    pub fn of_all(parts: &[Overview]) -> Overview {
        let nth_tables = |index| parts.iter().filter_map(move |part| part.tables.get(index));
        Overview {
            playing: parts.iter().map(|part| part.playing).sum(),
            waiting: parts.iter().flat_map(|part| part.waiting.clone()).collect(),
            tables: (0..Listing::MOST).flat_map(nth_tables).take(Listing::MOST).cloned().collect(),
        }
    }
}
