//! The menu: other pages, and the match as a file.

use leptos::prelude::*;
use spades_table::Command;
use spades_ui::{Confirm, Glyph, Icon, ImportButton, PAGES, download, warn};

use super::{Screen, new_match::cost_of_leaving};
use crate::{host::Venue, stage::Stage};

/// The site's links. A wide screen shows them above the table, a small one in the menu.
#[component]
pub(crate) fn Links() -> impl IntoView {
    let link = |&(href, name, glyph): &(&'static str, &'static str, Glyph)| {
        // A bare fragment keeps the query, and so does not load the page again.
        let href = href.strip_prefix("./").filter(|rest| rest.starts_with('#')).unwrap_or(href);
        view! { <a href=href><Icon glyph />{name}</a> }
    };
    view! { <nav class="links" aria-label="Site">{PAGES.iter().map(link).collect_view()}</nav> }
        .into_any()
}

pub(super) fn menu(stage: Stage) -> AnyView {
    let export = move |_| {
        if let Some(record) = stage.host().record() {
            download("spades-match.json", "application/json", &record);
        }
    };
    let import = move |record| {
        stage.host().send(Command::Open { record });
        stage.close();
    };
    let unconfirmed = RwSignal::new(None::<String>);
    let chosen = move |bytes: Vec<u8>| match spades_rules::decode_text(&bytes) {
        Err(why) => warn(format!("That file was not opened: {why}.")),
        Ok(record) if cost_of_leaving(stage).is_some() => unconfirmed.set(Some(record)),
        Ok(record) => import(record),
    };
    let ask = move |record: String| {
        view! {
            <Confirm title="Replace this match?" on_confirm=move || import(record.clone()) on_close=move || unconfirmed.set(None)>
                {cost_of_leaving(stage)}
            </Confirm>
        }
    };
    let aside = matches!(stage.host().venue(), Venue::Side(_));
    view! {
        <div class="menu">
            <button class="btn primary" hidden=aside on:click=move |_| stage.open(Screen::NewMatch)>"New match"</button>
            <button class="btn primary" hidden=!aside on:click=|_| _ = window().location().set_href("./")>"Back to your match"</button>
            <a class="item lesson" hidden=aside href="?play=lesson"><Icon glyph=Glyph::Bulb />"Learn to play"</a>
            <Links />
            <button class="item" on:click=export><Icon glyph=Glyph::Download />"Export match"</button>
            {(!aside).then(|| view! { <ImportButton label="Import match" class="item" on_file=chosen /> })}
            <button class="item" hidden=aside on:click=move |_| stage.open(Screen::FairDeal)><Icon glyph=Glyph::Check />"Fair deal"</button>
            <button class="item" on:click=move |_| stage.open(Screen::Keys)><Icon glyph=Glyph::Keyboard />"Keyboard"</button>
        </div>
        {move || unconfirmed.get().map(ask)}
    }
    .into_any()
}
