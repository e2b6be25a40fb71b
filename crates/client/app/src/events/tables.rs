//! Each round's tables, with their scores as they stand.

use leptos::prelude::*;
use spades_events::Format;
use spades_events::page::{EventPage, Round, Table, Venue, Viewer};
use spades_ui::{count, points};

use super::night::Night;
use super::parts::{fold, line};
use crate::panels::section;
use crate::{round, route::Panel, router};

pub(super) fn rounds(_: Night, page: &EventPage, viewer: Viewer) -> AnyView {
    let Some((latest, earlier)) =
        page.rounds.split_last().filter(|_| page.setup.format != Format::SameDeals)
    else {
        return ().into_any();
    };
    let past = (1..)
        .zip(earlier)
        .map(|(number, it)| fold(format!("Round {number}"), tables(page, it, viewer)));
    let past = Vec::from_iter(Vec::from_iter(past).into_iter().rev());
    section("Tables", (tables(page, latest, viewer), past).into_any())
}

fn tables(page: &EventPage, round: &Round, viewer: Viewer) -> AnyView {
    let row = |table: &Table| {
        let (id, is_own) =
            (table.id, round::person(viewer).is_some_and(|me| table.seats.contains(&Some(me))));
        view! { <li class:me=is_own><button on:click=move |_| router::open_item(Panel::Sheet, id)>{card(page, table)}</button></li> }
    };
    (
        view! { <ul class="event-tables">{round.tables.iter().map(row).collect_view()}</ul> },
        sitting_out(page, round),
    )
        .into_any()
}

pub(super) fn sitting_out(page: &EventPage, round: &Round) -> Option<AnyView> {
    let names = Vec::from_iter(round.sitting_out.iter().map(|&id| page.entrant_name(id)));
    let title = if page.setup.format == Format::Knockout { "Bye" } else { "Sitting out" };
    (!names.is_empty()).then(|| line("muted sitting-out", format!("{title}: {}", names.join(", "))))
}

/// Its number, each side with its points, and what it waits for.
pub(super) fn card(page: &EventPage, table: &Table) -> AnyView {
    let result = table.score.as_ref().or(table.report.as_ref().map(|report| &report.score));
    let totals = result.map_or(&table.totals, |score| &score.points);
    let side = |(side, name): (usize, String)| {
        let won = table.score.as_ref().is_some_and(|score| score.winner == Some(side));
        view! { <span class="contender" class:won=won><bdi>{name}</bdi>" "<b>{totals.get(side).map(|&it| points(it))}</b>" "</span> }
    };
    view! {
        <span class="event-table" class:void=!table.counts>
            <span class="number"><span class="sr-only">"Table "</span>{table.number.to_string()}" "</span>
            {page.side_names(table).into_iter().enumerate().map(side).collect_view()}
            <small class:asks=table.report.is_some()>{status(page, table)}</small>
        </span>
    }
    .into_any()
}

pub(super) fn status(page: &EventPage, table: &Table) -> String {
    match &table.score {
        _ if !table.counts => "No longer counts".into(),
        Some(score) if score.points.is_empty() => "Forfeit".into(),
        Some(_) => "Finished".into(),
        None if !table.is_open => "Not finished".into(),
        None if table.report.is_some() => "To be confirmed".into(),
        None => progress(page, table).unwrap_or("Playing".into()),
    }
}

/// `2 hands played, on Ann’s pad`.
pub(super) fn progress(page: &EventPage, table: &Table) -> Option<String> {
    let place = match table.venue? {
        Venue::Screens(_) if table.totals.is_empty() => {
            let missing = no_phone(page, table).map(|words| format!(". {words}"));
            return Some(format!("Gathering on screens{}", missing.unwrap_or_default()));
        }
        Venue::Screens(_) => "on screens".into(),
        Venue::Pad { keeper, .. } => format!("on {}’s pad", page.name_of(keeper)),
    };
    Some(match table.hands {
        0 => format!("Playing {place}"),
        hands => format!("{} played, {place}", count(hands, "hand")),
    })
}

/// Of those who could not join this table on screens.
pub(super) fn no_phone(page: &EventPage, table: &Table) -> Option<String> {
    let people = table.seats.iter().flatten().map(|person| &page.people[person.0 as usize]);
    let names = Vec::from_iter(people.filter(|it| !it.has_phone).map(|it| it.name.as_str()));
    (!names.is_empty()).then(|| format!("No phone: {}", names.join(", ")))
}
