//! What outlasts a table. It is committed with the action that brought it about.

use serde::{Deserialize, Serialize};
use spades_rules::Seat;

use crate::{Mode, PlayerId, RatingChange};

const MINUTE_MS: u64 = 60_000;

/// Ratings and profiles follow from these alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The match's own. A store that is handed one again ignores it.
    pub id: String,
    pub at: u64,
    /// `None` at a friends' table.
    pub mode: Option<Mode>,
    /// What the rules are called.
    pub rules: String,
    /// It has each player's id in place of their name, so that a name can be changed or deleted.
    pub record: String,
    pub parts: Vec<Part>,
}

/// One player's time in one seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    pub player: PlayerId,
    pub seat: Seat,
    pub side: usize,
    /// The hands that they were dealt, from 0.
    pub hands: std::ops::Range<usize>,
    pub fate: Fate,
    /// Their side's, then the best of the others, when their part ended.
    pub scores: [i32; 2],
    pub change: Option<RatingChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    Won,
    Lost,
    Drawn,
    Left,
    /// Everyone lost their connection together, which is nobody's fault.
    CalledOff,
}

/// Leaving people in the middle of a public match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offence {
    pub player: PlayerId,
    pub at: u64,
    pub wait_until: u64,
}

impl Offence {
    /// How long one makes the next wait longer.
    pub const MEMORY_MS: u64 = 7 * 24 * 60 * MINUTE_MS;

    pub(crate) fn wait_ms(earlier: u32) -> u64 {
        const MINUTES: [u64; 6] = [2, 5, 15, 60, 240, 1440];
        MINUTES[(earlier as usize).min(MINUTES.len() - 1)] * MINUTE_MS
    }
}
