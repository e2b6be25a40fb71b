//! What the pages about players, events and clubs are made of.

use leptos::prelude::*;
use spades_ui::{Glyph, Icon};

use crate::{account::Server, place::Place, router};

/// A page under the lobby, with the way back to it.
pub(crate) fn under_home(title: AnyView, body: AnyView) -> AnyView {
    let home = if untrack(Server::get).is_public() { "Lobby" } else { "Friends" };
    view! {
        <div class="hall">
            <main class="online"><header>{way_back(Place::Home, home)}<h1>{title}</h1></header>{body}</main>
        </div>
    }
    .into_any()
}

pub(crate) fn way_back(to: Place, words: &'static str) -> AnyView {
    let href = to.href();
    let back = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        router::back_to(to.route());
    };
    view! { <a class="btn quiet" href=href on:click=back><Icon glyph=Glyph::Left /><span class="back-words">{words}</span></a> }
        .into_any()
}

pub(crate) fn section(title: &'static str, body: AnyView) -> AnyView {
    view! { <section class="panel" aria-label=title><h2>{title}</h2>{body}</section> }.into_any()
}

pub(crate) fn list(label: &'static str, rows: Vec<AnyView>) -> Option<AnyView> {
    (!rows.is_empty()).then(|| view! { <ul class="rows" aria-label=label>{rows}</ul> }.into_any())
}

pub(crate) fn about(title: String, facts: Vec<String>) -> AnyView {
    view! { <span class="about"><b><bdi>{title}</bdi></b><small>{facts.join(" · ")}</small></span> }
        .into_any()
}
