//! Long lists, and empty ones.

use leptos::prelude::*;
use spades_storage::Game;
use spades_ui::{Glyph, Icon};

use crate::{route::Route, router};

/// How many rows are listed at first.
pub(super) const PAGE: usize = 25;

pub(super) fn show_more(shown: RwSignal<usize>, all: usize) -> impl IntoView {
    view! {
        <div class="actions" hidden=move || { shown.get() >= all }>
            <button class="btn" on:click=move |_| *shown.write() *= 2>"Show more"</button>
        </div>
    }
}

pub(super) fn empty(glyph: Glyph, title: &'static str, words: &'static str) -> AnyView {
    view! {
        <section class="panel empty">
            <Icon glyph />
            <h2>{title}</h2>
            <p>{words}</p>
            <a class="btn primary" href=router::href(Route::Table(Game::Match))>"Play a match"</a>
        </section>
    }
    .into_any()
}
