//! The standings, a knockout's bracket, and the same deals once they have closed.

use leptos::{prelude::*, task::spawn_local};
use spades_events::ask::Ask;
use spades_events::page::{Berth, EventPage, Line, Stage, TieBreak, Viewer};
use spades_events::{Format, TableId};
use spades_rules::Seat;
use spades_storage::Entry;
use spades_ui::{Proof, points, signed, warn};

use super::night::Night;
use super::parts::{action, fold, line};
use super::terms::{self, halves};
use crate::panels::section;
use crate::{feed, friends, round, router};

pub(super) fn standings(night: Night, page: &EventPage, viewer: Viewer) -> AnyView {
    if !has_places(page) && page.bracket.is_empty() {
        return ().into_any();
    }
    let own = round::person(viewer).and_then(|me| page.entrant_of(me)).map(|entrant| entrant.id);
    let is_knockout = page.setup.format == Format::Knockout;
    let bracket = is_knockout.then(|| section("Bracket", bracket(page, &page.bracket)));
    let body = (table(page, &page.standings, own), line("muted fine", terms::ranking(page)));
    let places = (!is_knockout || page.is_over).then(|| section("Standings", body.into_any()));
    (bracket, places, (!page.deals.is_empty()).then(|| section("The deals", deals(night, page))))
        .into_any()
}

/// Before the first result everyone is level, which says nothing.
pub(super) fn has_places(page: &EventPage) -> bool {
    page.is_over || !page.standings.is_empty() && page.tables().any(|table| table.score.is_some())
}

/// The headings after the place and the name, and a line's figures under them.
fn figures(page: &EventPage, line: &Line) -> Vec<(&'static str, AnyView)> {
    let has_draws = page.standings.iter().any(|line| line.record.drawn > 0);
    let star = (line.tie_break == Some(TieBreak::Difference)).then_some("*");
    let difference = view! { {signed(line.difference)}<span class="tie-star">{star}</span> };
    let (merit, record, difference) = (
        halves(line.merit).into_any(),
        (if has_draws { "W–L–D" } else { "W–L" }, line.record.to_string().into_any()),
        ("Diff.", difference.into_any()),
    );
    match page.setup.format {
        Format::Knockout => vec![record],
        Format::SameDeals => vec![("Matchpoints", merit), difference],
        Format::Rotating | Format::RoundRobin => vec![("Wins", merit), record, difference],
    }
}

/// What the figures alone do not say.
pub(super) fn notes(page: &EventPage, line: &Line) -> String {
    let notes = [
        line.tie_break.map(|tie_break| format!("by {}", tie_break.name())),
        (line.sat_out > 0).then(|| format!("sat out {}", line.sat_out)),
        page.entrant(line.entrant).filter(|entrant| entrant.withdrawn).map(|_| "withdrawn".into()),
    ];
    Vec::from_iter(notes.into_iter().flatten()).join(", ")
}

pub(super) fn table(page: &EventPage, lines: &[Line], own: Option<u32>) -> AnyView {
    let heads = figures(page, &Line::default()).into_iter().map(|figure| figure.0.to_owned());
    let row = |line: &Line| Row {
        place: line.place,
        name: page.entrant_name(line.entrant),
        // A star marks the commonest tie-break.
        note: notes(
            page,
            &Line {
                tie_break: line.tie_break.filter(|&it| it != TieBreak::Difference),
                ..line.clone()
            },
        ),
        cells: figures(page, line).into_iter().map(|figure| figure.1).collect(),
        is_own: own == Some(line.entrant),
    };
    let has_star = lines.iter().any(|line| line.tie_break == Some(TieBreak::Difference));
    let key = has_star.then(|| line("muted star-key", "* A tie, broken by point difference."));
    (ranking(heads.collect(), lines.iter().map(row).collect()), key).into_any()
}

pub(super) struct Row {
    pub(super) place: u32,
    pub(super) name: String,
    pub(super) note: String,
    pub(super) cells: Vec<AnyView>,
    pub(super) is_own: bool,
}

pub(super) fn ranking(heads: Vec<String>, rows: Vec<Row>) -> AnyView {
    let row = |Row { place, name, note, cells, is_own }| {
        let cells = cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view();
        view! { <tr class:me=is_own><td>{place.to_string()}</td><th scope="row"><bdi>{name}</bdi>" "<small>{note}</small></th>{cells}</tr> }
    };
    let heads = heads.into_iter().map(|head| view! { <th scope="col">{head}</th> }).collect_view();
    view! {
        <table class="ranking">
            <thead><tr><th scope="col"><span class="sr-only">"Place"</span></th><th scope="col">"Name"</th>{heads}</tr></thead>
            <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// A game that is only a bye is left out.
pub(super) fn bracket(page: &EventPage, stages: &[Stage]) -> AnyView {
    let berth = |berth: &Berth| {
        let name = berth.entrant.map_or("…".into(), |id| page.entrant_name(id));
        view! { <span class="contender" class:won=berth.won class:unknown=berth.entrant.is_none()><bdi>{name}</bdi>" "<b>{berth.points.map(points)}</b></span> }
    };
    let game = |game: &Vec<Berth>| view! { <li>{game.iter().filter(|berth| !berth.is_bye).map(berth).collect_view()}</li> };
    let stage = |stage: &Stage| {
        let games = Vec::from_iter(played(stage).map(game));
        (!games.is_empty()).then(|| view! { <div class="bracket-stage"><h3>{stage.title.clone()}</h3><ul>{games}</ul></div> })
    };
    view! { <div class="bracket">{stages.iter().filter_map(stage).collect_view()}</div> }.into_any()
}

pub(super) fn played(stage: &Stage) -> impl Iterator<Item = &Vec<Berth>> {
    stage.games.iter().filter(|game| game.iter().filter(|berth| !berth.is_bye).count() > 1)
}

fn deals(night: Night, page: &EventPage) -> AnyView {
    let row = |line: &Line| {
        let results = &page.deals.iter().find(|it| it.0 == line.entrant)?.1;
        let cell = |result: &Option<spades_events::page::DealResult>| match result {
            Some(it) => {
                view! { {signed(it.margin)}" "<small>{halves(it.half_points)}</small> }.into_any()
            }
            None => "–".into_any(),
        };
        let table = page
            .table_of((*page.entrant(line.entrant)?.people.first()?)?)
            .filter(|table| table.hands > 0);
        let review = table
            .map(|table| table.id)
            .map(|id| action("btn", "Review", move || review(night, id)));
        let cells = results.iter().map(cell).chain([review.into_any()]).collect();
        Some(Row {
            place: line.place,
            name: page.entrant_name(line.entrant),
            note: String::new(),
            cells,
            is_own: false,
        })
    };
    let heads =
        (1..=page.setup.deals).map(|deal| deal.to_string()).chain(["Hands".into()]).collect();
    let proof = page.seal.clone().map(|(commitment, key)| {
        fold(
            "Fair deal",
            view! { <Proof commitment key nonces=Vec::new() shared=false /> }.into_any(),
        )
    });
    view! {
        {line("muted fine", "Each deal’s margin over the bots, with its matchpoints. A bag costs its share of the penalty.")}
        <div class="wide-table" role="group" aria-label="By deal" tabindex="0">{ranking(heads, page.standings.iter().filter_map(row).collect())}</div>
        {proof}
    }
    .into_any()
}

fn review(night: Night, table: TableId) {
    spawn_local(async move {
        match feed::ask(&Ask::Deals(night.link, table)).await {
            Ok(record) => {
                let id = format!("event-{}-{table}", night.link.derive("review").number());
                friends::lend(Entry::now(id, Seat::new(0), record), None)
                    .into_iter()
                    .for_each(router::go);
            }
            Err(failure) => warn(failure),
        }
    });
}
