//! Cards as the hand, the trick and the dialogs all draw them.

use leptos::prelude::*;
use spades_rules::{Card, Seat};
use spades_ui::PackCard;

use crate::play::{Play, Scene};

/// A view for each card, for as long as it is listed. The list starts afresh with each deal: a card
/// of one is not the same card of the next, and `For` keeps a trace of all that it has ever shown.
pub(super) fn each_card(
    play: Play,
    cards: Callback<(), Vec<Card>>,
    view: Callback<Card, AnyView>,
) -> impl IntoView {
    move || {
        play.deal_number();
        view! { <For each=move || cards.run(()) key=|&card| card children=move |card| view.run(card) /> }
    }
}

/// A card of a trick, in front of the seat that played it.
pub(super) fn laid_card(
    scene: &Scene,
    seat: Seat,
    card: Card,
    won: bool,
    class: &str,
    style: String,
) -> AnyView {
    let rules = scene.view.rules;
    let label = format!(
        "{}: {}{}",
        scene.name(seat),
        rules.face(card).name(),
        if won { ", the winner" } else { "" }
    );
    view! {
        <div
            class=format!("laid at-{} {class}{}", scene.place(seat), if won { " winner" } else { "" })
            style=style
            role="img"
            aria-label=label
            aria-hidden=(class == "collected").then_some("true")
        >
            <PackCard rules card />
        </div>
    }
    .into_any()
}
