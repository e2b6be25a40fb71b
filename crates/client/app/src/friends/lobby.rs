//! Before the deal: the link, the seats, and the host's choices.

use leptos::prelude::*;
use spades_room::{Lobby, Presence, Request};
use spades_rules::{Seat, Teams};
use spades_ui::{Glyph, Icon, remember_rules};

use super::people::{self, group};
use super::{chat_view, parts::claim_words, session::Session, setup};
use crate::{place::Place, route::Panel, router, table::chatter};

pub(super) fn lobby(session: Session) -> AnyView {
    let title = move || match session.seen(|lobby| lobby.host.filter(|&host| host != lobby.you)) {
        Some(host) => format!("{}’s table", session.name(host)),
        None => "Your table".to_owned(),
    };
    let seats = move || session.lobby.read().as_ref().map(|lobby| seats(session, lobby));
    let foot = move || session.lobby.read().as_ref().map(|lobby| foot(session, lobby));
    let inviting = Memo::new(move |_| session.seen(Lobby::is_host));
    view! {
        <div class="hall">
            <main class="lobby" class:guest=move || !inviting.get()>
                <header>
                    <h1>{title}</h1>
                    {chat_view::button(session, "btn quiet")}
                    <button class="btn quiet" on:click=|_| router::open(Panel::Leave)>"Leave"</button>
                </header>
                <section class="panel lobby-invite" aria-labelledby="invite-title">
                    <h2 id="invite-title">"Invite friends"</h2>
                    {invite(session)}
                </section>
                <section class="panel lobby-seats" aria-labelledby="seats-title">
                    <h2 id="seats-title">"Seats"</h2>
                    {seats}
                </section>
                <section class="panel lobby-game" aria-labelledby="game-title">
                    <h2 id="game-title">"The game"</h2>
                    {setup::choices(session)}
                </section>
                <footer>{foot}</footer>
                {chatter(session.play)}
            </main>
        </div>
    }
    .into_any()
}

pub(super) fn invite(session: Session) -> AnyView {
    (move || {
        Some(crate::invite::invite(Place::Table(session.link.get()?).route(), "The table's link"))
    })
    .into_any()
}

fn seats(session: Session, lobby: &Lobby) -> AnyView {
    let rules = lobby.settings.rules;
    let row = |seat: Seat| match lobby.at(seat) {
        Some(member) => people::row(session, lobby, member),
        None => empty_seat(session, lobby, seat),
    };
    let groups = if rules.options().teams == Teams::Pairs {
        let team = |side| group(people::team_name(side), rules.seats_of(side).map(row).collect());
        rules.sides().map(team).collect()
    } else {
        vec![group("Each for themselves".to_owned(), rules.seats().map(row).collect())]
    };
    view! { <div class="teams">{groups}</div> {people::spectators(session, lobby)} }.into_any()
}

fn empty_seat(session: Session, lobby: &Lobby, seat: Seat) -> AnyView {
    let seated = lobby.me().is_some_and(|me| me.seat.is_some());
    let words = if seated { "Move here" } else { "Sit here" };
    view! {
        <li class="person empty">
            <span class="initial" aria-hidden="true"><Icon glyph=Glyph::Plus /></span>
            <span class="who"><b class="muted">"Open seat"</b><small>"Or a bot will play"</small></span>
            <button class="btn" class:primary=!seated on:click=move |_| session.ask(Request::Sit { seat: Some(seat) })>
                {words}
                <span class="sr-only">{format!(", seat {}", seat.index() + 1)}</span>
            </button>
        </li>
    }
    .into_any()
}

fn foot(session: Session, lobby: &Lobby) -> AnyView {
    let rules = lobby.settings.rules;
    let open = rules.seats().filter(|&seat| lobby.at(seat).is_none()).count();
    if !lobby.is_host() {
        let words = match (lobby.me().and_then(|me| me.seat), lobby.host) {
            (None, _) if open > 0 => "Pick a seat, or stay to watch.".to_owned(),
            (_, Some(host)) => format!("Waiting for {} to start…", session.name(host)),
            (_, None) => "Take a seat to be the host.".to_owned(),
        };
        return view! { <p role="status">{claim_words(lobby).unwrap_or(words)}</p> }.into_any();
    }
    // The deal needs each seated person's number, which their page sends by itself.
    let mut silent = lobby.members.iter().filter(|one| one.seat.is_some() && !one.has_nonce);
    if let Some(absent) = silent.clone().find(|one| one.presence != Presence::Here) {
        let unseat = Request::Arrange { member: absent.id, seat: None };
        return view! {
            <p role="status">{format!("{} has not come back yet.", absent.name.as_str())}</p>
            <button class="btn primary" on:click=move |_| session.ask(unseat.clone())>"Give the seat to a bot"</button>
        }
        .into_any();
    }
    let standing = lobby.members.iter().filter(|member| member.seat.is_none()).count();
    let words = match (open, standing) {
        (0, _) => "Every seat is taken.".to_owned(),
        (_, 1..) => format!("{standing} here with no seat yet."),
        (1, _) => "A bot takes the open seat.".to_owned(),
        _ => format!("Bots take the {open} open seats."),
    };
    let commitment = lobby.commitment.clone();
    let start = move |_| {
        remember_rules(&rules);
        session.ask(Request::Start { commitment: commitment.clone() });
    };
    view! {
        <p role="status">{words}</p>
        <button class="btn primary" disabled=silent.next().is_some() on:click=start>"Start"</button>
    }
    .into_any()
}
