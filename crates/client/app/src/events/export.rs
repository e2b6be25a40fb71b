//! An event on paper, and as a spreadsheet.

use leptos::prelude::*;
use spades_events::Format;
use spades_events::page::{EventPage, Line, Table, Viewer};
use spades_room::Token;
use spades_ui::dates;

use super::night::Night;
use super::parts::{action, line};
use super::sender::once_loaded;
use super::{standings, tables, terms};
use crate::csv::{self, text};
use crate::panels::way_back;
use crate::place::Place;

pub(crate) fn printout(link: Token) -> AnyView {
    let night = Night::start(link);
    once_loaded(night.feed, move || {
        view! {
            <div class="hall">
                <main class="online printout">
                    <header>{way_back(Place::Event(link), "Event")}{action("btn primary", "Print", || _ = window().print())}</header>
                    {night.live(paper)}
                </main>
            </div>
        }
        .into_any()
    })
}

fn paper(_: Night, page: &EventPage, _: Viewer) -> AnyView {
    let round = |(number, round): (usize, &spades_events::page::Round)| {
        let cards = round
            .tables
            .iter()
            .map(|table| view! { <li>{tables::card(page, table)}</li> })
            .collect_view();
        view! { <section><h2>{format!("Round {}", number + 1)}</h2><ul class="event-tables">{cards}</ul>{tables::sitting_out(page, round)}</section> }
    };
    let rounds = page.rounds.iter().enumerate().filter(|_| page.setup.format != Format::SameDeals);
    let mut rounds = Vec::from_iter(rounds);
    if !page.is_over {
        // People look for their table in the latest.
        rounds.reverse();
    }
    let places = match page.standings.is_empty() {
        true => view! { <h2>"Checked in"</h2><ol>{page.entrants.iter().map(|it| view! { <li>{it.name.clone()}</li> }).collect_view()}</ol> }.into_any(),
        false => view! { <h2>"Standings"</h2>{standings::table(page, &page.standings, None)} }.into_any(),
    };
    let corrections = page
        .log
        .iter()
        .filter(|entry| entry.is_correction)
        .map(|entry| line("fine", entry.lines.join(" ")));
    let corrections = Some(Vec::from_iter(corrections)).filter(|all| !all.is_empty());
    view! {
        <article class="paper">
            <h1>{page.setup.name.clone()}</h1>
            {line("", format!("{} · {} · {}", dates::short((page.created / 1000) as u32), terms::summary(&page.setup), terms::stage(page)))}
            <div class="columns">
                <div>{places}{line("fine", terms::ranking(page))}</div>
                {rounds.into_iter().map(round).collect_view()}
                {corrections.map(|all| view! { <section><h2>"Corrections"</h2>{all}</section> })}
            </div>
        </article>
    }
    .into_any()
}

pub(super) fn download(page: &EventPage) {
    let day = dates::iso(dates::day_of((page.created / 1000) as u32));
    spades_ui::download(&format!("spades-event-{day}.csv"), "text/csv", &to_csv(page));
}

/// The standings, then a blank row, then every table.
fn to_csv(page: &EventPage) -> String {
    let heads = |heads: &[&str]| Vec::from_iter(heads.iter().map(|head| text(head)));
    let merit = if page.setup.format == Format::SameDeals { "Matchpoints" } else { "Wins" };
    let mut rows = vec![heads(&[
        "Place",
        "Name",
        merit,
        "Won",
        "Lost",
        "Drawn",
        "Points",
        "Difference",
        "Notes",
    ])];
    rows.extend(page.standings.iter().map(|line| place_cells(page, line)));
    if page.standings.is_empty() {
        rows.extend(page.entrants.iter().map(|entrant| vec![String::new(), text(&entrant.name)]));
    }
    if page.setup.format != Format::SameDeals {
        let sides = (1..=page.setup.table.rules.side_count())
            .flat_map(|side| [format!("Side {side}"), format!("Points {side}")]);
        rows.extend([
            Vec::new(),
            heads(&["Round", "Table"])
                .into_iter()
                .chain(sides.map(|it| text(&it)))
                .chain(heads(&["Winner", "State"]))
                .collect(),
        ]);
        rows.extend(page.tables().map(|table| table_cells(page, table)));
    } else if !page.deals.is_empty() {
        rows.extend([Vec::new(), heads(&["Name", "Deal", "Margin", "Matchpoints"])]);
        for (entrant, results) in &page.deals {
            let played = (1..).zip(results).filter_map(|(deal, result)| Some((deal, (*result)?)));
            rows.extend(played.map(|(deal, it): (u32, _)| {
                vec![
                    text(&page.entrant_name(*entrant)),
                    deal.to_string(),
                    it.margin.to_string(),
                    decimal(it.half_points),
                ]
            }));
        }
    }
    csv::file(&rows)
}

fn decimal(halves: u32) -> String {
    format!("{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })
}

fn place_cells(page: &EventPage, line: &Line) -> Vec<String> {
    let Line { place, record, points, difference, .. } = *line;
    let merit = if page.setup.format == Format::Knockout { 2 * record.won } else { line.merit };
    let mut cells = vec![place.to_string(), text(&page.entrant_name(line.entrant)), decimal(merit)];
    cells.extend([record.won, record.lost, record.drawn].map(|number| number.to_string()));
    cells.extend([points.to_string(), difference.to_string(), text(&standings::notes(page, line))]);
    cells
}

fn table_cells(page: &EventPage, table: &Table) -> Vec<String> {
    let (sides, score) = (page.side_names(table), table.score.as_ref());
    let points = |side| score?.points.get(side).map(i32::to_string);
    let mut cells = vec![table.round.to_string(), table.number.to_string()];
    cells.extend(
        sides
            .iter()
            .enumerate()
            .flat_map(|(side, name)| [text(name), points(side).unwrap_or_default()]),
    );
    cells.push(
        score.and_then(|score| score.winner).map(|side| text(&sides[side])).unwrap_or_default(),
    );
    cells.push(text(&tables::status(page, table)));
    cells
}
