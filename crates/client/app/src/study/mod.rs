//! Looking back and getting better: statistics, reviews, the practice list and the daily deal.

mod board;
mod chart;
mod choices;
mod daily;
mod practice;
mod review;
mod rows;
mod stats;
mod subject;

use leptos::prelude::*;
use spades_storage::Game;

use crate::{route::Route, router};

pub(crate) fn screen(route: Route) -> AnyView {
    let (title, body) = match &route {
        Route::Review(review) => return review::screen(review.clone()),
        Route::Practice => ("Practice", practice::page()),
        Route::Daily => ("Daily deal", daily::page()),
        _ => {
            return view! { <main class="page study"><h1>"Stats"</h1>{stats::page()}</main> }
                .into_any();
        }
    };
    let tab = |to: Route, name: &'static str| {
        view! { <a aria-current=(to == route).then_some("page") href=router::href(to.clone())>{name}</a> }
    };
    view! {
        <main class="page study">
            <h1 class="sr-only">{title}</h1>
            <nav class="tabs" aria-label="Ways to learn">
                {tab(Route::Daily, "Daily deal")}
                {tab(Route::Practice, "Practice")}
                {tab(Route::Table(Game::Lesson), "First hand")}
                <a href="guide.html" rel="external">"Guide"</a>
            </nav>
            {body}
        </main>
    }
    .into_any()
}
