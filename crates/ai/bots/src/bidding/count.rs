//! Counting a hand: its tricks, and its chance of a Nil.
//!
//! Each is a weighted sum of things a player looks at. Rank is counted from the top of the pack and
//! length against the pack's, so one count serves every deck.

use spades_rules::{Cards, Rules, Suit, Teams};

use super::weights::{NIL, TRICKS};
use crate::cards::sure_tricks;
use crate::prospects::exp;

const TRICK_TERMS: usize = 18;
const NIL_TERMS: usize = 14;
/// The kinds of table that have weights of their own, as players and teams.
pub(super) const TABLES: [(u8, Teams); 7] = [
    (2, Teams::Solo),
    (3, Teams::Solo),
    (4, Teams::Pairs),
    (4, Teams::Solo),
    (5, Teams::Solo),
    (6, Teams::Pairs),
    (6, Teams::Solo),
];
const SIDE_SUITS: [Suit; 3] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts];

/// An average hand's tricks.
pub(super) fn share(rules: &Rules) -> f32 {
    f32::from(rules.hand_size()) / rules.players() as f32
}

pub(super) fn tricks(rules: &Rules, pack: Cards, hand: Cards) -> f32 {
    let tricks = dot(&TRICKS[table(rules)], &trick_terms(rules, pack, hand));
    // Not `clamp`, whose panic message would bring the printing of floats into the first download.
    tricks.max(sure_tricks(hand, pack - hand).into()).min(rules.hand_size().into())
}

/// The tricks that a hand can count on. With the top spades to draw all but the worst split of the
/// rest, the top cards of its side suits count too, less one that may be trumped first.
pub(super) fn solid_tricks(pack: Cards, hand: Cards) -> u8 {
    let out = pack - hand;
    let tops =
        |cards: Cards| cards.into_iter().filter(|&card| out.above(card).is_empty()).count() as u8;
    let draws = 3 * tops(hand & Cards::SPADES) >= 2 * (out & Cards::SPADES).len();
    sure_tricks(hand, out) + u8::from(draws) * tops(hand - Cards::SPADES).saturating_sub(1)
}

pub(super) fn nil_chance(rules: &Rules, pack: Cards, hand: Cards, partner: f32) -> f32 {
    if sure_tricks(hand, pack - hand) > 0 {
        return 0.0;
    }
    1.0 / (1.0 + exp(-nil_odds(rules, pack, hand, partner)))
}

/// As a logarithm, and leaving sure tricks aside.
pub(super) fn nil_odds(rules: &Rules, pack: Cards, hand: Cards, partner: f32) -> f32 {
    dot(&NIL[table(rules)], &nil_terms(pack, hand, partner))
}

fn table(rules: &Rules) -> usize {
    let kind = (rules.options().players, rules.options().teams);
    TABLES.iter().position(|&table| table == kind).unwrap_or(0)
}

pub(super) fn dot<const N: usize>(weights: &[f32; N], terms: &[f32; N]) -> f32 {
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum()
}

pub(super) fn trick_terms(rules: &Rules, pack: Cards, hand: Cards) -> [f32; TRICK_TERMS] {
    let average = |suit| f32::from(rules.pack().in_suit(suit).len()) / rules.players() as f32;
    let [mut aces, mut kings, mut queens, mut lesser, mut backed, mut crowded] = [0.0; 6];
    let (mut shortness, mut voids) = (0.0, 0.0);
    for suit in SIDE_SUITS {
        let cards = hand.in_suit(suit);
        let surplus = f32::from(cards.len()) - average(suit);
        shortness += (-surplus - 0.5).max(0.0);
        voids += f32::from(cards.is_empty());
        for (card, better) in cards.into_iter().rev().zip(0_u8..) {
            let rank = pack.above(card).len();
            let guarded = cards.len() > rank;
            match rank {
                0 => aces += 1.0,
                1 if guarded => kings += 1.0,
                2 if guarded => queens += 1.0,
                1..=4 => lesser += 1.0,
                _ => break,
            }
            if rank <= 2 {
                backed += f32::from(better > 0);
                crowded += surplus.max(0.0);
            }
        }
    }
    let spades = hand.in_suit(Suit::Spades);
    let mut honours = [0.0; 4];
    let mut unguarded = 0.0;
    for card in spades {
        let rank = pack.above(card).len();
        match rank {
            0..=2 => honours[usize::from(rank)] += 1.0,
            3..=5 => honours[3] += f32::from(6 - rank),
            _ => continue,
        }
        unguarded += f32::from(rank <= 3 && spades.len() <= rank);
    }
    let surplus = f32::from(spades.len()) - average(Suit::Spades);
    let sure = sure_tricks(hand, pack - hand);
    let trumpings = shortness.min(f32::from(spades.len() - sure));
    let [top, second, third, middling] = honours;
    let extra_spades = f32::from(rules.pack().in_suit(Suit::Spades).len()) - 13.0;
    [
        1.0,
        aces,
        kings,
        queens,
        lesser,
        backed,
        crowded,
        top,
        second,
        third,
        middling,
        unguarded,
        surplus,
        surplus.max(0.0),
        f32::from(sure),
        trumpings,
        voids,
        extra_spades,
    ]
}

pub(super) fn nil_terms(pack: Cards, hand: Cards, partner: f32) -> [f32; NIL_TERMS] {
    // The share of the other hands' cards in its suit that a card beats, squared.
    let height = |card: spades_rules::Card| {
        let out = (pack - hand).in_suit(card.suit());
        let beats = f32::from(out.below(card).len()) / f32::from(out.len().max(1));
        beats * beats
    };
    let mut side = [0.0; 4];
    let (mut voids, mut singletons) = (0.0, 0.0);
    for suit in SIDE_SUITS {
        let cards = hand.in_suit(suit);
        voids += f32::from(cards.is_empty());
        singletons += f32::from(cards.len() == 1);
        side.iter_mut().zip(cards).for_each(|(sum, card)| *sum += height(card));
    }
    let spades = hand.in_suit(Suit::Spades);
    let mut from_top = [0.0; 3];
    from_top.iter_mut().zip(spades.into_iter().rev()).for_each(|(sum, card)| *sum = height(card));
    let ([lowest, second, third, fourth], [top, next, then]) = (side, from_top);
    let length = f32::from(spades.len());
    [
        1.0,
        lowest,
        second,
        third,
        fourth,
        voids,
        singletons,
        top,
        top * top,
        next,
        then,
        length,
        (length - 2.0).max(0.0),
        partner,
    ]
}
