//! A club's standing page.

use leptos::{prelude::*, task::spawn_local};
use spades_events::ask::{Ask, CLUB_DAYS, Subject};
use spades_events::list::Entry;
use spades_events::page::{ClubPage, Meeting, Member, PastEvent, SeasonLine, Viewer};
use spades_events::{ClubChange, PersonId};
use spades_room::Token;
use spades_ui::{
    Glyph, HousePicker, Icon, RulesInWords, button, dates, rules_are_settled, saved_house,
};

use super::parts::{action, actions, dialog, form, line, link, submit, text_field};
use super::roster::{self, Roster};
use super::sender::once_loaded;
use super::standings::{Row, ranking};
use super::{adding, organiser, terms};
use crate::feed::{self, Feed, PROMPT};
use crate::panels::{about, list, section, way_back};
use crate::{invite, place::Place, route::Panel, router};

#[derive(Clone, Copy)]
struct Club {
    link: Token,
    feed: Feed<ClubPage>,
    roster: Roster,
}

pub(crate) fn club(link: Token) -> AnyView {
    let subject = Subject::Club(link);
    let feed = Feed::<ClubPage>::start(subject, PROMPT);
    let roster = Roster::new(subject, feed, |page| (page.people.clone(), page.claims.clone()));
    once_loaded(feed, move || page(Club { link, feed, roster }))
}

fn page(club: Club) -> AnyView {
    let live = move |draw: fn(Club, &ClubPage, Viewer) -> AnyView| {
        move || club.feed.page.get().map(|page| draw(club, &page, club.feed.viewer.get()))
    };
    view! {
        <div class="hall">
            <main class="online event">
                <header>
                    {way_back(Place::Events, "Events")}
                    <div class="titles"><h1><bdi>{move || club.feed.seen(|page| page.name.clone())}</bdi></h1></div>
                    {button("btn quiet icon-only", Glyph::Link, "Share the club’s link", || router::open(Panel::Invite))}
                </header>
                <div class="halves"><div>{live(events)}{live(season)}</div><div>{live(members)}{live(house)}</div></div>
            </main>
        </div>
        {router::dialogs(move |panel, item| untrack(|| dialogs(club, panel, &item)))}
    }
    .into_any()
}

fn events(club: Club, page: &ClubPage, viewer: Viewer) -> AnyView {
    let row = |event: &PastEvent| {
        let state = event
            .winners
            .as_ref()
            .map_or("Still on".into(), |winners| format!("Won by {}", winners.join(", ")));
        let facts =
            vec![dates::short((event.created / 1000) as u32), event.format.name().into(), state];
        view! { <li><a href=Place::Event(event.link).href()>{about(event.name.clone(), facts)}<Icon glyph=Glyph::Right /></a></li> }.into_any()
    };
    let rows = list("Events", page.events.iter().map(row).collect())
        .unwrap_or_else(|| line("muted", "No event yet."));
    let last = page.events.first().filter(|event| event.winners.is_some()).map(|event| event.link);
    let again = last.map(|last| {
        action("btn primary", "Start the next event", move || {
            club.roster.sender.open(Ask::Again(last), Place::Event)
        })
    });
    let new = link(
        if page.events.is_empty() { "btn primary" } else { "btn" },
        "New event",
        Place::NewEvent(Some(club.link)).route(),
    );
    section(
        "Events",
        (viewer.organiser.then(|| actions(again.into_iter().chain([new]).collect())), rows)
            .into_any(),
    )
}

fn season(_: Club, page: &ClubPage, viewer: Viewer) -> AnyView {
    let row = |line: &SeasonLine| Row {
        place: line.place,
        name: page.people[line.person.0 as usize].name.as_str().into(),
        note: if line.firsts > 0 { format!("won {}", line.firsts) } else { String::new() },
        cells: [line.points.to_string(), line.events.to_string(), line.record.to_string()]
            .map(IntoAny::into_any)
            .into(),
        is_own: viewer.person == Some(line.person),
    };
    let table = (!page.table.is_empty()).then(|| {
        ranking(
            ["Points", "Events", "W–L"].map(String::from).into(),
            page.table.iter().map(row).collect(),
        )
    });
    let how = format!(
        "Season {}. Each finished event earns a point, and one more for each entrant placed below you.",
        page.season
    );
    section("Season", (table, line("muted fine", how)).into_any())
}

fn members(club: Club, _: &ClubPage, viewer: Viewer) -> AnyView {
    let roster = club.roster;
    let row = |member: Member| {
        let (about, id) =
            (about(member.name.as_str().into(), roster::facts(&member, viewer)), member.id.0);
        view! { <li><button on:click=move |_| router::open_item(Panel::Person, id)>{about}<Icon glyph=Glyph::Right /></button></li> }.into_any()
    };
    let own = match viewer {
        Viewer { organiser: true, .. } => (
            actions(vec![action("btn", "Add people", || router::open(Panel::People))]),
            roster.claims(),
        )
            .into_any(),
        Viewer { person: None, claim: None, .. } => roster
            .picker(Callback::new(move |(person, _)| roster.change(ClubChange::Claim(person)))),
        _ => roster.own_claim().into_any(),
    };
    let help = line(
        "muted fine",
        "Tap a name for their record with each partner, and against each opponent.",
    );
    section(
        "Members",
        (help, own, list("Members", roster.members().into_iter().map(row).collect())).into_any(),
    )
}

fn house(_: Club, page: &ClubPage, viewer: Viewer) -> AnyView {
    let name = terms::house_name(&page.house.0, &page.house.1);
    let rules =
        action("btn", if viewer.organiser { "Change the rules" } else { "Read the rules" }, || {
            router::open(Panel::Rules)
        });
    let settings =
        viewer.organiser.then(|| action("btn", "Settings", || router::open(Panel::Options)));
    let kept = format!(
        "Only those with its link see this page. It is kept until {} years after its last change.",
        CLUB_DAYS / 365
    );
    section(
        "House rules",
        (
            line("", name),
            actions([rules].into_iter().chain(settings).collect()),
            line("muted fine", kept),
        )
            .into_any(),
    )
}

fn dialogs(club: Club, panel: Panel, item: &str) -> Option<AnyView> {
    let (page, roster, is_organiser) =
        (club.feed.page.get()?, club.roster, club.feed.viewer.get().organiser);
    Some(match panel {
        Panel::Invite => dialog(
            "The club’s link",
            invite::invite(Place::Club(club.link).route(), "The club's link"),
        ),
        Panel::Person => member(club, PersonId(item.parse().ok()?), is_organiser)?,
        Panel::Rules if !is_organiser => dialog(
            "House rules",
            view! { <RulesInWords rules=page.house.1 name=page.house.0.clone() /> }.into_any(),
        ),
        _ if !is_organiser => return None,
        Panel::Rules => rules(roster, &page),
        Panel::People => adding::adding(Callback::new(move |entries: Vec<Entry>| {
            roster.change_and_close(ClubChange::Add(
                entries.into_iter().flat_map(|entry| entry.names).collect(),
            ));
        })),
        Panel::Options => settings(roster, &page),
        Panel::Leave => organiser::delete(roster.sender, roster.subject),
        _ => return None,
    })
}

fn member(club: Club, id: PersonId, is_organiser: bool) -> Option<AnyView> {
    let (roster, member) = (club.roster, club.roster.member(id)?);
    let meetings = RwSignal::new(None::<Result<Vec<Meeting>, String>>);
    spawn_local(async move {
        _ = meetings
            .try_set(Some(feed::ask(&Ask::Records(club.link, id)).await.map_err(String::from)))
    });
    let row = move |meeting: Meeting| {
        let name = roster.member(meeting.person).map(|other| String::from(other.name));
        let [with, against] = [meeting.with, meeting.against]
            .map(|it| if it == Default::default() { "·".into() } else { it.to_string() });
        view! { <tr><th scope="row"><bdi>{name}</bdi></th><td>{with}</td><td>{against}</td></tr> }
    };
    let records = move || {
        match meetings.get() {
        None => line("muted", "Loading…"),
        Some(Err(why)) => line("bad", why),
        Some(Ok(meetings)) if meetings.is_empty() => line("muted", "No match played yet."),
        Some(Ok(meetings)) => view! {
            <table class="ranking records">
                <thead><tr><th scope="col">"Won–lost"</th><th scope="col">"As partners"</th><th scope="col">"Against"</th></tr></thead>
                <tbody>{meetings.into_iter().map(row).collect_view()}</tbody>
            </table>
        }
        .into_any(),
    }
    };
    let controls = is_organiser.then(|| {
        (
            roster.controls(&member),
            action("btn danger", "Take off the members’ list", move || {
                roster.change_and_close(ClubChange::Remove(id))
            }),
        )
    });
    Some(dialog(
        member.name.as_str(),
        view! { {records}<div class="stack other-ways">{controls}</div> }.into_any(),
    ))
}

fn rules(roster: Roster, page: &ClubPage) -> AnyView {
    let rules = RwSignal::new(page.house.1);
    let save = move || {
        if rules_are_settled() {
            roster.change_and_close(ClubChange::Rules(
                saved_house(&rules.get()).name().into(),
                rules.get(),
            ));
        }
    };
    dialog("House rules", view! { <HousePicker rules /><footer class="actions">{action("btn primary", "Use these rules", save)}</footer> }.into_any())
}

fn settings(roster: Roster, page: &ClubPage) -> AnyView {
    let name = RwSignal::new(page.name.clone());
    let season = |words: String, number| {
        action("btn", words, move || roster.change_and_close(ClubChange::Season(number)))
    };
    let body = view! {
        {form(vec![text_field("The club’s name", "", name), submit("btn", "Rename")], move || roster.change_and_close(ClubChange::Name(name.get())))}
        <div class="stack other-ways">
            {season(format!("Begin season {} with the next event", page.season + 1), page.season + 1)}
            {(page.season > 1).then(|| season(format!("Go back to season {}", page.season - 1), page.season - 1))}
            {action("btn danger", "Delete the club", || router::open(Panel::Leave))}
        </div>
    };
    dialog("Settings", body.into_any())
}
