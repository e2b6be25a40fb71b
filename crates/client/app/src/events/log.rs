//! Corrections, for all to see, and undoing.

use leptos::prelude::*;
use spades_events::Change;
use spades_events::page::{EventPage, LogEntry, Viewer};
use spades_ui::dates;

use super::night::Night;
use super::parts::fold;
use crate::panels::{list, section};

pub(super) fn corrections(night: Night, page: &EventPage, viewer: Viewer) -> AnyView {
    let rows = |label, is_correction| {
        let entries = page.log.iter().filter(|entry| entry.is_correction == is_correction);
        list(label, entries.map(|entry| row(night, page, entry, viewer.organiser)).collect())
    };
    let steps = rows("Recent steps", false)
        .filter(|_| viewer.organiser)
        .map(|rows| fold("Undo a round or a result", rows));
    match (rows("Corrections", true), steps) {
        (None, None) => ().into_any(),
        body => section("Corrections", body.into_any()),
    }
}

fn row(night: Night, page: &EventPage, entry: &LogEntry, is_organiser: bool) -> AnyView {
    let state = if entry.is_undone {
        " · undone since"
    } else if entry.is_undo {
        " · an undo"
    } else {
        ""
    };
    let by = format!("{} · {}{state}", page.name_of(entry.by), dates::with_time(entry.at));
    let undo = (is_organiser && !entry.is_undo && !entry.is_undone)
        .then(|| night.offer("btn", "Undo", Change::Undo(entry.id)));
    // A round's tables are on the page already.
    let lines = if entry.is_correction {
        &entry.lines[..]
    } else {
        entry.lines.get(..1).unwrap_or_default()
    };
    view! { <li class:undone=entry.is_undone><div><span class="about"><span>{lines.join(" ")}</span><small>{by}</small></span></div>{undo}</li> }.into_any()
}
