//! Who is here, and what can be done about each.

use leptos::prelude::*;
use spades_room::{Lobby, Member, MemberId, Presence, Request};
use spades_rules::{Seat, Side, Teams};
use spades_ui::{Glyph, Switch, button, level_name};

use super::{session::Session, setup};
use crate::table::{bots_portrait, framed, persons_portrait};
use crate::{account::manners, route::Panel, router, settings};

/// How an address names a person.
pub(super) fn number(id: MemberId) -> String {
    serde_json::to_string(&id).expect("an id is a number")
}

pub(super) fn team_name(side: Side) -> String {
    format!("Team {}", side.index() + 1)
}

pub(super) fn group(title: String, rows: Vec<AnyView>) -> AnyView {
    view! {
        <div class="team" role="group" aria-label=title.clone()>
            <h3 class="eyebrow">{title.clone()}</h3>
            <ul class="people">{rows}</ul>
        </div>
    }
    .into_any()
}

/// The dialog of a match in progress.
pub(super) fn everyone(session: Session) -> AnyView {
    let list = move || {
        let lobby = session.lobby.read();
        let lobby = lobby.as_ref()?;
        let seat = |seat| {
            lobby.at(seat).map_or_else(|| bot(session, lobby, seat), |one| row(session, lobby, one))
        };
        let players = group("Playing".to_owned(), lobby.settings.rules.seats().map(seat).collect());
        Some((players, spectators(session, lobby)))
    };
    let leave = match super::event::of(session) {
        Some(at) => super::event::way_back(at, "btn"),
        None => view! { <button class="btn danger" on:click=|_| router::open(Panel::Leave)>"Leave"</button> }.into_any(),
    };
    view! {
        {list}
        <Show when=move || session.seen(Lobby::is_host)>{setup::pause(session)}{setup::clock(session)}{setup::hosts_switches(session)}</Show>
        <footer class="actions">
            {leave}
            {untrack(|| session.can_invite()).then(|| button("btn", Glyph::Link, "Invite", || router::open(Panel::Invite)))}
        </footer>
    }
    .into_any()
}

pub(super) fn spectators(session: Session, lobby: &Lobby) -> Option<AnyView> {
    let standing = lobby.members.iter().filter(|member| member.seat.is_none());
    let rows: Vec<_> = standing.map(|member| row(session, lobby, member)).collect();
    let title = if lobby.started { "Watching" } else { "No seat yet" };
    (!rows.is_empty()).then(|| group(title.to_owned(), rows))
}

pub(super) fn row(session: Session, lobby: &Lobby, member: &Member) -> AnyView {
    let (id, name) = (member.id, member.name.as_str().to_owned());
    let is_me = id == lobby.you;
    let rating = member.rating.map(|(rating, _)| rating.to_string());
    let notes = [
        is_me.then_some("You"),
        rating.as_deref(),
        (lobby.host == Some(id)).then_some("Host"),
        session.chat.mutes(id).then_some("Muted"),
        match member.presence {
            _ if member.stand_in => Some("A bot is standing in"),
            Presence::Away => Some("Away"),
            Presence::Dropped => Some("Reconnecting"),
            Presence::Here => member.next_seat.map(|_| "Joins next hand"),
        },
    ];
    let note = notes.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let more =
        button("btn quiet icon-only", Glyph::More, &format!("Options for {name}"), move || {
            router::open_item(Panel::Person, number(id))
        });
    view! {
        <li class="person" class:me=is_me class:absent=member.presence != Presence::Here>
            {face(&name, member.portrait)}
            <span class="who"><b>{name.clone()}</b><small>{note}</small></span>
            {claim_button(session, lobby, member)}
            {more}
        </li>
    }
    .into_any()
}

/// A person's portrait, or their initial.
pub(crate) fn face(name: &str, portrait: Option<u8>) -> AnyView {
    let face = match portrait.and_then(persons_portrait) {
        Some(picture) => framed(&picture, None),
        None => name.chars().next().map(String::from).into_any(),
    };
    view! { <span class="initial" aria-hidden="true">{face}</span> }.into_any()
}

/// The holder's seat, if the viewer may be that player on another device.
pub(super) fn claimable(lobby: &Lobby, holder: &Member) -> Option<Seat> {
    let me = lobby.me().filter(|me| me.seat.is_none() && !me.stranger && lobby.event.is_none())?;
    let is_likely = match lobby.started {
        true => lobby.host == Some(holder.id),
        false => me.namesake == holder.seat,
    };
    holder.seat.filter(|_| is_likely || holder.presence != Presence::Here)
}

fn claim_button(session: Session, lobby: &Lobby, holder: &Member) -> Option<AnyView> {
    let (me, seat) = (lobby.me()?, claimable(lobby, holder)?);
    Some(if me.claim == Some(seat) {
        request_button(session, "Stop asking", Request::Sit { seat: None })
    } else {
        request_button(session, "That’s me", Request::Claim { seat })
    })
}

fn bot(session: Session, lobby: &Lobby, seat: Seat) -> AnyView {
    let scene = session.play.scene();
    let promised = lobby.members.iter().any(|member| member.next_seat == Some(seat));
    let me =
        lobby.me().filter(|me| me.seat.is_none() && lobby.mode.is_none() && lobby.event.is_none());
    let sit =
        if scene.view.outcome.is_some() { "Sit here next match" } else { "Sit here next hand" };
    let button = me.and_then(|me| match me.next_seat {
        Some(mine) if mine == seat => {
            Some(request_button(session, "Just watch", Request::Sit { seat: None }))
        }
        _ if promised => None,
        _ => Some(request_button(session, sit, Request::Sit { seat: Some(seat) })),
    });
    view! {
        <li class="person bot">
            <span class="initial" aria-hidden="true">{framed(&bots_portrait(scene.name(seat), seat.index()), None)}</span>
            <span class="who"><b>{scene.name(seat).to_owned()}</b><small>{level_name(lobby.settings.bots)} " bot"</small></span>
            {button}
        </li>
    }
    .into_any()
}

fn request_button(session: Session, words: &'static str, request: Request) -> AnyView {
    view! { <button class="btn" on:click=move |_| session.ask(request.clone())>{words}</button> }
        .into_any()
}

/// What the viewer may do about a person, in words and as a request.
fn options(lobby: &Lobby, member: &Member) -> Vec<(String, Request)> {
    let (id, rules) = (member.id, lobby.settings.rules);
    let mut options = Vec::new();
    if lobby.is_host() && !lobby.started {
        for seat in rules.seats().filter(|&seat| member.seat != Some(seat)) {
            let partner =
                rules.partner(seat).and_then(|seat| lobby.at(seat)).filter(|one| one.id != id);
            let place = match (lobby.at(seat), partner) {
                (Some(other), _) => format!("Swap with {}", other.name.as_str()),
                (None, Some(partner)) => format!("Partner {}", partner.name.as_str()),
                (None, None) if rules.options().teams == Teams::Pairs => {
                    format!("Move to {}", team_name(rules.side_of(seat)))
                }
                (None, None) => format!("Move to seat {}", seat.index() + 1),
            };
            if options.iter().all(|(words, _)| *words != place) {
                options.push((place, Request::Arrange { member: id, seat: Some(seat) }));
            }
        }
    }
    if !lobby.started && member.seat.is_some() && id == lobby.you {
        options.push(("Just watch".to_owned(), Request::Sit { seat: None }));
    } else if !lobby.started && member.seat.is_some() && lobby.is_host() {
        options.push(("Open this seat".to_owned(), Request::Arrange { member: id, seat: None }));
    }
    if let Some(seat) = needs_stand_in(lobby, member) {
        options.push(("Let a bot stand in".to_owned(), Request::StandIn { seat }));
    }
    let may_remove = member.stranger || lobby.me().is_some_and(|me| !me.stranger);
    if lobby.is_host() && id != lobby.you && may_remove {
        options.push(("Remove from the table".to_owned(), Request::Remove { member: id }));
    }
    options
}

/// The member's seat, if the viewer may let a bot mind it.
pub(super) fn needs_stand_in(lobby: &Lobby, member: &Member) -> Option<Seat> {
    lobby.me().filter(|_| lobby.mode.is_none())?.seat?;
    member.seat.filter(|_| lobby.started && member.presence == Presence::Away && !member.stand_in)
}

pub(super) fn person(session: Session, id: MemberId) -> AnyView {
    let button = move |(words, request): (String, Request)| {
        let removes = matches!(request, Request::Remove { .. });
        let choose = move |_| {
            session.ask(request.clone());
            router::close();
        };
        view! {
            <button class="btn" class:danger=removes on:click=choose>{words}</button>
            {removes.then(|| view! { <small class="muted">"They cannot come back to this table as the same player."</small> })}
        }
    };
    let options =
        move || session.seen(|lobby| Some(options(lobby, lobby.member(id)?))).unwrap_or_default();
    let own = if untrack(|| session.seen(|lobby| lobby.you == id)) {
        settings::portraits()
    } else {
        let muted = Signal::derive(move || session.chat.mutes(id));
        let player = untrack(|| session.seen(|lobby| lobby.member(id)?.player));
        view! {
            <Switch label="Mute their chat" value=muted on_change=move |on| session.chat.mute(id, on) />
            {player.and_then(|player| manners(player, None))}
        }
        .into_any()
    };
    view! { {own} <div class="stack">{move || options().into_iter().map(button).collect_view()}</div> }
        .into_any()
}
