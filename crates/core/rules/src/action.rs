//! What a player can do, and why it may be refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Card, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Bid {
    Tricks(u8),
    Nil,
    BlindNil,
    /// A contract for the whole side, taken before either partner looks. It stands on both seats.
    Blind(u8),
}

impl Bid {
    #[inline]
    pub const fn is_nil(self) -> bool {
        matches!(self, Bid::Nil | Bid::BlindNil)
    }

    /// The number named; 0 for a Nil.
    #[inline]
    pub const fn tricks(self) -> u8 {
        match self {
            Bid::Tricks(tricks) | Bid::Blind(tricks) => tricks,
            Bid::Nil | Bid::BlindNil => 0,
        }
    }

    /// As a player says it: `3`, `Nil`, `Blind Nil`, `Blind 6`.
    pub fn name(self) -> String {
        match self {
            Bid::Tricks(tricks) => tricks.to_string(),
            Bid::Nil => "Nil".into(),
            Bid::BlindNil => "Blind Nil".into(),
            Bid::Blind(tricks) => format!("Blind {tricks}"),
        }
    }

    /// The same, with the tricks that a partner announces beside it: `2 and 1 possible`.
    pub fn name_with(self, possible: u8) -> String {
        if possible == 0 { self.name() } else { format!("{} and {possible} possible", self.name()) }
    }
}

/// The notation of records: `3`, `nil`, `blind-nil`, `blind-6`.
impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bid::Tricks(tricks) => write!(f, "{tricks}"),
            Bid::Nil => f.write_str("nil"),
            Bid::BlindNil => f.write_str("blind-nil"),
            Bid::Blind(tricks) => write!(f, "blind-{tricks}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Two players: take the card shown and discard the next.
    Keep,
    /// Two players: discard the card shown and take the next.
    Discard,
    /// Pick up a face-down hand, giving up blind bids. Allowed on anyone's turn.
    Look,
    /// Throw the hand in, in place of a bid.
    Misdeal,
    Bid(Bid),
    /// Team bidding: the first partner's word. A plain bid there announces no possibles.
    Announce {
        sure: u8,
        possible: u8,
    },
    /// Give partner one card of a Nil exchange.
    Pass(Card),
    Play(Card),
}

/// Why an action is not allowed. It tells nothing of any other seat's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("the match is over")]
    MatchOver,
    #[error("no hand is being played")]
    NoHand,
    #[error("the hand before is not finished")]
    HandInPlay,
    #[error("the deal is not for this table")]
    WrongDeal,
    #[error("it is another player's turn")]
    NotYourTurn,
    #[error("that cannot be done at this point of the hand")]
    WrongPhase,
    #[error("the cards are already face up")]
    AlreadyLooked,
    #[error("look at the cards first")]
    NotLooked,
    #[error("a bid here must be from {least} to {most}")]
    BidRange { least: u8, most: u8 },
    #[error("the side must bid at least {0} in all (board)")]
    Board(u8),
    #[error("these rules have no Nil")]
    NoNil,
    #[error("these rules have no such blind bid")]
    NoBlindBid,
    #[error("only a side that is {0} or more behind may bid blind")]
    NotBehind(i32),
    #[error("in Mirror the bid is the number of spades held, and Nil with none")]
    Mirror,
    #[error("in Whiz the bid is the number of spades held, or Nil")]
    Whiz,
    #[error("in Suicide one partner bids Nil and the other at least 4")]
    Suicide,
    #[error("these rules do not let that hand be thrown in")]
    NoMisdeal,
    #[error("that card is not in the hand")]
    NotHeld,
    #[error("{} were led, and you must follow suit", .0.name())]
    MustFollow(Suit),
    #[error("spades cannot be led until they are broken")]
    SpadesNotBroken,
    #[error("on the first trick you must play your lowest club")]
    LowestClub,
    #[error("no spade may be played on the first trick")]
    NoSpadeOnFirstTrick,
    #[error("a bid other than 0 must be at least {0}")]
    LeastBid(u8),
    #[error("the last bid must bring the table’s total to {0}")]
    TableBid(u8),
}
