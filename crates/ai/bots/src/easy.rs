//! The `easy` level: a well-meaning beginner.
//!
//! It bids by counting high cards, forgets what has been played, grabs tricks that it does not need
//! and never looks at the score. It still covers a Nil and leaves partner's winners alone.

use spades_rules::{Action, Bid, Cards, Phase, Seat, Suit, View};

use crate::{Bidder, Decision, Policy, Reason, normal};

/// A beginner sees a Nil only when it is staring at them.
const OBVIOUS_NIL: f32 = 0.8;

pub(crate) fn decide(view: &View, seat: Seat) -> Option<Decision> {
    match (view.phase, view.hand) {
        (Phase::Bidding, None) if view.legal.contains(&Action::Look) => {
            Some(Decision::new(Action::Look, Reason::Look))
        }
        (Phase::Bidding, Some(hand)) => bid(view, seat, hand),
        (Phase::Playing, _) => Policy::of(view).for_beginner().decide(view),
        _ => normal::decide(view, seat),
    }
}

fn bid(view: &View, seat: Seat, hand: Cards) -> Option<Decision> {
    let View { rules, auction, legal, .. } = view;
    let partner = rules.partner(seat);
    let partners_bid = partner.and_then(|partner| auction.bid(partner));
    let chance = Bidder::of(view, seat).nil_chance(hand);
    let nil = Action::Bid(Bid::Nil);
    if chance >= OBVIOUS_NIL && legal.contains(&nil) && !partners_bid.is_some_and(Bid::is_nil) {
        return Some(Decision::new(nil, Reason::nil(chance)));
    }
    let counted = count_winners(view, hand);
    let partners = partners_bid.map_or(0, Bid::tricks);
    let mut wanted = counted.min(rules.hand_size() - partners);
    if partner.is_some_and(|partner| auction.announces(rules, partner)) {
        wanted += partners;
    }
    let numbers = legal.iter().filter_map(|&action| match action {
        Action::Bid(Bid::Tricks(tricks)) => Some(tricks),
        _ => None,
    });
    match numbers.min_by_key(|tricks| tricks.abs_diff(wanted)) {
        Some(tricks) => {
            Some(Decision::new(Action::Bid(Bid::Tricks(tricks)), Reason::Counted(counted)))
        }
        None => normal::decide(view, seat),
    }
}

/// One for each top card and each long spade, guarded or not.
fn count_winners(view: &View, hand: Cards) -> u8 {
    let pack = view.rules.pack();
    let players = view.rules.options().players;
    let top = match players {
        ..=3 => 3,
        4 => 2,
        _ => 1,
    };
    let is_high = |card: &_| pack.above(*card).len() < top + u8::from(card.is_spade());
    let spades = hand.in_suit(Suit::Spades);
    let long = spades.len().saturating_sub(pack.in_suit(Suit::Spades).len() / players.max(3));
    let high: Cards = hand.into_iter().filter(is_high).collect();
    high.len() + long.min((spades - high).len())
}
