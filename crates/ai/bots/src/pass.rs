//! The Nil exchange.

use std::cmp::Reverse;

use spades_rules::{Action, Bid, Card, Cards, Seat, Suit, View};

use crate::bot::cards_of;
use crate::policy::most_dangerous;
use crate::{Decision, Reason};

pub(crate) fn decide(view: &View, seat: Seat) -> Option<Decision> {
    let (hand, pack) = (cards_of(&view.legal), view.rules.pack());
    let (card, reason) = if view.auction.bid(seat).is_some_and(Bid::is_nil) {
        (worst_for_nil(hand, pack)?, Reason::PassDanger)
    } else {
        (best_for_nil(hand, view.received, pack)?, Reason::PassLow)
    };
    Some(Decision::new(Action::Pass(card), reason))
}

/// High or long spades go first: unlike other cards, they cannot be thrown away later.
pub(crate) fn worst_for_nil(hand: Cards, pack: Cards) -> Option<Card> {
    let spades = hand.in_suit(Suit::Spades);
    let risky = |&top: &Card| spades.len() > 3 || pack.above(top).len() < 5;
    spades.highest().filter(risky).or_else(|| most_dangerous(hand, pack - hand))
}

/// A low side card, from a suit that partner has just shown trouble in if there is a choice.
pub(crate) fn best_for_nil(hand: Cards, received: Cards, pack: Cards) -> Option<Card> {
    (hand - Cards::SPADES).or(hand).into_iter().min_by_key(|&card| {
        let untroubled = received.in_suit(card.suit()).is_empty();
        (pack.below(card).len() + u8::from(untroubled), Reverse(hand.above(card).len()))
    })
}
