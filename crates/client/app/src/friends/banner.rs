//! What cannot wait: a lost connection, a missing player, someone asking for a seat, a pause.

use std::time::Duration;

use leptos::prelude::*;
use spades_room::{Dismissal, Lobby, MemberId, Presence, Request, Status};
use spades_rules::Action;
use spades_ui::{Timer, lasting};

use super::people::{claimable, needs_stand_in};
use super::{event, joining::NO_SOCKET, session::Session};

/// A tap that is answered sooner than this is not worth a word.
const SLOW_TAP: Duration = Duration::from_millis(700);
/// How long a table with no clock waits for someone before its host is offered one.
const IDLE: Duration = Duration::from_secs(60);
const OFFERED_CLOCK: u16 = 30;

pub(super) fn banners(session: Session) -> AnyView {
    let (slow, timer) = (RwSignal::new(false), Timer::default());
    Effect::new(move || {
        slow.set(false);
        match session.play.pending() {
            Some(_) => timer.start(SLOW_TAP, move || slow.set(true)),
            None => timer.stop(),
        }
    });
    // Those for whom the viewer has chosen to wait, until they are back.
    let waited_for = RwSignal::new(Vec::<MemberId>::new());
    Effect::new(move || {
        let is_missing = |&id: &MemberId| {
            session.seen(|lobby| needs_stand_in(lobby, lobby.member(id)?)).is_some()
        };
        session.lobby.track();
        waited_for.write().retain(is_missing);
    });
    let (is_idle, has_answered) = (watch_idling(session), RwSignal::new(false));
    let shown = move || {
        let tap = session.play.pending().map(|action| describe(session, action));
        match (session.status.get(), tap) {
            (Status::Stalled, _) => {
                Some(trouble(format!("{} Nothing played is lost.", Dismissal::Stalled)))
            }
            (Status::Connecting, _) if session.is_shut_out() => Some(trouble(NO_SOCKET.into())),
            (Status::Connecting, Some(tap)) => {
                Some(trouble(format!("Reconnecting… Your {tap} is waiting to be sent.")))
            }
            (Status::Connecting, None) => Some(trouble("Reconnecting…".to_owned())),
            (_, Some(tap)) if slow.get() => Some(trouble(format!("Sending your {tap}…"))),
            _ => session.seen(|lobby| {
                claim(session, lobby)
                    .or_else(|| namesake(session, lobby, has_answered))
                    .or_else(|| pause(session, lobby))
                    .or_else(|| absence(session, lobby, waited_for))
                    .or_else(|| idling(session, lobby, is_idle))
            }),
        }
    };
    view! { <aside class="banners" aria-label="Table news" aria-live="polite">{shown}</aside> }
        .into_any()
}

fn describe(session: Session, action: Action) -> String {
    match action {
        Action::Play(card) | Action::Pass(card) => {
            session.play.scene().view.rules.face(card).name()
        }
        Action::Bid(_) | Action::Announce { .. } => "bid".to_owned(),
        _ => "choice".to_owned(),
    }
}

fn trouble(words: String) -> AnyView {
    view! { <p class="news trouble"><span class="spinner"></span>{words}</p> }.into_any()
}

fn claim(session: Session, lobby: &Lobby) -> Option<AnyView> {
    let mut claims = lobby.members.iter().filter_map(|one| Some((one, lobby.at(one.claim?)?)));
    let (claimant, holder) = claims.next().filter(|_| lobby.is_host())?;
    let (asker, owner) = (claimant.name.as_str(), holder.name.as_str());
    let words = format!(
        "“{asker}” says they are {owner}, on another device. Give them {owner}’s seat and cards?"
    );
    let claimant = claimant.id;
    let answer = move |agree| session.ask(Request::Answer { claimant, agree });
    Some(question(words, ["No", "Give the seat"], Callback::new(answer)))
}

fn namesake(session: Session, lobby: &Lobby, has_answered: RwSignal<bool>) -> Option<AnyView> {
    let me = lobby.me().filter(|me| me.claim.or(me.next_seat).is_none() && !has_answered.get())?;
    let holder = lobby.at(me.namesake?)?;
    let seat = claimable(lobby, holder)?;
    let words =
        format!("{} has a seat here. Is that you, on another device?", holder.name.as_str());
    let answer = move |is_me| {
        has_answered.set(true);
        if is_me {
            session.ask(Request::Claim { seat });
        }
    };
    Some(question(words, ["No", "Yes, it’s me"], Callback::new(answer)))
}

fn pause(session: Session, lobby: &Lobby) -> Option<AnyView> {
    if let Some(at) = lobby.event.filter(|_| lobby.on_break) {
        return Some(view! { <p class="news"><span class="words">{event::SETTLED}</span>{event::way_back(at, "btn")}</p> }.into_any());
    }
    let resume = move |_| session.ask(Request::Pause(false));
    let view = view! {
        <p class="news">
            <span class="words">{if lobby.is_host() { "The match is paused." } else { "The host has paused the match." }}</span>
            <button class="btn" hidden=!lobby.is_host() on:click=resume>"Resume"</button>
        </p>
    };
    lobby.on_break.then(|| view.into_any())
}

/// Whether the table has been waiting long for the same decision.
fn watch_idling(session: Session) -> RwSignal<bool> {
    let (is_idle, timer) = (RwSignal::new(false), Timer::default());
    let wait = Memo::new(move |_| {
        let decision = session.play.is_set().then(|| session.play.scene().decision);
        (decision, session.seen(|lobby| lobby.on_break))
    });
    Effect::new(move || {
        wait.track();
        is_idle.maybe_update(std::mem::take);
        timer.start(IDLE, move || is_idle.set(true));
    });
    is_idle
}

fn idling(session: Session, lobby: &Lobby, is_idle: RwSignal<bool>) -> Option<AnyView> {
    (lobby.is_host() && lobby.settings.clock.is_none() && lasting(&is_idle).get()).then_some(())?;
    let mut others =
        lobby.members.iter().filter(|it| it.id != lobby.you && it.presence == Presence::Here);
    let idle = others.find(|it| it.seat.is_some_and(|seat| session.awaits(seat)))?;
    let words = format!(
        "Still waiting for {}. A {OFFERED_CLOCK} s turn clock would move things on.",
        idle.name.as_str()
    );
    let answer = move |agree| match agree {
        true => session.ask(Request::Clock(Some(OFFERED_CLOCK))),
        false => is_idle.set(false),
    };
    Some(question(words, ["Wait", "Set the clock"], Callback::new(answer)))
}

fn absence(
    session: Session,
    lobby: &Lobby,
    waited_for: RwSignal<Vec<MemberId>>,
) -> Option<AnyView> {
    let mut missing = lobby.members.iter().filter(|one| !waited_for.read().contains(&one.id));
    let (member, seat) = missing.find_map(|one| Some((one, needs_stand_in(lobby, one)?)))?;
    if !session.play.is_set() || session.play.shows_result() {
        return None;
    }
    let words =
        format!("{} is away. A bot can mind the seat until they are back.", member.name.as_str());
    let id = member.id;
    let answer = move |agree| match agree {
        true => session.ask(Request::StandIn { seat }),
        false => waited_for.write().push(id),
    };
    Some(question(words, ["Wait", "Let a bot stand in"], Callback::new(answer)))
}

fn question(words: String, [no, yes]: [&'static str; 2], answer: Callback<bool>) -> AnyView {
    view! {
        <div class="news">
            <p>{words}</p>
            <div class="actions">
                <button class="btn" on:click=move |_| answer.run(false)>{no}</button>
                <button class="btn primary" on:click=move |_| answer.run(true)>{yes}</button>
            </div>
        </div>
    }
    .into_any()
}
