//! Before a table: giving a name, or learning why there is no way in.

use leptos::{ev::SubmitEvent, prelude::*};
use spades_room::{Dismissal, Door, Search, Status};

use super::session::Session;
use crate::account::{self, Naming, Server, credentials};
use crate::porch::{played_before, porch, solo_link, waiting, without_server};
use crate::{place::Place, router};

pub(super) const NO_SOCKET: &str = "The server answers, but the live connection to it does not open. \
    The likely cause is a proxy or a network that does not pass WebSockets (the Upgrade header). Still trying…";

pub(super) fn joining(session: Session) -> AnyView {
    let needs_cookie =
        move || account::drops_cookies() && matches!(session.door.get_value(), Door::Quick(_));
    let body = move || {
        match (session.status.get(), Server::get()) {
        (Status::Dismissed(Dismissal::NameNeeded), _)
            if session.has_named.get() || needs_cookie() =>
        {
            no_cookies()
        }
        (Status::Dismissed(Dismissal::NameNeeded), _) => name_form(session),
        (Status::Dismissed(why), _) if let Some(at) = super::event::of(session).filter(|_| why != Dismissal::Outdated) => {
            view! { <h1>"No longer at the table"</h1><p role="alert">{why.to_string()}</p><div class="stack">{super::event::way_back(at, "btn primary")}</div> }.into_any()
        }
        (Status::Dismissed(why), _) => turned_away(&why, untrack(|| way_back(session, &why))),
        (Status::Stalled, server) if server.is_open() => waiting(Dismissal::Stalled.to_string()),
        (_, Server::Unreachable) => waiting("The server does not answer. Still trying…".into()),
        (_, server) => without_server(&server).unwrap_or_else(|| {
            waiting(if session.is_shut_out() { NO_SOCKET } else { "Connecting…" }.into())
        }),
    }
    };
    porch(body.into_any())
}

fn name_form(session: Session) -> AnyView {
    let naming = untrack(Naming::new);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        naming.then(move || session.enter_as(credentials::load().name));
    };
    let (title, lead, go) = match session.door.get_value() {
        Door::Join(_) => {
            ("You are invited", "A table of Spades is waiting for you.".into(), "Join the table")
        }
        Door::Create(_) => {
            ("Play with friends", "Make a table and send its link.".into(), "Make a table")
        }
        Door::Quick(Search { mode, party: None, .. }) => {
            ("Quick play", format!("{}.", mode.name()), "Play now")
        }
        Door::Quick(Search { mode, .. }) => {
            let lead = format!("A friend would like you as their partner in {}.", mode.name());
            ("You are invited", lead, "Join your partner")
        }
    };
    view! {
        <h1>{title}</h1>
        <p class="muted">{lead}<span hidden=|| account::me().is_some()>" No e-mail or password is needed."</span></p>
        <form class="stack" on:submit=submit>{naming.fields(|| ().into_any())}<button class="btn primary">{go}</button></form>
        {played_before(Callback::new(move |()| session.enter_as(None)))}
    }
    .into_any()
}

fn no_cookies() -> AnyView {
    view! {
        <h1>"Cookies are blocked"</h1>
        <p role="alert">{account::NO_COOKIES}</p>
        <div class="stack">
            <button class="btn primary" on:click=|_| _ = window().location().reload()>"Try again"</button>
            {solo_link()}
        </div>
    }
    .into_any()
}

/// The table that has been left, if it is still there to go back to.
fn way_back(session: Session, why: &Dismissal) -> Option<Place> {
    let is_there = session.seen(|lobby| lobby.mode.is_none() && lobby.members.len() > 1);
    session.link.get().filter(|_| *why == Dismissal::Left && is_there).map(Place::Table)
}

pub(crate) fn broken_link() -> AnyView {
    porch(turned_away(&Dismissal::NoSuchTable, None))
}

fn turned_away(why: &Dismissal, back: Option<Place>) -> AnyView {
    use Dismissal::*;
    let (title, again) = match why {
        Outdated => ("A new version is here", Some("Reload")),
        Left => ("See you next time", None),
        Moved => ("Playing elsewhere", None),
        TooManyTabs | SearchMoved => ("Playing elsewhere", Some("Play here")),
        NoSuchTable | Closed => ("No table here", None),
        Removed | Forfeited | Replaced => ("No longer at the table", None),
        NoPublicPlay | Banned | KeptApart | NotListed | NoWatching | NoPartners | PartyFull
        | SecretDeals => ("You cannot join this", None),
        _ => ("No way in just now", Some("Try again")),
    };
    let onward = move || {
        match Server::get().is_public() {
        true => view! { <a class="btn" class:primary=again.is_none() href=Place::Home.href() on:click=|_| router::restart_screen()>"Back to the lobby"</a> }.into_any(),
        false => view! { <a class="btn" class:primary=again.is_none() href=Place::NewTable.href()>"Make a new table"</a> }.into_any(),
    }
    };
    view! {
        <h1>{title}</h1>
        <p role="alert">{why.to_string()}</p>
        <div class="stack">
            {again.map(|words| view! { <button class="btn primary" on:click=|_| _ = window().location().reload()>{words}</button> })}
            {onward}
            {back.map(|table| view! { <a class="btn" href=table.href()>"Back to the table"</a> })}
            {solo_link()}
        </div>
    }
    .into_any()
}
