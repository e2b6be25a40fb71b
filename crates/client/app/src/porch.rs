//! The one panel on the felt that comes before a table, and what it says with no server to ask.

use leptos::prelude::*;
use spades_storage::Game;
use spades_ui::CardFace;

use crate::account::{self, Server};
use crate::{invite, route::Route, router};

pub(crate) fn porch(body: AnyView) -> AnyView {
    let card = |code: &str| view! { <CardFace code /> };
    view! {
        <div class="hall">
            <main class="porch">
                <div class="porch-cards" aria-hidden="true">{["JD", "QH", "AS", "KC"].map(card)}</div>
                <div class="panel">{body}</div>
            </main>
        </div>
    }
    .into_any()
}

/// `None` if the server can be played at.
pub(crate) fn without_server(server: &Server) -> Option<AnyView> {
    match server {
        Server::Unknown => Some(waiting("Connecting…".into())),
        Server::Absent => Some(no_server()),
        Server::Unreachable => Some(unreachable()),
        Server::Found(venue) => (!venue.open).then(no_data),
    }
}

pub(crate) fn waiting(words: String) -> AnyView {
    view! {
        <h1>"One moment"</h1>
        <p class="muted" role="status"><span class="spinner"></span>{words}</p>
    }
    .into_any()
}

/// For a player who has a code or a recovery phrase.
pub(crate) fn played_before(then: Callback<()>) -> AnyView {
    let form = move || untrack(|| account::sign_in(String::new(), then));
    view! {
        <Show when=|| account::me().is_none()>
            <details class="more"><summary>"Played here before?"</summary>{form()}</details>
        </Show>
    }
    .into_any()
}

pub(crate) fn solo_link() -> impl IntoView {
    view! { <a class="btn" href=router::href(Route::Table(Game::Match))>"Play against bots"</a> }
}

fn ways_on() -> impl IntoView {
    view! {
        <div class="stack">
            <button class="btn primary" on:click=|_| account::refresh()>"Try again"</button>
            {solo_link()}
        </div>
    }
}

fn unreachable() -> AnyView {
    view! {
        <h1>"No connection"</h1>
        <p>"People meet at a server, and it does not answer. Solo play works offline."</p>
        {ways_on()}
    }
    .into_any()
}

fn no_server() -> AnyView {
    view! {
        <h1>"Friends need a server"</h1>
        <p>
            "This copy of Spades is only files, which is enough to play against bots. To play together, one of you
            installs the free Spades program on a computer and runs:"
        </p>
        {invite::command("spades serve --host 0.0.0.0")}
        <p>"It prints an address. Everyone on the same Wi-Fi opens that, with nothing to install."</p>
        <div class="stack">{solo_link()}</div>
    }
    .into_any()
}

fn no_data() -> AnyView {
    view! {
        <h1>"This server has no tables"</h1>
        <p>"It cannot use its database just now. If the server is yours, its log says why, and what to do."</p>
        {ways_on()}
    }
    .into_any()
}
