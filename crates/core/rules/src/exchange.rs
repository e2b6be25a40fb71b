//! The cards that Nil bidders trade with their partners.

use crate::{Auction, Bid, Cards, Rules, Seat};

/// One half of an exchange: the cards going one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pass {
    pub(crate) from: Seat,
    pub(crate) to: Seat,
    pub(crate) count: u8,
    /// Those chosen so far. They reach the partner together.
    pub(crate) cards: Cards,
}

impl Pass {
    pub(crate) fn is_done(&self) -> bool {
        self.cards.len() == self.count
    }
}

/// Every pass that the bids call for, in order.
pub(crate) fn passes(rules: &Rules, auction: &Auction) -> Vec<Pass> {
    let owed = |seat| match auction.bid(seat) {
        Some(Bid::Nil) => rules.options().nil_pass,
        Some(Bid::BlindNil) => rules.options().blind_nil_pass,
        _ => 0,
    };
    let mut passes: Vec<Pass> = Vec::new();
    for from in auction.order(rules).filter(|&seat| auction.bid(seat).is_some_and(Bid::is_nil)) {
        let Some(to) = rules.partner(from) else { continue };
        let count = owed(from).max(owed(to));
        if count > 0 && passes.iter().all(|pass| pass.from != from) {
            let pass = Pass { from, to, count, cards: Cards::EMPTY };
            passes.extend([pass, Pass { from: to, to: from, ..pass }]);
        }
    }
    passes
}
