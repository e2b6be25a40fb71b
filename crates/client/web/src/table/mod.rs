//! The table: everything on the felt.

mod bidding;
mod centre;
mod fan;
mod hand;
mod portrait;
mod scores;
mod seats;
mod summary;

use leptos::{prelude::*, tachys::view::keyed::keyed};
use spades_rules::Card;
use spades_ui::{Glyph, Icon, change_settings, settings};

use crate::{
    dialogs::{Links, Screen},
    host::Part,
    later, pace,
    stage::Stage,
};
use centre::Centre;
pub(crate) use centre::laid_card;
use hand::Hand;
use scores::{Facts, Scores};
use seats::{MySeat, OtherSeats};
pub(crate) use summary::Summary;
pub(crate) use summary::deal_buttons;

#[component]
pub(crate) fn Table(stage: Stage) -> impl IntoView {
    let muted = || settings().muted;
    let new_match = || {
        view! {
            <Show when=move || !stage.shows_result()>
                <button class="btn" on:click=move |_| stage.open(Screen::NewMatch)>"New match"</button>
            </Show>
        }
        .into_any()
    };
    view! {
        <main class="game" style=|| format!("--beat:{}ms", pace::beat().as_millis())>
            <h1 class="sr-only">"Spades"</h1>
            <div class="top-links site-bar">
                <span class="brand" aria-hidden="true">"Spades"</span>
                <Links />
                {stage.host().part(Part::Corner).unwrap_or_else(new_match)}
            </div>
            <button class="btn quiet icon-only menu-button" aria-label="Menu" on:click=move |_| stage.open(Screen::Menu)>
                <Icon glyph=Glyph::Menu />
            </button>
            <Scores stage />
            // The summary of a hand covers all this.
            <div class="in-play" inert=move || stage.shows_summary()>
                <Facts stage />
                <div class="arena">
                    <OtherSeats stage />
                    <Centre stage />
                </div>
                <MySeat stage />
                <Hand stage />
                <div class="tools">
                    <button
                        class="btn quiet icon-only"
                        aria-label="Mute"
                        title="Mute (M)"
                        aria-pressed=move || muted().to_string()
                        on:click=|_| change_settings(|settings| settings.muted ^= true)
                    >
                        {move || view! { <Icon glyph=if muted() { Glyph::Muted } else { Glyph::Sound } /> }}
                    </button>
                    <button
                        class="btn quiet tool"
                        disabled=move || stage.scene().view.last_trick().is_none()
                        on:click=move |_| stage.open(Screen::LastTrick)
                    >
                        <Icon glyph=Glyph::History />
                        {|| settings().reword("Last trick")}
                    </button>
                </div>
                {later::show(stage, |parts| parts.coach)}
                {stage.host().part(Part::Extras)}
            </div>
            {later::show(stage, |parts| parts.summary)}
            <div class="sr-only" role="log" aria-live="polite" aria-label="Commentary">
                {move || keyed(stage.spoken(), |line| line.0, |_, line| (|_| (), view! { <p>{line.1}</p> }))}
            </div>
        </main>
    }
    .into_any()
}

/// A view for each card, for as long as it is listed. The list starts afresh with each deal: a card
/// of one is not the same card of the next, and `For` keeps a trace of all that it has ever shown.
fn each_card(
    stage: Stage,
    cards: Callback<(), Vec<Card>>,
    view: Callback<Card, AnyView>,
) -> impl IntoView {
    move || {
        stage.deal_number();
        view! { <For each=move || cards.run(()) key=|&card| card children=move |card| view.run(card) /> }
    }
}
