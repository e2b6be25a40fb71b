//! The Nil exchange.

use std::cmp::Reverse;

use spades_rules::{Action, Bid, Card, Cards, Seat, View};

use crate::bidding::worst_for_nil;
use crate::cards::cards_of;
use crate::reason::{Decision, Reason};

pub(crate) fn decide(view: &View, seat: Seat) -> Option<Decision> {
    let (hand, pack) = (cards_of(&view.legal), view.rules.pack());
    let (card, reason) = if view.auction.bid(seat).is_some_and(Bid::is_nil) {
        (worst_for_nil(&view.rules, pack, hand)?, Reason::PassDanger)
    } else {
        (best_for_nil(hand, view.received, pack)?, Reason::PassLow)
    };
    Some(Decision::new(Action::Pass(card), reason))
}

/// A low side card, from a suit that partner has just shown trouble in if there is a choice.
pub(crate) fn best_for_nil(hand: Cards, received: Cards, pack: Cards) -> Option<Card> {
    (hand - Cards::SPADES).or(hand).into_iter().min_by_key(|&card| {
        let untroubled = received.in_suit(card.suit()).is_empty();
        (pack.below(card).len() + u8::from(untroubled), Reverse(hand.above(card).len()))
    })
}
