//! An event as a whole room reads it. What does not fit is shown in turn.

use leptos::prelude::*;
use spades_events::Format;
use spades_events::page::{EventPage, Stage};
use spades_room::Token;
use spades_ui::count;

use super::night::Night;
use super::sender::once_loaded;
use super::{own, standings, tables, terms};
use crate::account::Server;
use crate::awake::stay_awake;
use crate::panels::way_back;
use crate::{invite, place::Place, round};

const TURN_MS: u64 = 8000;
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
                <footer>{way_back(Place::Event(link), "Leave the big screen")}{night.live(|_, page, _| page.code.clone().map(|code| view! { <p>"Code: "<b>{code}</b></p> }).into_any())}</footer>
            </main>
        }
        .into_any()
    })
}

/// The part of `all` whose turn it is. The parts are of about one size.
fn part<T>(all: &[T], most: usize, turn: usize) -> &[T] {
    let parts = all.len().div_ceil(most).max(1);
    all.chunks(all.len().div_ceil(parts).max(1)).nth(turn % parts).unwrap_or_default()
}

fn body(link: Token, page: &EventPage, turn: usize) -> AnyView {
    let (left, right) = match page.rounds.last() {
        _ if page.is_over => (
            view! { <div class="big-winners">{own::winners(page)}</div> }.into_any(),
            places(link, page, turn),
        ),
        Some(round) if page.setup.format != Format::SameDeals => {
            let counting = Vec::from_iter(round.tables.iter().filter(|table| table.counts));
            let cards = part(&counting, MOST_TABLES, turn)
                .iter()
                .map(|table| view! { <li>{tables::card(page, table)}</li> })
                .collect_view();
            (view! { <ul class="event-tables" class:many={counting.len() > 4}>{cards}</ul>{tables::sitting_out(page, round)} }.into_any(), places(link, page, turn))
        }
        _ => (invitation(link), names(page, turn)),
    };
    view! { <div class="big-halves"><div>{left}</div><div>{right}</div></div> }.into_any()
}

fn invitation(link: Token) -> AnyView {
    let (server, route) = (Server::get(), Place::Event(link).route());
    if server.is_loopback() {
        return invite::invite(route, "The event's link");
    }
    let site = server.address_of(Place::Events.route());
    view! {
        <div class="big-invite">
            {invite::qr_code(&server.address_of(route), "QR code of the event's link".into())}
            <p>"Scan to check in, or type the code at "<b>{site.split("://").last().map(String::from)}</b></p>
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
    if page.bracket.is_empty() && !standings::has_places(page) {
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
    // In a large draw the room needs what is being played, and the last stages.
    let is_live = |stage: &Stage| {
        stage
            .games
            .iter()
            .any(|game| game.iter().any(|it| it.entrant.is_some()) && game.iter().all(|it| !it.won))
    };
    let last = columns.split_off(columns.len().saturating_sub(MOST_STAGES));
    columns.retain(is_live);
    columns.extend(last);
    standings::bracket(page, part(&columns, MOST_STAGES, turn))
}
