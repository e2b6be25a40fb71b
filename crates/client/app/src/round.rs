//! An event's round as one of its people meets it, on any screen: their table, the clock and the chime.

use std::time::Duration;

use leptos::prelude::*;
use spades_events::ask::Subject;
use spades_events::page::{EventPage, Table, Viewer};
use spades_events::{Format, PersonId};
use spades_room::Token;
use spades_ui::{dismiss, offer};

use crate::feed::Feed;
use crate::play::sound::{self, Sound};
use crate::{place::Place, router};

/// A match in play needs little news of the other tables.
const DURING_PLAY: Duration = Duration::from_secs(3);

pub(crate) type EventFeed = Feed<EventPage>;

/// Someone who waits for the organiser's consent is shown their table meanwhile.
pub(crate) fn person(viewer: Viewer) -> Option<PersonId> {
    viewer.person.or(viewer.claim.map(|claim| claim.person))
}

/// The viewer's table that is still to finish.
pub(crate) fn own_table(feed: EventFeed) -> Option<Table> {
    feed.seen(|page| {
        page.table_of(person(feed.viewer.get())?).filter(|table| table.is_open).cloned()
    })
}

/// `With Bo`, if they have a partner, and `Against Cy & Di`.
pub(crate) fn company(
    page: &EventPage,
    table: &Table,
    me: PersonId,
) -> Vec<(&'static str, String)> {
    let (own, sides) = (page.side_of(table, me), page.side_names(table));
    let seats = table
        .seats
        .iter()
        .enumerate()
        .filter(|it| Some(it.0 % sides.len()) == own && *it.1 != Some(me));
    let partner = Some(("With", page.names(seats.map(|it| *it.1)))).filter(|it| !it.1.is_empty());
    let others = sides.iter().enumerate().filter(|it| Some(it.0) != own).map(|it| it.1.clone());
    partner.into_iter().chain([("Against", Vec::from_iter(others).join(", "))]).collect()
}

/// Chimes when the viewer is given a table, and runs `then` with it.
pub(crate) fn on_new_table(feed: EventFeed, then: impl Fn(&Table) + 'static) {
    let table = Memo::new(move |_| {
        feed.page.read().is_some().then(|| own_table(feed).map(|table| table.id))
    });
    let call = move |_: &_, before: Option<&Option<_>>, _| {
        if let Some(table) = own_table(feed).filter(|_| before.is_some_and(Option::is_some)) {
            sound::play(Sound::GoodMoment);
            then(&table);
        }
    };
    Effect::watch(move || table.get(), call, false);
}

/// For a table or a pad: it follows the event, and calls the viewer to their next table.
pub(crate) fn follow(event: Token) -> EventFeed {
    let feed = EventFeed::start(Subject::Event(event), DURING_PLAY);
    on_new_table(feed, move |table| {
        let words =
            format!("Round {} has started. You are at table {}.", table.round, table.number);
        offer(words, "Go", move || router::go(Place::Event(event).route()));
    });
    on_cleanup(|| dismiss("Round "));
    feed
}

/// Until the latest round's time is up, if it has a clock and is being played.
pub(crate) fn seconds_left(feed: EventFeed) -> Option<u64> {
    let ends_at = feed.seen(|page| {
        let round = page.rounds.last().filter(|_| page.setup.format != Format::SameDeals)?;
        round.ends_at.filter(|_| round.tables.iter().any(|table| table.is_open))
    })?;
    Some(ends_at.saturating_sub(feed.now.get()).div_ceil(1000))
}

pub(crate) fn clock(feed: EventFeed) -> AnyView {
    let left = Memo::new(move |_| seconds_left(feed));
    let words = move || match left.get()? {
        0 => Some("Last hand".into()),
        seconds => Some(format!("{}:{:02}", seconds / 60, seconds % 60)),
    };
    view! {
        <span class="round-clock" class:short=move || left.get().is_some_and(|it| it < 60) role="timer" aria-label="Time left in the round" hidden=move || left.get().is_none()>{words}</span>
    }
    .into_any()
}
