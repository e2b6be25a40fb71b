//! The study page: reviews, the history, the practice list and the daily deal. Its thinking is done
//! in the worker, and its games are played on the table page, beside the match in progress.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod backup;
mod board;
mod chart;
mod choices;
mod daily;
mod history;
mod kept;
mod practice;
mod review;
mod route;
mod side_game;
mod subject;

use leptos::{ev, prelude::*};
use spades_ui::{Notices, SiteBar};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::route::Route;

#[wasm_bindgen(start)]
fn start() {
    mount_to_body(|| {
        let route = RwSignal::new(Route::current());
        window_event_listener(ev::hashchange, move |_| {
            route.set(Route::current());
            window().scroll_to_with_x_and_y(0.0, 0.0);
        });
        // Keyed, so that nothing of one screen outlives it.
        view! {
            <For each=move || [route.get()] key=Route::clone children=screen />
            <Notices />
        }
    });
}

fn screen(route: Route) -> AnyView {
    let (title, body) = match &route {
        Route::Review(address) => {
            document().set_title("Review · Spades");
            return review::page(address.clone());
        }
        Route::History => ("History", history::page()),
        Route::Practice => ("Practice", practice::page()),
        Route::Daily => ("Daily deal", daily::page()),
    };
    document().set_title(&format!("{title} · Spades"));
    let tab = |href: &'static str, name: &'static str| {
        view! { <a href=href aria-current=(name == title).then_some("page")>{name}</a> }
    };
    view! {
        <SiteBar current=if route == Route::Daily { "study.html#daily" } else { "study.html" } />
        <main class="page study">
            <h1 class="sr-only">{title}</h1>
            <nav class="tabs" aria-label="Your progress">
                {tab("#", "History")}
                {tab("#practice", "Practice")}
                {tab("#daily", "Daily deal")}
            </nav>
            {body}
        </main>
    }
    .into_any()
}
