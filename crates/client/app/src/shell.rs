//! The one shell: the screen that the address names, under the page's own bar.

use leptos::prelude::*;
use spades_storage::Game;
use spades_ui::{Notices, find, speak_of, warn, watch_settings};

use crate::later::{self, Part, Wanted};
use crate::route::{Address, Panel, Route, Section};
use crate::{place::Place, play::sound, router, solo, table::MatchReview, taps};

pub(crate) fn app() -> impl IntoView {
    spades_storage::on_trouble(warn);
    taps::guard();
    sound::unlock_on_input();
    watch_settings();
    router::start();
    provide_context(MatchReview(|id| later::show(Part::Study, Wanted::Accuracy(id))));
    Effect::new(|| point_bar(&router::address()));
    let settings =
        |panel, _| (panel == Panel::Settings).then(|| later::show(Part::Coach, Wanted::Settings));
    view! {
        // Keyed, so that nothing of one screen outlives it.
        <For each=|| [router::visit()] key=|&visit| visit children=|_| screen(untrack(router::address).route) />
        {router::dialogs(settings)}
        <Notices />
    }
}

fn screen(route: Route) -> AnyView {
    let (name, title, part) = match &route {
        Route::Table(_) => ("table", "Spades", Part::Coach),
        Route::Friends(_) => ("friends", "Friends · Spades", Part::Friends),
        Route::Stats => ("study", "Stats · Spades", Part::Study),
        Route::Learn(Section::Puzzles, _) => ("study", "Puzzles · Spades", Part::Puzzles),
        Route::Learn(Section::Daily, _) => ("study", "Daily deal · Spades", Part::Study),
        Route::Learn(Section::Course, _) => ("study", "Course · Spades", Part::Study),
        Route::Learn(Section::Practice, _) => ("study", "Practice · Spades", Part::Study),
        Route::Review(_) => ("review", "Review · Spades", Part::Study),
        Route::Pad(_) => ("pad", "Score pad · Spades", Part::Pad),
        Route::Cribsheet(_) => ("sheet", "Play with real cards · Spades", Part::Pad),
    };
    document().set_title(title);
    speak_of(&Default::default());
    _ = find("html").map(|root| root.set_attribute("data-screen", name));
    window().scroll_to_with_x_and_y(0.0, 0.0);
    match route {
        Route::Table(game) => solo::screen(game, later::coach),
        route => later::show(part, Wanted::Screen(route)),
    }
}

/// The bar is plain HTML, so that it is the same on the guide's pages.
fn point_bar(here: &Address) {
    let current = match here.route {
        Route::Table(Game::Match) => "play",
        Route::Friends(_) => "friends",
        Route::Table(_) | Route::Learn(..) => "learn",
        Route::Stats | Route::Review(_) => "stats",
        Route::Pad(_) | Route::Cribsheet(_) => "pad",
    };
    let places = [
        ("play", Route::Table(Game::Match)),
        ("friends", Route::Friends(String::new())),
        ("learn", Route::learn(Section::Daily)),
        ("stats", Route::Stats),
        ("pad", Route::Pad(String::new())),
    ];
    let places = places.map(|(place, route)| match (&route, &here.route) {
        // A tap on where one already is must not leave a table or a pad.
        (Route::Friends(_), Route::Friends(own)) if Place::is_engaged(own) => (place, here.clone()),
        (Route::Pad(_), Route::Pad(_)) => (place, here.clone()),
        _ => (place, here.to(route)),
    });
    for (place, address) in places.into_iter().chain([("settings", here.with(Panel::Settings, ""))])
    {
        let Some(link) = find(&format!("[data-place={place}]")) else { continue };
        _ = link.set_attribute("href", &address.href());
        _ = match place == current {
            true => link.set_attribute("aria-current", "page"),
            false => link.remove_attribute("aria-current"),
        };
    }
}
