//! In one of Quick play's queues.

use leptos::prelude::*;
use spades_room::{Door, Request, Search, Status, Waiting};
use spades_ui::count;

use super::session::Session;
use crate::{invite, place::Place, porch::porch, router};

pub(super) fn searching(session: Session) -> AnyView {
    let Door::Quick(search) = session.door.get_value() else { return ().into_any() };
    let is_alone = Memo::new(move |_| {
        session.waiting.read().as_ref().is_some_and(|(it, _)| it.waited_ms.is_none())
    });
    let body =
        move || if is_alone.get() { for_partner(search) } else { for_table(session, search) };
    let cancel = |_| router::back_to(Place::Home.route());
    let lost = move || (*session.status.read() != Status::Live).then_some("Reconnecting…");
    let body = view! {
        {body}
        <p class="bad problem" role="status">{lost}</p>
        <div class="stack"><button class="btn" on:click=cancel>"Cancel"</button></div>
    };
    porch(body.into_any())
}

fn for_partner(search: Search) -> AnyView {
    view! {
        <h1>"Invite your partner"</h1>
        <p class="muted">{search.mode.name()}". The search starts when they open this link."</p>
        {invite::invite(Place::Quick(search).route(), "Your partner's link")}
        <p class="muted fine centred">"After a match together, they need only press Play again."</p>
    }
    .into_any()
}

fn for_table(session: Session, search: Search) -> AnyView {
    let waited = Memo::new(move |_| {
        let (waiting, heard) = session.waiting.get()?;
        Some(waiting.waited_ms? + session.now.get().saturating_sub(heard))
    });
    let clock = move || match waited.get().map(|ms| ms / 1000) {
        Some(seconds) => format!("{}:{:02}", seconds / 60, seconds % 60),
        None => "Dealing…".into(),
    };
    let with = move || Some(format!(", with {}", session.waiting.get()?.0.partner?.as_str()));
    let others = move || {
        Some(match session.waiting.get()?.0.others {
            0 if search.mode.rated => "Nobody else is waiting for this game just now.".into(),
            0 => "Nobody else is waiting, so bots will fill the seats.".into(),
            others => format!("{} waiting for this game.", count(others, "other")),
        })
    };
    let offered = Memo::new(move |_| waited.get() >= Some(Waiting::BOTS_AFTER_MS));
    view! {
        <h1>"Looking for players"</h1>
        <p class="muted">{search.mode.name()}{with}</p>
        <p class="waited" role="timer"><span class="spinner"></span>{clock}</p>
        <p class="muted centred" role="status">{others}</p>
        <div class="stack offer" aria-live="polite">
            <Show when=move || offered.get()>
                <p class="fine centred">"Bots can fill the seats. The match moves your rating, but only play against people counts for the leaderboard."</p>
                <button class="btn primary" on:click=move |_| session.ask(Request::TakeBots)>"Play with bots"</button>
            </Show>
        </div>
    }
    .into_any()
}
