//! The ways on from a hand's summary, and from the end of a match.

use leptos::prelude::*;
use spades_room::{Member, Mode, Presence, Request, Search};
use spades_ui::{lasting, signed};

use super::{chat_view, event, review, session::Session};
use crate::account::credentials;
use crate::table::next_hand_buttons;
use crate::{place::Place, route::Panel, router};

/// `result` is whether the match is over.
pub(super) fn next_step(session: Session, result: bool) -> AnyView {
    let hand = session.play.scene().sheet.len().checked_sub(1).filter(|_| !result);
    let mode = untrack(|| session.seen(|lobby| lobby.mode));
    let (chat, at) = (chat_view::button(session, "btn icon-only"), event::of(session));
    if session.play.scene().view.seat.is_none() {
        return (chat, at.map_or_else(|| watcher(result), |at| event::way_back(at, "btn primary")))
            .into_any();
    }
    let next = move || match (result, mode) {
        (false, _) => next_hand(session),
        (true, _) if let Some(at) = at => {
            (proof(session), event::way_back(at, "btn primary")).into_any()
        }
        (true, None) => (proof(session), rematch(session)).into_any(),
        (true, Some(mode)) => (proof(session), play_again(session, mode)).into_any(),
    };
    view! { <button class="btn" hidden=!review::is_allowed(session) on:click=move |_| review::review(session, hand, None)>"Review"</button> {chat} {next} }
        .into_any()
}

fn watcher(result: bool) -> AnyView {
    view! {
        <button class="btn" on:click=|_| router::open(Panel::Leave)>"Leave"</button>
        <button class="btn primary" on:click=|_| router::open(Panel::People)>
            {if result { "Join the rematch" } else { "Take a seat" }}
        </button>
    }
    .into_any()
}

fn waiting_for(names: Vec<String>) -> AnyView {
    let words = match names.as_slice() {
        [] => "Dealing…".to_owned(),
        [one] => format!("Waiting for {one}…"),
        [most @ .., last] => format!("Waiting for {} and {last}…", most.join(", ")),
    };
    view! { <p class="awaiting" role="status">{words}</p> }.into_any()
}

fn next_hand(session: Session) -> AnyView {
    let wanted = Memo::new(move |_| session.is_awaited());
    let step = move || {
        if wanted.get() {
            return next_hand_buttons(session.play);
        }
        let (scene, awaited) = (session.play.scene(), lasting(&session.awaited).get());
        waiting_for(awaited.into_iter().map(|seat| scene.name(seat).to_owned()).collect())
    };
    let clock = move || {
        session.seconds_left().map(
            |seconds| view! { <p class="aside">{format!("The next deal is in {seconds} s.")}</p> },
        )
    };
    (clock, step).into_any()
}

fn proof(session: Session) -> Option<AnyView> {
    let (class, words) = match session.fairness()? {
        (true, true) => (
            "good",
            "Deals checked: they follow from the sealed key and your browser’s own number.",
        ),
        (true, false) => {
            ("", "The deals follow from the sealed key. Your browser had no part in it.")
        }
        (false, _) => ("bad", "The deals do not match the key that was sealed before play."),
    };
    Some(view! { <p class=format!("aside {class}")>{words}</p> }.into_any())
}

fn rematch(session: Session) -> impl IntoView {
    move || {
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
                true => waiting_for(others.iter().map(name).collect()),
                false => view! { <button class="btn primary" data-first on:click=ask>"Rematch"</button> }.into_any(),
            }}
        })
    }
}

/// With the same partner, if the two queued together.
fn play_again(session: Session, mode: Mode) -> AnyView {
    let party = credentials::load().search.filter(|it| it.mode == mode).and_then(|it| it.party);
    let again = Place::Quick(Search { mode, party, ..Search::default() });
    let rating = move || {
        let (rating, change) = session.seen(|lobby| lobby.me()?.rating)?;
        let change =
            view! { <b class:good={change > 0} class:bad={change < 0}>{signed(change)}</b> };
        Some(
            view! { <span role="status">"Your rating: "<b>{rating.to_string()}</b>" "{change}</span> },
        )
    };
    view! {
        <p class="aside new-rating">{rating}<a class="btn" href=Place::Home.href()>"Lobby"</a></p>
        <button class="btn primary" data-first on:click=move |_| router::redirect(again.route())>"Play again"</button>
    }
    .into_any()
}
