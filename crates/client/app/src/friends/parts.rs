//! What a friends' table draws in the places that the table leaves to its host.

use leptos::prelude::*;
use spades_room::{Member, Presence, Request};
use spades_rules::Seat;
use spades_storage::{Entry, Opened, keys::OPENED};
use spades_ui::{Glyph, button, lasting, warn};

use super::{chat_view, session::Session};
use crate::play::Host;
use crate::route::{Panel, Route, Source};
use crate::table::{Parts, next_hand_buttons};
use crate::{banter, router};

/// The clock turns red with this many seconds left.
const LAST_SECONDS: u64 = 5;

pub(super) fn parts(session: Session) -> Parts {
    let next_step = move |result: bool| {
        let hand = session.play.scene().sheet.len().checked_sub(1).filter(|_| !result);
        let next = move || if result { rematch(session) } else { next_hand(session) };
        let chat = chat_view::button(session, "btn icon-only");
        if session.play.scene().view.seat.is_none() {
            return chat;
        }
        view! { <button class="btn" on:click=move |_| review(session, hand, None)>"Review"</button> {chat} {next} }.into_any()
    };
    Parts {
        title: None,
        extras: Callback::new(move |()| extras(session)),
        seat: Callback::new(move |seat| marks(session, seat)),
        next_step: Callback::new(next_step),
    }
}

/// The review gets a tab of its own, so that the seat is not left.
pub(super) fn review(session: Session, hand: Option<usize>, panel: Option<Panel>) {
    let (scene, Some(record)) = (session.play.scene(), session.record()) else { return };
    if !OPENED.save(&Opened { entry: Entry::now(scene.match_id.clone(), scene.bottom(), record) }) {
        return warn("The review cannot open, because this browser's storage is full or blocked.");
    }
    let mut address =
        router::address().to(Route::review(Source::Table(scene.match_id.clone()), hand));
    address.panel = panel.map(|panel| (panel, String::new()));
    _ = window().open_with_url_and_target(&address.href(), "_blank");
}

fn extras(session: Session) -> AnyView {
    banter::start(session.play);
    let seated = Memo::new(move |_| session.my_seat().is_some());
    view! {
        <div class="extras">
            {chat_view::button(session, "btn quiet tool")}
            {button("btn quiet tool", Glyph::People, "People", || router::open(Panel::People))}
        </div>
        {move || (!seated.get()).then(|| watching(session))}
    }
    .into_any()
}

fn watching(session: Session) -> AnyView {
    let words = move || match session.seen(|lobby| lobby.me().map(|me| (me.claim, me.next_seat))) {
        Some((Some(_), _)) => "Waiting for the host to agree…",
        Some((_, Some(_))) => "You join after this hand.",
        _ => "You are watching.",
    };
    view! {
        <p class="watching">
            <span role="status">{words}</span>
            <button class="btn" on:click=|_| router::open(Panel::People)>"Take a seat"</button>
        </p>
    }
    .into_any()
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
        let seconds = seconds_left(session).filter(|_| session.awaits(seat))?;
        Some(view! { <span class="clock" class:short={seconds <= LAST_SECONDS}>{seconds}</span> })
    };
    (absence, clock).into_any()
}

fn seconds_left(session: Session) -> Option<u64> {
    let deadline = lasting(&session.deadline).get()?;
    Some(deadline.saturating_sub(lasting(&session.now).get()).div_ceil(1000))
}

fn waiting_for(names: Vec<String>) -> String {
    match names.as_slice() {
        [] => "Dealing…".to_owned(),
        [one] => format!("Waiting for {one}…"),
        [most @ .., last] => format!("Waiting for {} and {last}…", most.join(", ")),
    }
}

fn next_hand(session: Session) -> AnyView {
    let wanted = Memo::new(move |_| session.is_awaited());
    let others = move || {
        let scene = session.play.scene();
        waiting_for(
            lasting(&session.awaited)
                .read()
                .iter()
                .map(|&seat| scene.name(seat).to_owned())
                .collect(),
        )
    };
    let step = move || match wanted.get() {
        true => next_hand_buttons(session.play),
        false => view! { <p class="awaiting" role="status">{others}</p> }.into_any(),
    };
    let clock = move || {
        seconds_left(session).map(
            |seconds| view! { <p class="aside">{format!("The next deal is in {seconds} s.")}</p> },
        )
    };
    (clock, step).into_any()
}

fn rematch(session: Session) -> AnyView {
    let proof = match session.fairness() {
        Some((true, true)) => Some((
            "good",
            "Deals checked: they follow from the sealed key and your browser’s own number.",
        )),
        Some((true, false)) => {
            Some(("", "The deals follow from the sealed key. Your browser had no part in it."))
        }
        Some((false, _)) => {
            Some(("bad", "The deals do not match the key that was sealed before play."))
        }
        None => None,
    };
    let step = move || {
        let lobby = lasting(&session.lobby).read();
        let lobby = lobby.as_ref()?;
        let me = lobby.me().filter(|me| me.seat.is_some())?;
        let voters =
            lobby.members.iter().filter(|one| one.seat.is_some() && one.presence != Presence::Away);
        let (keen, others): (Vec<_>, Vec<_>) = voters.partition(|one| one.wants_rematch);
        let name = |member: &&Member| member.name.as_str().to_owned();
        let ask = move |_| {
            session.ask(Request::Rematch { match_id: session.play.scene().match_id.clone() })
        };
        let asked = keen
            .first()
            .filter(|_| !me.wants_rematch)
            .map(|one| format!("{} would like a rematch.", name(one)));
        Some(view! {
            {asked.map(|words| view! { <p class="aside" role="status">{words}</p> })}
            {match me.wants_rematch {
                true => view! { <p class="awaiting" role="status">{waiting_for(others.iter().map(name).collect())}</p> }.into_any(),
                false => view! { <button class="btn primary" data-first on:click=ask>"Rematch"</button> }.into_any(),
            }}
        })
    };
    let proof = proof.map(|(class, words)| view! { <p class=format!("aside {class}")>{words}</p> });
    (proof, step).into_any()
}
