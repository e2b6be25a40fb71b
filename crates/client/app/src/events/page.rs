//! An event's page, for its players and its organisers alike.

use leptos::prelude::*;
use spades_events::ask::Subject;
use spades_events::page::{EventPage, Viewer};
use spades_events::{Change, PersonId};
use spades_room::Token;
use spades_ui::{Glyph, RulesInWords, button};

use super::night::Night;
use super::parts::{action, actions, dialog, line, link};
use super::sender::once_loaded;
use super::{adding, entrants, export, log, organiser, own, result, standings, tables, terms};
use crate::panels::{section, way_back};
use crate::{invite, place::Place, round, route::Panel, router, sharing};

pub(crate) fn event(link: Token) -> AnyView {
    let night = Night::start(link);
    // A pad may have been left with its last hand unsent.
    sharing::send();
    round::on_new_table(night.feed, |_| {
        _ = spades_ui::find(".hall").map(|page| page.set_scroll_top(0))
    });
    Effect::new(move || {
        let table = round::own_table(night.feed).map(|table| format!("Table {} · ", table.number));
        night.feed.page.get().inspect(|page| {
            document().set_title(&format!(
                "{}{} · Spades",
                table.unwrap_or_default(),
                page.setup.name
            ))
        });
    });
    once_loaded(night.feed, move || page(night))
}

fn page(night: Night) -> AnyView {
    let is_organiser = Memo::new(move |_| night.feed.viewer.get().organiser);
    let shows_code =
        Memo::new(move |_| is_organiser.get() && night.feed.seen(|page| page.rounds.is_empty()));
    view! {
        <div class="hall">
            <main class="online event">
                <header>
                    {night.live(heading)}
                    {button("btn quiet icon-only", Glyph::Link, "Invite", || router::open(Panel::Invite))}
                </header>
                <div class="halves">
                    <div>
                        {own::card(night)}
                        {night.live(organiser::panel)}
                        {move || shows_code.get().then(|| section("Check-in", invitation(night)))}
                        {night.live(|night, page, viewer| page.is_over.then(|| standings::standings(night, page, viewer)).into_any())}
                        {night.live(tables::rounds)}
                    </div>
                    <div>
                        {night.live(|night, page, viewer| (!page.is_over).then(|| standings::standings(night, page, viewer)).into_any())}
                        {night.live(entrants::people)}
                        {night.live(log::corrections)}
                        {night.live(about)}
                    </div>
                </div>
            </main>
        </div>
        {router::dialogs(move |panel, item| untrack(|| dialogs(night, panel, &item, is_organiser.get())))}
    }
    .into_any()
}

fn heading(night: Night, page: &EventPage, viewer: Viewer) -> AnyView {
    let back = match viewer.club.filter(|_| page.club.is_some()) {
        Some(club) => way_back(Place::Club(club), "Club"),
        None => way_back(Place::Events, "Events"),
    };
    view! { {back}<div class="titles"><h1><bdi>{page.setup.name.clone()}</bdi></h1><p>{terms::stage(page)}{round::clock(night.feed)}</p></div> }.into_any()
}

fn invitation(night: Night) -> AnyView {
    let code = move || {
        let code = night.feed.seen(|page| page.code.clone())?;
        Some(
            view! { <p class="event-code"><small>"Or choose Club night in the game, and type"</small>" "<b>{code}</b></p> },
        )
    };
    (invite::invite(Place::Event(night.link).route(), "The event's link"), code).into_any()
}

fn about(night: Night, page: &EventPage, _: Viewer) -> AnyView {
    let download =
        move || night.feed.page.get().into_iter().for_each(|page| export::download(&page));
    let buttons = vec![
        action("btn", "Rules", || router::open(Panel::Rules)),
        link("btn", "Big screen", Place::BigScreen(night.link).route()),
        link("btn", "Print", Place::Printout(night.link).route()),
        action("btn", "Export CSV", download),
    ];
    let ranking = (!standings::has_places(page) || !page.bracket.is_empty() && !page.is_over)
        .then(|| line("muted fine", terms::ranking(page)));
    let words = format!("{}. {}", terms::summary(&page.setup), terms::about(page.setup.format));
    section("About", (line("muted", words), ranking, actions(buttons)).into_any())
}

fn dialogs(night: Night, panel: Panel, item: &str, is_organiser: bool) -> Option<AnyView> {
    match panel {
        Panel::Invite => Some(dialog("Invite", invitation(night))),
        Panel::Sheet => result::table(night, item.parse().ok()?),
        Panel::Rules => {
            let setup = night.feed.page.get()?.setup.clone();
            Some(dialog(
                "Rules",
                view! { <RulesInWords rules=setup.rules() name=setup.house /> }.into_any(),
            ))
        }
        _ if !is_organiser => None,
        Panel::People => {
            Some(adding::adding(Callback::new(move |entries| night.change(Change::Enter(entries)))))
        }
        Panel::Person => entrants::person(night, PersonId(item.parse().ok()?)),
        Panel::Options => organiser::settings(night),
        Panel::Confirm => night.preview(),
        Panel::Leave => Some(organiser::delete(night.sender, Subject::Event(night.link))),
        _ => None,
    }
}
