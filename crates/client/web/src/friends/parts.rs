//! What a friends' table draws in the places that the table page leaves to its host.

use leptos::prelude::*;
use spades_room::{Member, Phrase, Presence, Request};
use spades_rules::{Record, Seat};
use spades_table::{Entropy, Notes, Table};
use spades_ui::{Glyph, Icon, download, lasting, notify};

use super::{
    pass::Pass,
    session::{Session, Sheet},
};
use crate::{
    dialogs::{Links, Screen},
    host::{Host, Part},
    table::deal_buttons,
};

/// The clock turns red with this many seconds left.
const LAST_SECONDS: u64 = 5;

pub(super) fn draw(session: Session, part: Part) -> AnyView {
    match part {
        Part::Corner => view! { <button class="btn" on:click=move |_| session.open(Sheet::Invite)>"Invite"</button> }.into_any(),
        Part::Extras => extras(session),
        Part::Seat(seat) => marks(session, seat),
        Part::NextStep if untrack(|| session.stage.shows_result()) => (move || rematch(session)).into_any(),
        Part::NextStep => (move || next_hand(session)).into_any(),
        Part::Menu => menu(session),
    }
}

fn extras(session: Session) -> AnyView {
    let seated = Memo::new(move |_| session.my_seat().is_some());
    view! {
        <div class="extras">
            <Show when=move || seated.get()>
                <button class="btn quiet tool" on:click=move |_| session.open(Sheet::Phrases)><Icon glyph=Glyph::Speech />"Say"</button>
            </Show>
            <button class="btn quiet tool" on:click=move |_| session.open(Sheet::People)><Icon glyph=Glyph::People />"People"</button>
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
            <button class="btn" on:click=move |_| session.open(Sheet::People)>"Take a seat"</button>
        </p>
    }
    .into_any()
}

/// Over a seat's face: an absence, the clock, a phrase.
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
    let said = move || {
        let id = session.seen(|lobby| lobby.at(seat).map(|member| member.id))?;
        let words = lasting(&session.phrases).read().iter().find(|said| said.0 == id)?.1.text();
        Some(view! { <span class="bubble">{words}</span> })
    };
    (absence, clock, said).into_any()
}

fn seconds_left(session: Session) -> Option<u64> {
    let deadline = lasting(&session.deadline).get()?;
    Some(deadline.saturating_sub(lasting(&session.now).get()).div_ceil(1000))
}

pub(super) fn phrases(session: Session) -> AnyView {
    let button = move |phrase: Phrase| {
        let say = move |_| {
            session.ask(Request::Say(phrase));
            session.sheet.set(None);
        };
        view! { <button class="btn" on:click=say>{phrase.text()}</button> }
    };
    view! { <div class="phrases">{Phrase::ALL.map(button)}</div> }.into_any()
}

/// The summary hides the seats, so phrases are shown with it.
fn chatter(session: Session) -> AnyView {
    let line = move |&(id, phrase, _): &(_, Phrase, _)| {
        view! { <span class="bubble">{format!("{}: {}", session.name(id), phrase.text())}</span> }
    };
    view! { <p class="chatter" aria-hidden="true">{move || lasting(&session.phrases).read().iter().map(line).collect_view()}</p> }.into_any()
}

fn say_button(session: Session) -> impl IntoView {
    view! {
        <button class="btn icon-only" aria-label="Say" on:click=move |_| session.open(Sheet::Phrases)>
            <Icon glyph=Glyph::Speech />
        </button>
    }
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
        let scene = session.stage.scene();
        waiting_for(
            lasting(&session.awaited)
                .read()
                .iter()
                .map(|&seat| scene.name(seat).to_owned())
                .collect(),
        )
    };
    let step = move || match wanted.get() {
        true => deal_buttons(session.stage, false),
        false => view! { <p class="awaiting" role="status">{others}</p> }.into_any(),
    };
    let clock = move || {
        seconds_left(session).map(
            |seconds| view! { <p class="aside">{format!("The next deal is in {seconds} s.")}</p> },
        )
    };
    (chatter(session), clock, step).into_any()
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
            session.ask(Request::Rematch { match_id: session.stage.scene().match_id.clone() })
        };
        let asked = keen
            .first()
            .filter(|_| !me.wants_rematch)
            .map(|one| format!("{} would like a rematch.", name(one)));
        Some(view! {
            {asked.map(|words| view! { <p class="aside" role="status">{words}</p> })}
            {say_button(session)}
            {match me.wants_rematch {
                true => view! { <p class="awaiting" role="status">{waiting_for(others.iter().map(name).collect())}</p> }.into_any(),
                false => view! { <button class="btn primary" data-first on:click=ask>"Rematch"</button> }.into_any(),
            }}
        })
    };
    let proof = proof.map(|(class, words)| view! { <p class=format!("aside {class}")>{words}</p> });
    (chatter(session), proof, step).into_any()
}

fn menu(session: Session) -> AnyView {
    let export = move |_| match session.record() {
        Some(record) => download("spades-match.json", "application/json", &record),
        None => notify("No hand has been finished yet."),
    };
    view! {
        <div class="menu">
            <button class="item" on:click=move |_| session.open(Sheet::People)><Icon glyph=Glyph::People />"People"</button>
            <button class="item" on:click=move |_| session.open(Sheet::Invite)><Icon glyph=Glyph::Link />"Invite"</button>
            <Links />
            <button class="item" on:click=export><Icon glyph=Glyph::Download />"Export match"</button>
            <button class="item" on:click=move |_| session.stage.open(Screen::FairDeal)><Icon glyph=Glyph::Check />"Fair deal"</button>
            <a class="item" href="./"><Icon glyph=Glyph::Left />"Solo table"</a>
        </div>
    }
    .into_any()
}

/// Adds a finished match to this browser's history, once.
pub(super) fn file(text: String, seat: Seat) {
    let Ok(record) = Record::read(text.as_bytes()) else { return };
    let id = Notes::of(&record).map(|notes| notes.id);
    let Ok(table) = Table::open(record, &[], &Entropy { key: [0; 32], id: 0, seed: 0 }) else {
        return;
    };
    if Pass::load().filed != id {
        spades_archive::file(&table.snapshot(Some(seat)), text);
        Pass::update(|pass| pass.filed = id);
    }
}
