//! The rows for a player and for a table.

use leptos::prelude::*;
use spades_room::{Listing, Mode, QuickGame, account::Me};
use spades_ui::{Glyph, Icon, count};

use crate::friends::face;
use crate::panels::about;
use crate::place::Place;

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
