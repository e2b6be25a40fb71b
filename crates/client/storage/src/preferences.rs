//! What the player has chosen, and who they are to a friends' table.

use serde::{Deserialize, Serialize};
use spades_room::{MemberId, Name, Token};
use spades_rules::{Rules, Suit};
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

/// Of the felt, or of the cards' backs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colour {
    Green,
    Blue,
    Red,
    Black,
}

impl Colour {
    /// As it is stored, and as the style sheet knows it.
    pub fn key(self) -> &'static str {
        ["green", "blue", "red", "black"][self as usize]
    }
}

/// Everything on the Settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub pace: Pace,
    pub theme: Theme,
    pub four_colour: bool,
    pub hand_order: HandOrder,
    /// From left to right, once the player has moved one.
    pub suits: Option<[Suit; 4]>,
    /// Until then, which way round the usual order goes.
    pub spades_right: bool,
    pub felt: Colour,
    pub back: Colour,
    pub portrait: Option<u8>,
    pub two_taps: bool,
    pub face_down: FaceDown,
    pub muted: bool,
    /// The bots make no remarks.
    pub quiet_bots: bool,
    /// Say "books" for tricks in every game.
    pub books: bool,
    /// Say "tricks" even in a joker game.
    pub tricks: bool,
    /// Review each match at its end, unasked.
    pub reviews_matches: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            pace: Pace::default(),
            theme: Theme::default(),
            four_colour: false,
            hand_order: HandOrder::default(),
            suits: None,
            spades_right: false,
            felt: Colour::Green,
            back: Colour::Red,
            portrait: None,
            two_taps: false,
            face_down: FaceDown::default(),
            muted: false,
            quiet_bots: false,
            books: false,
            tricks: false,
            reviews_matches: false,
        }
    }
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
    /// The link of the last table at which its secret, and no player, held its place.
    pub table: Option<Token>,
    /// The last match added to the history, so that one deleted there does not come back.
    pub filed: Option<String>,
    #[serde(default)]
    pub muted: Muted,
    /// The portrait that the settings and the server last agreed on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub portrait: Option<u8>,
    /// The last game looked for in Quick play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<spades_room::Search>,
}

/// Whose chat the player does not want to see.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Muted {
    /// Everyone's, at every table.
    pub all: bool,
    /// The link of the table that `members` are at.
    pub table: Option<Token>,
    pub members: Vec<MemberId>,
}

/// When the player last exported their progress, or was offered an export.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reminder {
    /// In seconds since 1970.
    pub when: u32,
}
