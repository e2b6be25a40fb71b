//! An event as a whole room reads it. What does not fit is shown in turn.

use leptos::prelude::*;
use spades_events::Format;
use spades_events::page::{EventPage, Round, Stage, Table, ordinal};
use spades_room::Token;
use spades_ui::count;

use super::night::Night;
use super::parts::line;
use super::sender::once_loaded;
use super::{own, standings, tables, terms};
use crate::account::Server;
use crate::awake::stay_awake;
use crate::panels::way_back;
use crate::{invite, place::Place, round};

const TURN_MS: u64 = 8000;
/// In half of the screen.
const MOST_TABLES: usize = 8;
const MOST_LINES: usize = 16;
const MOST_NAMES: usize = 36;
/// Of a bracket: the columns on show, and the games in one.
const MOST_STAGES: usize = 3;
const MOST_GAMES: usize = 4;

pub(crate) fn big_screen(link: Token) -> AnyView {
    let night = Night::start(link);
    stay_awake(Memo::new(|_| true));
    let turn = Memo::new(move |_| (night.feed.now.get() / TURN_MS) as usize);
    let body = move || night.feed.page.get().map(|page| body(link, &page, turn.get()));
    let heading = move || {
        night.live(|_, page, _| {
            view! { <h1><bdi>{page.setup.name.clone()}</bdi></h1><p>{terms::stage(page)}</p> }
                .into_any()
        })
    };
    once_loaded(night.feed, move || {
        view! {
            <main class="big-screen">
                <header>{heading()}{round::clock(night.feed)}</header>
                {body}
                <footer>{way_back(Place::Event(link), "Leave the big screen")}{night.live(|_, page, _| page.code.clone().map(way_in).into_any())}</footer>
            </main>
        }
        .into_any()
    })
}

fn way_in(code: String) -> AnyView {
    let server = Server::get();
    let site =
        (!server.is_loopback()).then(|| view! { <small>{short_address(&server)}</small>" " });
    view! { <p>{site}"Code: "<b>{code}</b></p> }.into_any()
}

fn short_address(server: &Server) -> Option<String> {
    server.address_of(Place::Events.route()).split("://").last().map(String::from)
}

/// The part of `all` whose turn it is. The parts are of about one size.
fn part<T>(all: &[T], most: usize, turn: usize) -> &[T] {
    let parts = all.len().div_ceil(most).max(1);
    all.chunks(all.len().div_ceil(parts).max(1)).nth(turn % parts).unwrap_or_default()
}

fn halves<T>(all: &[T], draw: impl Fn(&[T]) -> AnyView) -> (AnyView, AnyView) {
    let (left, right) = all.split_at(all.len().div_ceil(2));
    (draw(left), draw(right))
}

fn body(link: Token, page: &EventPage, turn: usize) -> AnyView {
    let (left, right) = match page.rounds.last() {
        _ if page.is_over => (podium(page), places(link, page, turn)),
        Some(round) if page.setup.format != Format::SameDeals => playing(link, page, round, turn),
        _ => (invitation(link), names(page, turn)),
    };
    view! { <div class="big-halves"><div>{left}</div><div>{right}</div></div> }.into_any()
}

fn playing(link: Token, page: &EventPage, round: &Round, turn: usize) -> (AnyView, AnyView) {
    let all = Vec::from_iter(round.tables.iter().filter(|table| table.counts));
    let cards = |some: &[&Table]| {
        let cards = some.iter().map(|table| view! { <li>{tables::card(page, table)}</li> });
        view! { <ul class="event-tables" class:many={all.len() > 4}>{cards.collect_view()}</ul> }
            .into_any()
    };
    let resting = tables::sitting_out(page, round);
    if all.len() <= MOST_TABLES {
        return ((cards(&all), resting).into_any(), places(link, page, turn));
    }
    // Finding a seat matters most, so the tables have the whole screen every other turn.
    let has_lines = page.bracket.is_empty() && has_standings(page);
    if has_lines && turn % 2 == 1 {
        let lines = part(&page.standings, 2 * MOST_LINES, turn / 2);
        return halves(lines, |lines| standings::table(page, lines, None));
    }
    let (left, right) = halves(part(&all, 2 * MOST_TABLES, turn >> usize::from(has_lines)), cards);
    (left, (right, resting).into_any())
}

/// In the middle of the first round they say little.
fn has_standings(page: &EventPage) -> bool {
    page.rounds.len() > 1 || page.tables().all(|table| !table.is_open)
}

fn podium(page: &EventPage) -> AnyView {
    let next = page.standings.iter().filter(|line| (2..=3).contains(&line.place)).take(4);
    let next =
        next.map(|it| line("", format!("{} {}", ordinal(it.place), page.entrant_name(it.entrant))));
    view! { <div class="big-winners">{own::winners(page)}{next.collect_view()}</div> }.into_any()
}

fn invitation(link: Token) -> AnyView {
    let (server, route) = (Server::get(), Place::Event(link).route());
    if server.is_loopback() {
        return invite::invite(route, "The event's link");
    }
    view! {
        <div class="big-invite">
            {invite::qr_code(&server.address_of(route), "QR code of the event's link".into())}
            <p>"Scan to check in, or type the code at "<b>{short_address(&server)}</b></p>
        </div>
    }
    .into_any()
}

fn names(page: &EventPage, turn: usize) -> AnyView {
    let people = page.entrants.iter().flat_map(|entrant| &entrant.people).count();
    let names = part(&page.entrants, MOST_NAMES, turn)
        .iter()
        .map(|entrant| view! { <li>{entrant.name.clone()}</li> })
        .collect_view();
    view! { <h2>{format!("{} checked in", count(people, "player"))}</h2><ul class="names read">{names}</ul> }.into_any()
}

fn places(link: Token, page: &EventPage, turn: usize) -> AnyView {
    if page.bracket.is_empty() && !has_standings(page) {
        // For latecomers, while there is nothing else to show.
        return invitation(link);
    } else if page.setup.format != Format::Knockout {
        return standings::table(page, part(&page.standings, MOST_LINES, turn), None);
    }
    let column = |stage: &Stage| {
        let games = Vec::from_iter(standings::played(stage).cloned());
        Vec::from_iter(
            games
                .chunks(MOST_GAMES)
                .map(|games| Stage { title: stage.title.clone(), games: games.into() }),
        )
    };
    let mut columns = Vec::from_iter(page.bracket.iter().flat_map(column));
    // In a large draw the room needs what is being played or comes next, and at the end the last stages.
    let is_live = |stage: &Stage| {
        stage
            .games
            .iter()
            .any(|game| game.iter().any(|it| it.entrant.is_some()) && game.iter().all(|it| !it.won))
    };
    if columns.len() > MOST_STAGES && columns.iter().any(is_live) {
        columns.retain(is_live);
    } else {
        columns.drain(..columns.len().saturating_sub(MOST_STAGES));
    }
    standings::bracket(page, part(&columns, MOST_STAGES, turn))
}
