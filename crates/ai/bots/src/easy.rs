//! The `easy` level: a well-meaning beginner.
//!
//! It bids by counting high cards, forgets what has been played, grabs tricks that it does not need
//! and never looks at the score. It still covers a Nil and leaves partner's winners alone.

use spades_rules::{Action, Bid, Cards, Phase, Rules, Seat, Suit, View};

use crate::bidding::Bidder;
use crate::normal;
use crate::policy::Policy;
use crate::reason::{Decision, Reason};

/// A beginner sees a Nil only when it is staring at them.
const OBVIOUS_NIL: f32 = 0.8;

pub(crate) fn decide(view: &View, seat: Seat) -> Option<Decision> {
    match (view.phase, view.hand) {
        (Phase::Bidding, None) if view.legal.contains(&Action::Look) => {
            Some(Decision::new(Action::Look, Reason::Look))
        }
        (Phase::Bidding, Some(hand)) => {
            let bidder = Bidder::of(view, seat);
            let Some(bid) = choose(&bidder, hand, |bid| view.legal.contains(&Action::Bid(bid)))
            else {
                return normal::by_rule(view, seat);
            };
            let reason = match bid {
                Bid::Nil => Reason::nil(bidder.nil_chance(hand)),
                _ => Reason::Counted(count_winners(&view.rules, hand)),
            };
            Some(Decision::new(Action::Bid(bid), reason))
        }
        (Phase::Playing, _) => Policy::of(view).for_beginner().decide(view),
        _ => normal::by_rule(view, seat),
    }
}

pub(crate) fn bid(bidder: &Bidder, hand: Cards) -> Bid {
    let allows = |bid| bidder.auction.allows(&bidder.rules, bidder.seat, hand, bid);
    choose(bidder, hand, allows).unwrap_or(Bid::Nil)
}

fn choose(bidder: &Bidder, hand: Cards, allows: impl Fn(Bid) -> bool) -> Option<Bid> {
    let Bidder { rules, auction, seat, .. } = bidder;
    let partner = rules.partner(*seat);
    let partners_bid = partner.and_then(|partner| auction.bid(partner));
    let may_go_nil = allows(Bid::Nil) && !partners_bid.is_some_and(Bid::is_nil);
    if may_go_nil && bidder.nil_chance(hand) >= OBVIOUS_NIL {
        return Some(Bid::Nil);
    }
    let wanted = wanted(bidder, hand);
    let numbers = (0..=rules.hand_size()).map(Bid::Tricks).filter(|&bid| allows(bid));
    numbers.min_by_key(|bid| bid.tricks().abs_diff(wanted))
}

/// The number that it would bid if the rules allowed any.
pub(crate) fn wanted(bidder: &Bidder, hand: Cards) -> u8 {
    let Bidder { rules, auction, seat, .. } = bidder;
    let partner = rules.partner(*seat);
    let partners = partner.and_then(|partner| auction.bid(partner)).map_or(0, Bid::tricks);
    let own = count_winners(rules, hand).min(rules.hand_size() - partners);
    if partner.is_some_and(|partner| auction.announces(rules, partner)) {
        own + partners
    } else {
        own
    }
}

/// One for each top card and each long spade, guarded or not.
fn count_winners(rules: &Rules, hand: Cards) -> u8 {
    let pack = rules.pack();
    let players = rules.options().players;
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
