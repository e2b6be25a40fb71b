//! The two-player draw: keep a card that is better than the average unseen one.

use spades_rules::{Action, BySeat, Card, Cards, Rng, Rules, Seat, View};

use crate::reason::{Decision, Reason};

pub(crate) fn decide(view: &View) -> Option<Decision> {
    Some(if gain(view) >= 0.0 {
        Decision::new(Action::Keep, Reason::Keep)
    } else {
        Decision::new(Action::Discard, Reason::Discard)
    })
}

/// The tricks by which the card on offer is better than the next is likely to be.
pub(crate) fn gain(view: &View) -> f32 {
    let (live, held) = (view.rules.pack() - view.discards, view.hand.unwrap_or_default());
    view.offered.map_or(0.0, |card| surplus(card, live, held))
}

/// Draws the whole of `stock`, two cards a turn, with `seat` first.
pub(crate) fn finish(
    rules: &Rules,
    mut seat: Seat,
    stock: &[Card],
    hands: &mut BySeat<Cards>,
    discards: &mut BySeat<Cards>,
) {
    for &[top, next] in stock.as_chunks().0 {
        let keep = surplus(top, rules.pack() - discards[seat], hands[seat]) >= 0.0;
        hands[seat] |= if keep { top } else { next };
        discards[seat] |= if keep { next } else { top };
        seat = rules.left_of(seat);
    }
}

pub(crate) fn shuffled(cards: Cards, rng: &mut Rng) -> Vec<Card> {
    let mut stock: Vec<Card> = cards.into_iter().collect();
    for last in 1..stock.len() {
        stock.swap(last, rng.below(last as u32 + 1) as usize);
    }
    stock
}

/// `live` is the pack less the seat's own discards.
fn surplus(card: Card, live: Cards, held: Cards) -> f32 {
    let unseen = live - held - card;
    let total: u32 = unseen.into_iter().map(|card| worth(card, live)).sum();
    (worth(card, live) as f32 - total as f32 / f32::from(unseen.len().max(1))) / 100.0
}

/// Roughly the chance, in percent, that the card takes a trick.
fn worth(card: Card, live: Cards) -> u32 {
    let higher = u32::from(live.above(card).len());
    if card.is_spade() { 110 - 3 * higher } else { 70_u32.saturating_sub(14 * higher).max(10) }
}
