//! Playing people: the screens around a table.

mod devices;
mod home;
mod leaders;
mod matches;
mod profile;
mod rows;

use leptos::prelude::*;
use spades_room::{Door, Search, Settings};
use spades_ui::{last_rules, settings};

use crate::account::{self, Server};
use crate::porch::{porch, waiting, without_server};
use crate::{events, friends, place::Place, play::pace};

pub(crate) fn screen(fragment: &str) -> AnyView {
    account::watch();
    match Place::read(fragment) {
        Place::Table(link) => friends::screen(Door::Join(link)),
        Place::NewTable => {
            let (rules, pace) = (last_rules(), pace::current());
            friends::screen(Door::Create(Settings { rules, pace, ..Settings::default() }))
        }
        Place::Quick(search) => {
            friends::screen(Door::Quick(Search { face_down: settings().face_down, ..search }))
        }
        Place::Broken => with_server(None, friends::broken_link),
        Place::Home => with_server(None, home::page),
        Place::Events => with_server(Some("Club night"), events::home),
        Place::NewEvent(club) => with_server(Some("New event"), move || events::new_event(club)),
        Place::Event(link) => with_server(Some("Event"), move || events::event(link)),
        Place::BigScreen(link) => with_server(Some("Big screen"), move || events::big_screen(link)),
        Place::Printout(link) => with_server(Some("Print"), move || events::printout(link)),
        Place::Club(link) => with_server(Some("Club"), move || events::club(link)),
        Place::Profile => with_server(Some("Profile"), profile::page),
        Place::Leaders(game) => with_server(Some("Leaderboard"), move || leaders::page(game)),
        Place::Device(code) => with_server(Some("Sign in"), move || devices::arrival(code.clone())),
    }
}

/// Draws the page once, when the server has said who this is. A later failure to reach it leaves
/// the page as it is, with whatever has been typed there.
fn with_server(
    title: Option<&'static str>,
    page: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let page = Callback::new(move |()| page());
    // Whether the server is public, once it is ready.
    let ready = Memo::new(|before: Option<&Option<bool>>| match Server::get() {
        server if server.is_open() && account::has_asked() => Some(server.is_public()),
        _ => before.copied().flatten(),
    });
    let unready =
        || without_server(&Server::get()).unwrap_or_else(|| waiting("Connecting…".into()));
    let draw = move |ready: Option<bool>| {
        let title = title.unwrap_or_else(|| untrack(Server::get).title());
        document().set_title(&format!("{title} · Spades"));
        if ready.is_some() { untrack(|| page.run(())) } else { porch(unready.into_any()) }
    };
    view! { <For each=move || [ready.get()] key=|&ready| ready children=draw /> }.into_any()
}
