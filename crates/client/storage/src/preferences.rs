//! What the player has chosen, and who they are to a friends' table.

use serde::{Deserialize, Serialize};
use spades_room::{Name, Token};
use spades_rules::Rules;
use spades_table::{FaceDown, Level, Pace};

/// Light or dark; `Auto` follows the system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Auto,
    Light,
    Dark,
}

/// Which end of each suit is on the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HandOrder {
    #[default]
    HighFirst,
    LowFirst,
}

/// Everything on the Settings screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub pace: Pace,
    pub theme: Theme,
    pub four_colour: bool,
    pub hand_order: HandOrder,
    pub spades_right: bool,
    pub two_taps: bool,
    pub face_down: FaceDown,
    pub muted: bool,
    /// Say "books" for tricks.
    pub books: bool,
    /// Review each match at its end, unasked.
    pub reviews_matches: bool,
}

/// The rules and bots last chosen, which the next match starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub rules: Rules,
    pub partner: Level,
    pub opponents: Level,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { rules: Rules::default(), partner: Level::Expert, opponents: Level::Normal }
    }
}

/// What this browser shows a server to join a friends' table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Credentials {
    /// Holds this browser's seats.
    pub secret: Token,
    /// The source of its nonces.
    pub seed: Token,
    pub name: Option<Name>,
    /// The link of the table that it was last at.
    pub table: Option<Token>,
    /// The last match added to the history, so that one deleted there does not come back.
    pub filed: Option<String>,
}

/// When the player last exported their progress, or was offered an export.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reminder {
    /// In seconds since 1970.
    pub when: u32,
}
