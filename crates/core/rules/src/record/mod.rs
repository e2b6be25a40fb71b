//! The match record: one format for saves, exports, the score pad and the command line.
//! `docs/record.md` describes it.

mod bidding;
mod capture;
mod entry;
mod error;
mod fairness;
mod file;
mod read;
mod replay;
mod talk;
mod write;

use serde_json::{Map, Value};

pub use error::{HandError, RecordError};
pub use fairness::Fairness;

use crate::{Action, Adjustment, Bid, Card, Rules, Seat, Standing, Word};

/// A match as it is written down. Reading checks its notation; [`replay`](Record::replay) checks
/// it against the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    pub rules: Rules,
    pub start: Standing,
    /// By seat, or empty.
    pub names: Vec<String>,
    pub fairness: Option<Fairness>,
    pub hands: Vec<HandRecord>,
    /// Score pad hands that are kept but not scored.
    pub drafts: Vec<HandRecord>,
    /// The players ended the match early.
    pub stopped: bool,
    /// Fields that the rules have no use for, kept as they came.
    pub extra: Map<String, Value>,
}

impl Record {
    pub const VERSION: u32 = 1;
    /// A larger file is refused.
    pub const MAX_BYTES: usize = crate::notation::MAX_BYTES;

    pub fn new(rules: Rules) -> Record {
        Record { rules, ..Record::default() }
    }
}

/// One hand as it is written down. A list that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandRecord {
    pub dealer: Option<Seat>,
    /// Who threw in each earlier deal of this hand.
    pub misdeals: Vec<Seat>,
    /// Two players: the pack from the top down.
    pub stock: Vec<Card>,
    /// Two players: each turn's [`Action::Keep`] or [`Action::Discard`].
    pub draws: Vec<Action>,
    /// By seat, before any pass.
    pub deal: Vec<Vec<Card>>,
    /// The seats that have not looked at their cards.
    pub face_down: Vec<Seat>,
    /// By seat.
    pub bids: Vec<Option<Bid>>,
    /// By seat: the possible tricks announced in team bidding.
    pub possibles: Vec<u8>,
    /// What partners said in team bidding, in order.
    pub talk: Vec<(Seat, Word)>,
    pub passes: Vec<(Seat, Vec<Card>)>,
    pub plays: Vec<Card>,
    /// By seat, for a hand played with real cards.
    pub tricks: Vec<Option<u8>>,
    /// Partners who bid no Nil may put their joint bid and tricks on one seat, and `None` on the other.
    pub by_side: bool,
    pub adjustments: Vec<Adjustment>,
    /// A draft's place among all the pad's hands, from 0.
    pub at: Option<usize>,
}

impl HandRecord {
    /// Whether the cards are known, as they are not for a hand played with a real pack.
    pub fn is_dealt(&self) -> bool {
        !self.deal.is_empty() || !self.stock.is_empty()
    }

    fn bid(&self, seat: Seat) -> Option<Bid> {
        self.bids.get(seat.index()).copied().flatten()
    }
}
