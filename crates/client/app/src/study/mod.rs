//! Looking back and getting better: statistics, reviews, and the ways to learn.

mod board;
mod choices;
mod course;
mod daily;
mod practice;
mod puzzles;
mod quiz;
mod review;
mod rows;
mod stats;

use leptos::prelude::*;
use spades_coach::{Accuracy, Puzzle};

use crate::judging::{with_accuracies, with_subject};
use crate::route::{Route, SECTIONS, Section, Source};
use crate::router;

pub(crate) fn screen(route: Route) -> AnyView {
    match route {
        Route::Review(review) => review::screen(review),
        Route::Learn(section @ Section::Daily, fields) => learn(section, daily::page(&fields)),
        Route::Learn(section @ Section::Course, fields) => learn(section, course::page(&fields)),
        Route::Learn(section @ Section::Practice, _) => learn(section, practice::page()),
        _ => view! { <main class="page study"><h1>"Stats"</h1>{stats::page()}</main> }.into_any(),
    }
}

/// Apart from [`screen`], so that the puzzles are fetched only when they are wanted.
pub(crate) fn puzzles(fields: &str, file: &str) -> AnyView {
    learn(Section::Puzzles, puzzles::page(fields, Puzzle::read_all(file)))
}

/// Reviews a match that has just ended, for its result.
pub(crate) fn match_accuracy(id: String) -> AnyView {
    let headline = |hands: Vec<Accuracy>| {
        let accuracy = choices::mark(hands.into_iter().sum());
        view! { <p role="status">"Your accuracy: "<b>{accuracy}</b></p> }.into_any()
    };
    let body = with_subject(Source::Table(id), move |subject| match subject {
        Ok(subject) => with_accuracies(subject, usize::MAX, headline),
        Err(why) => view! { <p>{why}</p> }.into_any(),
    });
    view! { <div class="match-accuracy">{body}</div> }.into_any()
}

fn learn(here: Section, body: AnyView) -> AnyView {
    let tab = |(section, _, title): (Section, &str, &'static str)| {
        view! { <a aria-current=(section == here).then_some("page") href=router::href(Route::learn(section))>{title}</a> }
    };
    view! {
        <main class="page study">
            <h1 class="sr-only">{SECTIONS[here as usize].2}</h1>
            <nav class="tabs" aria-label="Ways to learn">{SECTIONS.map(tab)}</nav>
            {body}
        </main>
    }
    .into_any()
}
