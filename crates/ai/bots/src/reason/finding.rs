//! What a search found.

use serde::{Deserialize, Serialize};
use spades_rules::Action;

/// Something that a side hopes for in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// The side makes its contract.
    Contract,
    /// The seat's own Nil is made.
    Nil,
    /// Partner's Nil is made.
    PartnersNil,
    /// An opponent's contract is set.
    Set,
    /// An opponent's Nil fails.
    BreakNil,
}

impl Aim {
    pub const ALL: [Aim; 5] = [Aim::Contract, Aim::Nil, Aim::PartnersNil, Aim::Set, Aim::BreakNil];
}

/// One of the [`Signals`](spades_rules::Signals).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Convention {
    HighLow,
    TopOfSequence,
    BigFive,
}

/// What set a choice apart. Chances are in percent: its own, then its rival's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Finding {
    /// The legal cards are all worth the same.
    Equals,
    /// The network's choice, with no search.
    Instinct,
    Aim(Aim, u8, u8),
    Match(u8, u8),
    FewerBags,
    /// This many more points in the hand.
    Points(u16),
    Close,
    /// A bid, with the hand's tricks in tenths, and the chance of the contract.
    Bid(u8, u8),
    Nil(u8),
    /// In a short ending it is never worse than its rival, and can gain this or else points.
    NeverWorse(Option<Aim>),
    /// A gain in the chance of the match that is too small to give in percent.
    BetterChance,
    Signal(Convention),
    /// The opponents take more tricks over their contract.
    GivesBags,
}

/// A finding, and the action that it is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gain {
    pub finding: Finding,
    pub rival: Action,
}
