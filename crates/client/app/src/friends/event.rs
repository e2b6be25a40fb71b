//! What differs at a table that an event has seated.

use leptos::prelude::*;
use spades_room::{AtEvent, Lobby, Presence};
use spades_ui::{Glyph, Icon};

use super::session::Session;
use crate::porch::porch;
use crate::{place::Place, round};

pub(super) const SETTLED: &str = "The organiser has settled this table, so play has stopped.";

pub(super) fn of(session: Session) -> Option<AtEvent> {
    untrack(|| session.seen(|lobby| lobby.event))
}

pub(super) fn way_back(at: AtEvent, class: &'static str) -> AnyView {
    view! { <a class=class data-first href=Place::Event(at.event).href()>"Back to the event"</a> }
        .into_any()
}

/// Among the table's tools: the round's clock, on the way back to the event.
pub(super) fn tool(at: AtEvent) -> AnyView {
    let feed = round::follow(at.event);
    view! { <a class="btn quiet tool event-tool" aria-label="Event" href=Place::Event(at.event).href()><Icon glyph=Glyph::Trophy />{round::clock(feed)}<span>"Event"</span></a> }.into_any()
}

/// Until everyone has come.
pub(super) fn gathering(session: Session, at: AtEvent) -> AnyView {
    let words = |lobby: &Lobby| {
        let missing =
            lobby.members.iter().filter(|it| it.seat.is_some() && it.presence != Presence::Here);
        match &Vec::from_iter(missing.map(|member| member.name.as_str()))[..] {
            _ if lobby.on_break => SETTLED.to_owned(),
            [] => "Dealing…".into(),
            names => format!("Waiting for {}.", names.join(", ")),
        }
    };
    let body = view! {
        <h1>"Your table"</h1>
        <p class="centred" role="status">{move || session.seen(words)}</p>
        <p class="muted fine">"The deal comes once everyone has tapped Join the table. If someone cannot, go back and use real cards, or ask the organiser for a substitute or a bot."</p>
        <div class="stack">{way_back(at, "btn")}</div>
    };
    porch(body.into_any())
}
