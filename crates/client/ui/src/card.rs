//! Cards, drawn from the sprite that every page carries.

use leptos::prelude::*;
use spades_rules::{Card, Cards, Rules, Suit};
use spades_storage::{HandOrder, Settings};

/// The face that a record writes as `code`. A picture only: whatever holds it gives the name.
#[component]
pub fn CardFace(#[prop(into)] code: String) -> impl IntoView {
    view! {
        <svg class="card" viewBox="0 0 240 336" aria-hidden="true">
            <use href=format!("#card-{code}") />
        </svg>
    }
}

/// A card lying face down.
#[component]
pub fn CardBack() -> impl IntoView {
    view! { <CardFace code="back" /> }
}

/// A card of the pack in play. A two that the rules promote above the ace is marked as such.
#[component]
pub fn PackCard(rules: Rules, card: Card) -> impl IntoView {
    let face = rules.face(card);
    let promoted = face.rank() == Some(2) && rules.options().deck.promoted().contains(&face);
    view! {
        <svg class="card" viewBox="0 0 240 336" aria-hidden="true">
            <use href=format!("#card-{face}") />
            {promoted.then(|| view! { <use href="#mark-trump" /> })}
        </svg>
    }
}

/// The order of a hand: spades at one end, with a red suit between them and the clubs.
pub fn sorted(cards: Cards, settings: Settings) -> Vec<Card> {
    use Suit::{Clubs, Diamonds, Hearts, Spades};
    let no_hearts = cards.in_suit(Hearts).is_empty();
    let mut suits = if no_hearts {
        [Spades, Diamonds, Clubs, Hearts]
    } else {
        [Spades, Hearts, Clubs, Diamonds]
    };
    if settings.spades_right {
        suits.reverse();
    }
    let of_suit = |suit| {
        let mut cards: Vec<Card> = cards.in_suit(suit).into_iter().collect();
        if settings.hand_order == HandOrder::HighFirst {
            cards.reverse();
        }
        cards
    };
    suits.into_iter().flat_map(of_suit).collect()
}
