//! Parts that the lobby, the profile and the leaderboard share.

use leptos::prelude::*;
use spades_room::{Listing, Mode, QuickGame, account::Me};
use spades_ui::{Glyph, Icon, count};

use crate::account::Server;
use crate::friends::face;
use crate::{place::Place, router};

/// A page under the lobby, with the way back to it.
pub(super) fn under_home(title: AnyView, body: AnyView) -> AnyView {
    let back = |event: web_sys::MouseEvent| {
        event.prevent_default();
        router::back_to(Place::Home.route());
    };
    view! {
        <div class="hall">
            <main class="online">
                <header>
                    <a class="btn quiet" href=Place::Home.href() on:click=back>
                        <Icon glyph=Glyph::Left />
                        {if untrack(Server::get).is_public() { "Lobby" } else { "Friends" }}
                    </a>
                    <h1>{title}</h1>
                </header>
                {body}
            </main>
        </div>
    }
    .into_any()
}

pub(super) fn section(title: &'static str, body: AnyView) -> AnyView {
    view! { <section class="panel" aria-label=title><h2>{title}</h2>{body}</section> }.into_any()
}

pub(super) fn list(label: &'static str, rows: Vec<AnyView>) -> Option<AnyView> {
    (!rows.is_empty()).then(|| view! { <ul class="rows" aria-label=label>{rows}</ul> }.into_any())
}

pub(super) fn about(title: String, facts: Vec<String>) -> AnyView {
    view! { <span class="about"><b><bdi>{title}</bdi></b><small>{facts.join(" · ")}</small></span> }
        .into_any()
}

/// Leads to the profile.
pub(super) fn me_row(me: &Me, game: Option<QuickGame>) -> AnyView {
    let rating = me.ratings.iter().find(|it| Some(it.0) == game);
    let facts = rating.map(|(game, rating)| format!("{} {rating}", game.name()));
    let facts = facts.into_iter().chain(["Your profile".into()]).collect();
    view! {
        <a class="person me-row" href=Place::Profile.href()>
            {face(me.name.as_str(), me.portrait)}
            {about(me.name.as_str().into(), facts)}
            <Icon glyph=Glyph::Right />
        </a>
    }
    .into_any()
}

/// `is_mine` is whether the player is at it already.
pub(super) fn table_row(table: &Listing, is_mine: bool) -> AnyView {
    let names = Vec::from_iter(table.names.iter().map(|name| name.as_str())).join(", ");
    let stage = match table.hand {
        _ if table.finished => "Finished".into(),
        0 => "Not started".into(),
        hand => format!("Hand {hand}"),
    };
    let seats = (!is_mine).then(|| count(table.open_seats, "open seat"));
    let facts =
        [table.mode.map_or(table.rules.clone(), Mode::name), stage].into_iter().chain(seats);
    view! {
        <li>
            <a href=Place::Table(table.link).href()>
                {about(if names.is_empty() { "Nobody seated".into() } else { names }, facts.collect())}
                <span class="badge best">{if is_mine { "Return" } else { "Join" }}</span>
            </a>
        </li>
    }
    .into_any()
}
