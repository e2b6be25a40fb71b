//! A hand counted card by card, as a player counts it aloud.
//!
//! The total comes from the fitted count. It is shared out, by halves, to the likeliest winners.

use serde::{Deserialize, Serialize};
use spades_rules::{Card, Cards, Rules, Suit};

use crate::cards::{suits, sure_tricks};

/// A source less likely than the first is never counted, and one less likely than the second never
/// counts for a whole trick. One as likely as the third always does.
const LONG_SHOT: f32 = 0.15;
const DOUBTFUL: f32 = 0.45;
const SAFE: f32 = 0.85;
/// The chance that a side suit is not cut in each of its first rounds, at its average length.
const UNCUT: [f32; 4] = [0.95, 0.8, 0.45, 0.1];
/// What a card keeps of its chance for each higher card that is out.
const PAST_HIGHER: f32 = 0.72;

/// Where a trick may come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Source {
    Card(Card),
    /// The spade that outlasts the others', such as the fourth.
    Length(u8),
    /// A spare spade on a short suit.
    Cut(Suit),
}

/// Each source that counts, with its worth in half tricks: 1 or 2.
pub(super) type Count = Vec<(Source, u8)>;

/// Shares out `tricks` as nearly as the cards allow.
pub(super) fn count(rules: &Rules, pack: Cards, hand: Cards, tricks: f32) -> Count {
    let sources = sources(rules, pack, hand);
    let mut halves = Vec::from_iter(sources.iter().map(|&(_, it)| if it >= SAFE { 2 } else { 0 }));
    while halves.iter().sum::<u8>() < (2.0 * tricks + 0.5) as u8 {
        let is_open = |&at: &usize| match halves[at] {
            0 => sources[at].1 >= LONG_SHOT,
            1 => sources[at].1 >= DOUBTFUL,
            _ => false,
        };
        let uncounted = |at: usize| sources[at].1 - 0.4 * f32::from(halves[at]);
        let open = (0..sources.len()).rev().filter(is_open);
        let Some(next) = open.max_by(|&a, &b| uncounted(a).total_cmp(&uncounted(b))) else { break };
        halves[next] += 1;
    }
    sources.into_iter().map(|(source, _)| source).zip(halves).filter(|it| it.1 > 0).collect()
}

/// Spades first, each source with its rough chance. No card is behind two of them.
fn sources(rules: &Rules, pack: Cards, hand: Cards) -> Vec<(Source, f32)> {
    let average = |suit| f32::from(rules.pack().in_suit(suit).len()) / rules.players() as f32;
    let (out, spades) = (pack - hand, hand.in_suit(Suit::Spades));
    // The round in which the card could win, if it has the guards to wait for it.
    let round = |card: Card| {
        let round = pack.above(card).len();
        (round < hand.in_suit(card.suit()).len()).then_some(usize::from(round))
    };
    let past_higher = |card| (0..out.above(card).len()).fold(1.0, |it, _| it * PAST_HIGHER);

    let (mut sources, mut spare) = (Vec::new(), Vec::new());
    let sure = sure_tricks(hand, out);
    for (card, place) in spades.into_iter().rev().zip(0..) {
        let is_honour = pack.above(card).len() < 5;
        match round(card).filter(|_| is_honour) {
            _ if place < sure && is_honour => sources.push((Source::Card(card), 1.0)),
            Some(_) => sources.push((Source::Card(card), 0.25 + 0.75 * past_higher(card))),
            None => spare.push(card),
        }
    }
    let usual = average(Suit::Spades) as u8;
    for length in (usual + 1..=spades.len()).take(spare.len()) {
        spare.pop();
        sources.push((Source::Length(length), if length < spades.len() { 0.9 } else { 0.75 }));
    }
    let mut cuts = Vec::new();
    for suit in [Suit::Hearts, Suit::Clubs, Suit::Diamonds] {
        let cards = hand.in_suit(suit);
        let surplus = f32::from(cards.len()) - average(suit);
        for card in cards.into_iter().rev() {
            // The others run out sooner in a long suit, and at a fuller table.
            let due =
                round(card).map(|it| it as f32 + 0.3 * surplus + 0.5 * (3.25 - average(suit)));
            let chance = due.map_or(0.3 * f32::from(pack.above(card).len() == 1), uncut);
            sources.push((Source::Card(card), chance * past_higher(card)));
        }
        if surplus < -1.0 {
            cuts.push((sources.len(), suit, (-0.3 * surplus - 0.05).min(0.8)));
        }
    }
    cuts.sort_by(|a, b| b.2.total_cmp(&a.2));
    cuts.truncate(spare.len());
    cuts.sort_by_key(|&(at, ..)| std::cmp::Reverse(at));
    for (at, suit, chance) in cuts {
        sources.insert(at, (Source::Cut(suit), chance));
        spare.pop();
    }
    // What is left of the spades wins now and then, the higher the oftener.
    let left = spare.iter().map(|&card| (Source::Card(card), 0.15 + 0.4 * past_higher(card)));
    let end = sources.iter().position(|(source, _)| source.suit() != Suit::Spades);
    let end = end.unwrap_or(sources.len());
    sources.splice(end..end, left);
    sources
}

fn uncut(round: f32) -> f32 {
    let (whole, part) = (round.max(0.0) as usize, round.max(0.0) % 1.0);
    let at = |round: usize| UNCUT.get(round).copied().unwrap_or(0.0);
    at(whole) + part * (at(whole + 1) - at(whole))
}

impl Source {
    pub(super) fn suit(self) -> Suit {
        match self {
            Source::Card(card) => card.suit(),
            Source::Length(_) => Suit::Spades,
            Source::Cut(suit) => suit,
        }
    }
}

/// The card of each suit that is likeliest to be forced to win a trick, where there is one.
pub(super) fn nil_risks(pack: Cards, hand: Cards) -> Vec<Card> {
    let out = pack - hand;
    let risk = |cards: Cards| {
        // Each lower card held buys a round. A side suit is seldom led a fourth time; spades are.
        let rounds = if (cards & Cards::SPADES).is_empty() { 3 } else { cards.len() };
        let is_risky = |&(card, guards): &(Card, u8)| {
            let beaten = out.below(card).len();
            beaten >= 5 + guards || card.is_spade() && guards >= 3
        };
        cards.into_iter().zip(0..rounds).filter(is_risky).last().map(|(card, _)| card)
    };
    Vec::from_iter(suits(hand).filter_map(risk)).into_iter().rev().collect()
}

#[cfg(test)]
mod tests {
    use spades_rules::{Preset, Rng};

    use super::*;
    use crate::Bidder;

    #[test]
    fn a_count_names_only_what_is_held_and_adds_up_to_the_hands_worth() {
        for preset in [Preset::Standard, Preset::Jokers, Preset::ThreePlayer, Preset::SixPlayer] {
            let (rules, rng, mut near) = (preset.rules(), &mut Rng::new(1), 0);
            let (pack, standing, seat) = (rules.pack(), Default::default(), Default::default());
            let auction = spades_rules::Auction::new(&rules, &standing, seat);
            for _ in 0..1000 {
                let mut hand = Cards::EMPTY;
                (0..rules.hand_size()).for_each(|_| hand |= (pack - hand).pick(rng));
                let worth = Bidder::new(&rules, &standing, &auction, seat).tricks(hand);
                let (count, spades) = (count(&rules, pack, hand, worth), hand & Cards::SPADES);
                let mut spades_used = 0;
                for &(source, _) in &count {
                    let is_true = match source {
                        Source::Card(card) => hand.contains(card),
                        Source::Length(length) => spades.len() >= length,
                        Source::Cut(suit) => {
                            usize::from(hand.in_suit(suit).len() + 1) * rules.players()
                                < pack.in_suit(suit).len().into()
                        }
                    };
                    assert!(is_true, "{source:?} in {hand:?}");
                    spades_used += u8::from(!matches!(source, Source::Card(it) if !it.is_spade()));
                }
                assert!(spades_used <= spades.len(), "{count:?} in {hand:?}");
                let total = f32::from(count.iter().map(|it| it.1).sum::<u8>()) / 2.0;
                near += u32::from((total - worth).abs() <= 0.75);
            }
            assert!(near >= 850, "{preset:?}: {near}");
        }
    }
}
