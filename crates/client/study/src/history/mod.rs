//! Past matches: how play has changed over time, and the list of them all.

mod match_file;
mod trends;

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use spades_archive::{DatabaseError, Fate, Shelf, Summary, file_waiting, waiting};
use spades_ui::{Glyph, Icon, points, warn};
use wasm_bindgen::JsValue;

use crate::backup;
use crate::kept::{self, Kept, Losses};
use crate::route::Source;

/// How many more matches each press lists.
const PAGE: usize = 25;

#[derive(Debug, Default)]
struct History {
    /// The oldest first.
    matches: Vec<Summary>,
    losses: Vec<Losses>,
}

impl History {
    async fn load() -> History {
        let mut history = History::filed().await.unwrap_or_else(|why| {
            warn(format!("Your history could not be read: {why}."));
            History::default()
        });
        for filed in waiting() {
            history.matches.retain(|each| each.id != filed.summary.id);
            history.matches.push(filed.summary);
        }
        history.matches.sort_by_key(|each| each.when);
        history
    }

    async fn filed() -> Result<History, DatabaseError> {
        // A full database can still be read, and what is waiting is listed with the rest.
        _ = file_waiting().await;
        Ok(History {
            matches: kept::all(Shelf::Summaries, Summary::FORMAT).await?,
            losses: kept::all(Losses::SHELF, Losses::FORMAT).await?,
        })
    }
}

pub(crate) fn page() -> AnyView {
    let history = RwSignal::new(None::<Arc<History>>);
    let load = move || {
        spawn_local(async move { _ = history.try_set(Some(Arc::new(History::load().await))) })
    };
    load();
    let body = move || {
        history.get().map(|history| match history.matches.len() {
            0 => nothing_yet(),
            _ => (trends::trends(Arc::clone(&history)), list(history)).into_any(),
        })
    };
    let is_new = Signal::derive(move || {
        history.read().as_ref().is_some_and(|each| each.matches.iter().all(|each| each.hands == 0))
    });
    view! {
        {body}
        <h2 class="eyebrow">"Your data"</h2>
        <p class="muted fine">"Everything is kept on this device alone. Export it to move it, or to keep a copy."</p>
        <div class="actions">
            {backup::buttons(is_new, Callback::new(move |()| load()))}
            {match_file::button()}
        </div>
    }
    .into_any()
}

fn nothing_yet() -> AnyView {
    view! {
        <section class="panel empty">
            <Icon glyph=Glyph::History />
            <h2>"No matches yet"</h2>
            <p>"Every match you finish is kept here, ready to go over card by card."</p>
            <a class="btn primary" href="./">"Play a match"</a>
        </section>
    }
    .into_any()
}

fn list(history: Arc<History>) -> AnyView {
    let (shown, count) = (RwSignal::new(PAGE), history.matches.len());
    let rows = move || history.matches.iter().rev().take(shown.get()).map(row).collect_view();
    view! {
        <h2 class="eyebrow">{format!("{count} match{}", if count == 1 { "" } else { "es" })}</h2>
        <ul class="rows panel" aria-label="Past matches">{rows}</ul>
        <div class="actions" hidden=move || { shown.get() >= count }>
            <button class="btn" on:click=move |_| *shown.write() *= 2>"Show more"</button>
        </div>
    }
    .into_any()
}

fn row(summary: &Summary) -> AnyView {
    let (class, fate) = match summary.fate {
        Fate::Won => ("best", "Won"),
        Fate::Lost => ("mistake", "Lost"),
        Fate::Drawn => ("", "Drawn"),
        Fate::Abandoned => ("", "Left"),
    };
    let mut facts = vec![if summary.id.starts_with("daily-") {
        "Daily deal".into()
    } else {
        summary.title.clone()
    }];
    facts.push(summary.against.map_or("Friends".into(), |level| format!("{level:?}")));
    facts.push(format!("{} hand{}", summary.hands, if summary.hands == 1 { "" } else { "s" }));
    facts.extend(summary.assisted.then(|| "Assisted".into()));
    view! {
        <li>
            <a href=Source::Match(summary.id.clone()).fragment()>
                <span class=format!("badge {class}")>{fate}</span>
                <span class="about">
                    <b>{format!("{} to {}", points(summary.scores[0]), points(summary.scores[1]))}</b>
                    <small>{facts.join(" · ")}</small>
                </span>
                <small>{date(summary.when)}</small>
                <Icon glyph=Glyph::Right />
            </a>
        </li>
    }
    .into_any()
}

/// `25 Dec`, with the year if it is not this one.
pub(crate) fn date(seconds: u32) -> String {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let date = js_sys::Date::new(&JsValue::from(f64::from(seconds) * 1000.0));
    let day = format!("{} {}", date.get_date(), MONTHS[date.get_month() as usize]);
    match date.get_full_year() {
        year if year == js_sys::Date::new_0().get_full_year() => day,
        year => format!("{day} {year}"),
    }
}
