//! Where a club night starts: joining by a code, making an event or a club, and those from before.

use leptos::{prelude::*, task::spawn_local};
use spades_events::ask::{Ask, CLUB_DAYS, EVENT_DAYS};
use spades_events::page::Visited;
use spades_ui::{Glyph, Icon, dates, last_rules, saved_house};

use super::parts::{action, actions, dialog, form, line, link, submit, text_field};
use super::sender::Sender;
use crate::account::Naming;
use crate::panels::{about, list, section, under_home};
use crate::{feed, place::Place, route::Panel, router};

pub(crate) fn home() -> AnyView {
    let (sender, code, visited) =
        (Sender::new(None), RwSignal::<String>::default(), RwSignal::<Vec<Visited>>::default());
    spawn_local(async move { _ = feed::ask(&Ask::Mine).await.map(|mine| visited.try_set(mine)) });
    let own = move || {
        list("Your clubs and events", visited.read().iter().map(row).collect())
            .map(|rows| section("Yours", rows))
    };
    let join = form(
        vec![
            text_field(
                "The event’s code",
                "Three words, from the organiser. Or scan their QR code.",
                code,
            ),
            submit("btn", "Join"),
        ],
        move || sender.open(Ask::Find(code.get()), Place::Event),
    );
    let run = (
        line(
            "muted",
            "Seating, scores and standings for a room of people, on real cards or on screens. A club keeps its members and a season’s table from week to week.",
        ),
        actions(vec![
            link("btn primary", "New event", Place::NewEvent(None).route()),
            action("btn", "New club", || router::open(Panel::Options)),
        ]),
        line(
            "muted fine",
            format!(
                "Only those with the link see either. An event is kept {EVENT_DAYS} days after its last change, and a club {} years.",
                CLUB_DAYS / 365
            ),
        ),
    );
    let body = (own, section("Run an event", run.into_any()), section("Join an event", join));
    let dialogs =
        router::dialogs(move |panel, _| (panel == Panel::Options).then(|| new_club(sender)));
    (under_home("Club night".into_any(), body.into_any()), dialogs).into_any()
}

fn row(visited: &Visited) -> AnyView {
    let (place, fact) = match visited.created {
        Some(created) => (Place::Event(visited.link), dates::short((created / 1000) as u32)),
        None => (Place::Club(visited.link), "Club".into()),
    };
    view! { <li><a href=place.href()>{about(visited.name.clone(), vec![fact])}<Icon glyph=Glyph::Right /></a></li> }.into_any()
}

fn new_club(sender: Sender) -> AnyView {
    let (name, naming) = (RwSignal::<String>::default(), Naming::new());
    let make = move || {
        let house = saved_house(&last_rules());
        naming.then(move || {
            sender.open(Ask::NewClub(name.get(), (house.name().into(), house.rules())), Place::Club)
        });
    };
    let fields = vec![
        text_field("The club’s name", "", name),
        naming.fields(|| ().into_any()),
        submit("btn primary", "Make the club"),
    ];
    dialog("New club", form(fields, make))
}
