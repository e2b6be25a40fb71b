//! The table against bots, and the ways on from a hand's score.

use leptos::prelude::*;
use spades_storage::Game;
use spades_table::Command;
use spades_ui::Dialog;

use super::handle::Solo;
use super::host::Halt;
use super::scenario::{new_match, scenario};
use crate::play::Host;
use crate::route::{Address, Panel, Route, Section, Source};
use crate::router;
use crate::table::{Parts, deal_buttons, next_hand_buttons, table};

/// `coach` draws the tools and dialogs, which load later.
pub(crate) fn screen(game: Game, coach: fn(Solo) -> AnyView) -> AnyView {
    let solo = Solo::start(game);
    let parts = Parts {
        title: scenario(game).map(|scenario| scenario.title),
        extras: Callback::new(move |()| coach(solo)),
        seat: Callback::new(|_| ().into_any()),
        next_step: Callback::new(move |result| next_step(solo, result)),
    };
    view! {
        <Show when=move || solo.play.is_set()>{table(solo.play, parts)}</Show>
        <For each=move || solo.halt.get() key=|&halt| halt as u8 children=move |halt| halted(solo, halt) />
    }
    .into_any()
}

fn next_step(solo: Solo, result: bool) -> AnyView {
    let (play, scene) = (solo.play, solo.play.scene());
    let (rules, hands) = (scene.view.rules, scene.sheet.len());
    let next = match scenario(solo.game).filter(|it| result || hands >= it.hands) {
        Some(scenario) => {
            let again = scenario.start.map(|record| {
                view! { <button class="btn" on:click=move |_| solo.send(Command::Open { record: record.into() })>"Start again"</button> }
            });
            let close = move |_| router::back_to(Address::read(&solo.back()).route);
            view! { {again} <button class="btn primary" data-first on:click=close>{scenario.closing}</button> }.into_any()
        }
        None if result => view! {
            <button class="btn" on:click=|_| router::open(Panel::NewMatch)>"Change rules"</button>
            {deal_buttons(play, true, move |face_down| solo.send(new_match(Some(rules), face_down)))}
        }
        .into_any(),
        None => next_hand_buttons(play),
    };
    let hand = hands.checked_sub(1).filter(|_| !result);
    let review = move |_| router::go(Route::review(Source::Table(scene.match_id.clone()), hand));
    view! { <button class="btn" on:click=review>"Review"</button> {next} }.into_any()
}

fn halted(solo: Solo, halt: Halt) -> Option<AnyView> {
    let (title, why, remedy) = match halt {
        Halt::Elsewhere => (
            "Open in another tab",
            "This game is being played in another tab. Nothing is lost.",
            "Play here",
        ),
        Halt::Stalled => (
            "The game has stopped",
            "The part that deals and plays the bots will not start. Your match is saved.",
            "Try again",
        ),
        Halt::Missing => {
            let instead = if solo.game == Game::Daily {
                Route::learn(Section::Daily)
            } else {
                Route::Table(Game::Match)
            };
            queue_microtask(|| router::redirect(instead));
            return None;
        }
    };
    let dialog = view! {
        <Dialog title on_close=move || solo.resume()>
            <p>{why}</p>
            <footer class="actions"><button class="btn primary" on:click=move |_| solo.resume()>{remedy}</button></footer>
        </Dialog>
    };
    Some(dialog.into_any())
}
