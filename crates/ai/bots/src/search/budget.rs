//! How much thought a decision gets, and the parts of it that can be switched off.

use spades_net::Skill;

/// The work of choosing a card by rule of thumb, and by the network.
pub(super) const RULE_WORK: u32 = 2;
pub(super) const NETWORK_WORK: u32 = 12;
/// The work of choosing a bid, and of finding what a new set of bids puts at stake.
pub(super) const BID_WORK: u32 = 16;
pub(super) const NEW_AUCTION_WORK: u32 = 100;

/// The work of each card of a playout, a third of which are forced.
pub(super) fn card_work(has_network: bool) -> u32 {
    if has_network { 2 * NETWORK_WORK / 3 } else { RULE_WORK }
}

/// An amount of work, not of time, so that a bot decides alike on every machine.
///
/// A card played out by rule of thumb counts for 2, and by the network for 8. A choice that is
/// soon clear uses only a part of its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(u32);

impl Budget {
    /// No search: the network's own choice, or the rule-based one.
    pub const NONE: Budget = Budget(0);
    /// Every part of the search runs, on a few deals.
    pub const SMALLEST: Budget = Budget(1);
    pub const HARD: Budget = Budget(50_000);
    pub const EXPERT: Budget = Budget(300_000);

    pub const fn new(work: u32) -> Budget {
        Budget(work)
    }

    pub const fn work(self) -> u32 {
        self.0
    }
}

/// A part of the search, to be switched off when measuring what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Favouring the deals that explain the bids and cards so far.
    Inference,
    /// Trusting the policy's own ratings where the playouts are too few to tell.
    Prior,
    /// Playing for the match, and not for points alone.
    Match,
    /// Settling the last tricks exactly, and trying every line of one's own in them.
    Endings,
    /// Bidding by simulation.
    Bids,
    /// Dropping dominated cards, and leaning toward what a partner expects.
    Manners,
    /// Learning how each seat bids and plays.
    Styles,
    /// Giving and reading the signals that the rules have on.
    Signals,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub(crate) budget: Budget,
    /// How partner is taken to play, if that is not left to the search.
    pub(crate) partner: Option<Skill>,
    off: u8,
}

impl Effort {
    pub(crate) fn new(budget: Budget) -> Effort {
        Effort { budget, partner: None, off: 0 }
    }

    pub(crate) fn switch_off(&mut self, part: Part) {
        self.off |= 1 << part as u8;
    }

    pub(super) fn uses(self, part: Part) -> bool {
        self.off >> part as u8 & 1 == 0
    }
}
