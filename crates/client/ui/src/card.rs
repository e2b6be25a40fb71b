//! Cards, drawn from the sprite that every page carries.

use leptos::prelude::*;
use spades_rules::{Card, Rules};

/// A card's face. It is a picture only: whatever holds it gives the accessible name.
#[component]
pub fn CardFace(
    /// The card as a record writes it, such as `AS`.
    #[prop(into)]
    code: String,
) -> impl IntoView {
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

/// A card of the pack in play. One that the rules promote to a spade is marked as such.
#[component]
pub fn PackCard(rules: Rules, card: Card) -> impl IntoView {
    let face = rules.face(card);
    let promoted = face.suit().is_some_and(|suit| suit != card.suit());
    view! {
        <svg class="card" viewBox="0 0 240 336" aria-hidden="true">
            <use href=format!("#card-{face}") />
            {promoted.then(|| view! { <use href="#mark-trump" /> })}
        </svg>
    }
}
