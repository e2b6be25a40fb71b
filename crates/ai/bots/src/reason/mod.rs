//! Why an action is chosen: the one system of reasons, for every level and for the coach.
//!
//! A reason is data, so that it can be tested. `words` says it.

mod count;
mod explanation;
mod finding;
mod plan;
mod position;
mod tactic;
mod words;

use serde::{Deserialize, Serialize};
use spades_rules::Action;

pub use self::explanation::Explanation;
pub use self::finding::{Aim, Convention, Finding, Gain};
pub use self::plan::Goal;
pub(crate) use self::plan::{Hopes, of_card};
pub(crate) use self::position::Position;
pub use self::tactic::Tactic;
pub use self::words::Speaker;

/// An action, and why it was chosen. An [`Explanation`] says it in full.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    pub action: Action,
    pub reason: Reason,
    /// What it was shown to do better than another action.
    pub gain: Option<Gain>,
}

impl Decision {
    pub(crate) fn new(action: Action, reason: Reason) -> Decision {
        Decision { action, reason, gain: None }
    }
}

/// Displays as a sentence or two that name no seat and no card.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reason {
    Forced,
    Random,
    /// The one bid left once Nil is ruled out for an absent player.
    StandingIn,
    Keep,
    Discard,
    Look,
    BidBlind,
    Misdeal,
    /// A beginner's count of winners.
    Counted(u8),
    /// An ordinary bid, on a hand worth this many tricks.
    Worth(f32),
    /// A side's contract in team bidding, on hands worth this many tricks together.
    WorthTogether(f32),
    /// The lowest bid allowed, on a hand worth less.
    LeastAllowed,
    /// Lower than the hand is worth, because that is enough to win.
    EnoughToWin,
    /// Higher than the hand is worth, because of the score or the bags.
    Stretch(f32),
    /// A Nil, with its chance in percent.
    Nil(u8),
    PassDanger,
    PassLow,
    Play(Tactic, Goal),
    /// What a search found.
    Found(Finding),
}

impl Reason {
    pub(crate) fn nil(chance: f32) -> Reason {
        Reason::Nil(((chance * 20.0 + 0.5) as u8).min(19) * 5)
    }
}
