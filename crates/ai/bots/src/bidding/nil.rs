//! What stands in the way of a Nil beyond the count, and which card is best passed.

use spades_rules::{Card, Cards, FirstLead, Rules, Suit};

use super::count;
use crate::cards::{suits, sure_tricks};

/// In log odds: what counts against a Nil for each spade that is sure to win, for each suit whose
/// lowest card is one of its top two, and for each high spade, which can never be thrown away.
const SURE_TRICK: f32 = 20.0;
const BARE_WINNER: f32 = 1.5;
const HIGH_SPADE: f32 = 1.0;

/// The card without which a Nil is likeliest. Of equal ones, the highest.
pub(crate) fn worst_for_nil(rules: &Rules, pack: Cards, hand: Cards) -> Option<Card> {
    let odds = |card: Card| {
        let kept = hand - card;
        let sure = f32::from(sure_tricks(kept, pack - kept));
        let bare = suits(kept).filter_map(Cards::lowest).filter(|&low| pack.above(low).len() < 2);
        let high =
            kept.in_suit(Suit::Spades).into_iter().filter(|&spade| pack.above(spade).len() < 4);
        let opening = (1.0 - opening_risk(rules, pack, kept)).max(0.001);
        count::nil_odds(rules, pack, kept, 0.0) + libm::logf(opening)
            - SURE_TRICK * sure
            - HIGH_SPADE * high.count() as f32
            - BARE_WINNER * bare.count() as f32
    };
    let tops = suits(hand).filter_map(Cards::highest).map(|card| (card, odds(card)));
    tops.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(card, _)| card)
}

/// Where all must play their lowest club to the first trick, the chance that this hand's wins it.
pub(super) fn opening_risk(rules: &Rules, pack: Cards, hand: Cards) -> f32 {
    let bound = rules.options().first_lead == FirstLead::AllLowestClubs;
    let Some(club) = hand.in_suit(Suit::Clubs).lowest().filter(|_| bound) else { return 0.0 };
    let (others, out) = (rules.players() - 1, pack - hand);
    // That none of these cards is with any of so many seats.
    let avoid = |cards: Cards, seats: usize| {
        cards.into_iter().fold(1.0, |chance, _| chance * (1.0 - seats as f32 / others as f32))
    };
    // A seat beats it by holding a higher club and no lower one.
    let all_beat =
        |seats| avoid(out.below(club), seats) * none_of(seats, |some| avoid(out.above(club), some));
    none_of(others, all_beat).clamp(0.0, 1.0)
}

/// By inclusion and exclusion, the chance that none of `count` like events happens, from the chance
/// that a given number of them all do.
fn none_of(count: usize, all_of: impl Fn(usize) -> f32) -> f32 {
    let (mut ways, mut sum) = (1.0, 0.0);
    for some in 0..=count {
        sum += ways * all_of(some);
        ways *= -((count - some) as f32) / (some + 1) as f32;
    }
    sum
}
