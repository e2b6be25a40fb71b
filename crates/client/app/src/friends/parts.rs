//! What a friends' table draws in the places that the table leaves to its host.

use leptos::prelude::*;
use spades_room::{Door, Lobby, Member, Presence, Search};
use spades_rules::Seat;
use spades_ui::{Glyph, button};

use super::{chat_view, ending, event, session::Session};
use crate::route::Panel;
use crate::table::Parts;
use crate::{banter, place::Place, router};

/// The clock turns red with this many seconds left.
const LAST_SECONDS: u64 = 5;

pub(super) fn parts(session: Session) -> Parts {
    Parts {
        title: event::of(session)
            .map(|at| if at.secret_deals { "Same deals" } else { "Event match" }),
        extras: Callback::new(move |()| extras(session)),
        seat: Callback::new(move |seat| marks(session, seat)),
        next_step: Callback::new(move |result| ending::next_step(session, result)),
    }
}

fn extras(session: Session) -> AnyView {
    banter::start(session.play);
    let seated = Memo::new(move |_| session.my_seat().is_some());
    let people =
        || button("btn quiet tool", Glyph::People, "People", || router::open(Panel::People));
    view! {
        <div class="extras">
            {chat_view::button(session, "btn quiet tool")}
            {event::of(session).map_or_else(people, event::tool)}
        </div>
        {move || (!seated.get()).then(|| watching(session))}
    }
    .into_any()
}

fn watching(session: Session) -> AnyView {
    let words = move || {
        session.seen(|lobby| match lobby.me().and_then(|me| me.next_seat) {
            Some(_) => "You join after this hand.".into(),
            None => claim_words(lobby).unwrap_or_else(|| {
                let is_player = |it: &Member| {
                    it.presence == Presence::Here && it.seat.or(it.next_seat).is_some()
                };
                match lobby.members.iter().any(is_player) {
                    true => "You are watching.".into(),
                    false => "Play waits until a player is here.".into(),
                }
            }),
        })
    };
    let way_on = match session.door.get_value() {
        Door::Quick(search) => {
            let fresh = Place::Quick(Search { new_table: true, ..search });
            view! { <button class="btn" on:click=move |_| router::redirect(fresh.route())>"Start a new table"</button> }.into_any()
        }
        _ if let Some(at) = event::of(session) => event::way_back(at, "btn"),
        _ => view! { <button class="btn" on:click=|_| router::open(Panel::People)>"Take a seat"</button> }.into_any(),
    };
    view! { <p class="watching"><span role="status">{words}</span>{way_on}</p> }.into_any()
}

/// What the viewer's claim to a seat is waiting for, if they have made one.
pub(super) fn claim_words(lobby: &Lobby) -> Option<String> {
    let holder = lobby.at(lobby.me()?.claim?)?;
    let is_alone = lobby.members.iter().filter(|one| one.seat.is_some()).count() == 1;
    Some(match lobby.host.and_then(|host| lobby.member(host)) {
        Some(host) if host.presence == Presence::Here => {
            format!("Waiting for {} to agree…", host.name.as_str())
        }
        _ if is_alone && lobby.host == Some(holder.id) => {
            "The seat is yours in under a minute.".into()
        }
        _ => "Waiting for another player to agree…".into(),
    })
}

/// Over a seat's face: an absence, or the clock.
fn marks(session: Session, seat: Seat) -> AnyView {
    let absence = move || {
        let words = |member: &Member| match member.presence {
            _ if member.stand_in => Some("Bot"),
            Presence::Away => Some("Away"),
            Presence::Dropped => Some("Offline"),
            Presence::Here => None,
        };
        session
            .seen(|lobby| words(lobby.at(seat)?))
            .map(|words| view! { <span class="absence">{words}</span> })
    };
    let clock = move || {
        let seconds = session.seconds_left().filter(|_| session.awaits(seat))?;
        Some(view! { <span class="clock" class:short={seconds <= LAST_SECONDS}>{seconds}</span> })
    };
    (absence, clock).into_any()
}
