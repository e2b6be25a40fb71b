//! The two-player draw: keep a card that is better than the average unseen one.

use spades_rules::{Action, Card, Cards, View};

use crate::{Decision, Reason};

pub(crate) fn decide(view: &View) -> Option<Decision> {
    let live = view.rules.pack() - view.discards;
    let unseen = view.unseen();
    let total: u32 = unseen.into_iter().map(|card| worth(card, live)).sum();
    Some(if worth(view.offered?, live) * u32::from(unseen.len()) >= total {
        Decision::new(Action::Keep, Reason::Keep)
    } else {
        Decision::new(Action::Discard, Reason::Discard)
    })
}

/// Roughly the chance, in percent, that the card takes a trick.
fn worth(card: Card, live: Cards) -> u32 {
    let higher = u32::from(live.above(card).len());
    if card.is_spade() { 110 - 3 * higher } else { 70_u32.saturating_sub(14 * higher).max(10) }
}
