//! Who is in an event, and what an organiser can do about each.

use leptos::prelude::*;
use spades_events::list::Entry;
use spades_events::page::{Entrant, EventPage, Member, Viewer, pair_name};
use spades_events::{Change, Format, PersonId};
use spades_ui::count;

use super::night::Night;
use super::parts::{actions, dialog, fold, form, line, submit, text_field};
use super::roster::{self, typed_name};
use crate::panels::{about, list, section};
use crate::{route::Panel, router};

pub(super) fn people(night: Night, page: &EventPage, viewer: Viewer) -> AnyView {
    let is_seeded = page.setup.format == Format::Knockout && page.setup.seeded;
    let rows = (1..).zip(&page.entrants).flat_map(|(seed, entrant)| {
        entrant.people.iter().flatten().map(move |&person| {
            let member = &page.people[person.0 as usize];
            let mut facts = Vec::from_iter(is_seeded.then(|| format!("Seed {seed}")));
            facts.extend(entrant_facts(page, entrant, person));
            row(member, facts, viewer)
        })
    });
    let rows = Vec::from_iter(rows);
    let (number, is_empty) = (count(rows.len(), "player"), rows.is_empty());
    let rows =
        list("Checked in", rows).unwrap_or_else(|| line("muted", "Nobody has checked in yet."));
    let others =
        night.roster.members().into_iter().filter(|member| page.entrant_of(member.id).is_none());
    let others =
        list("Not playing", others.map(|member| row(&member, Vec::new(), viewer)).collect());
    let others = others.filter(|_| viewer.organiser).map(|rows| fold("Not playing", rows));
    let body = match page.rounds.is_empty() {
        true => (
            (!is_empty).then(|| line("muted fine", format!("{number} checked in."))),
            rows,
            expected(night, page).filter(|_| viewer.organiser),
            others,
        )
            .into_any(),
        false if page.setup.format == Format::SameDeals && !page.is_over => {
            (rows, others).into_any()
        }
        false => (
            viewer.organiser.then(|| {
                line("muted fine", "Tap a name for a no-show, someone going home, or a substitute.")
            }),
            fold(number, rows),
            others,
        )
            .into_any(),
    };
    section("People", body)
}

fn entrant_facts(page: &EventPage, entrant: &Entrant, person: PersonId) -> Vec<String> {
    let partner = page.names(entrant.people.iter().copied().filter(|&other| other != Some(person)));
    let played = page.table_of(person).filter(|_| page.setup.format == Format::SameDeals);
    let facts = [
        (entrant.name != page.names(entrant.people.iter().copied())).then(|| entrant.name.clone()),
        page.setup.has_pairs().then(|| {
            if partner.is_empty() { "No partner yet".into() } else { format!("With {partner}") }
        }),
        played.map(|table| format!("{} played", count(table.hands, "deal"))),
        entrant.withdrawn.then(|| "Withdrawn".into()),
    ];
    facts.into_iter().flatten().collect()
}

fn row(member: &Member, mut facts: Vec<String>, viewer: Viewer) -> AnyView {
    facts.extend(roster::facts(member, viewer));
    let (about, id) = (about(member.name.as_str().into(), facts), member.id.0);
    match viewer.organiser {
        true => view! { <li><button on:click=move |_| router::open_item(Panel::Person, id)>{about}</button></li> }.into_any(),
        false => view! { <li><div>{about}</div></li> }.into_any(),
    }
}

pub(super) fn entry_name(entry: &Entry) -> String {
    let names = pair_name(entry.names.iter().map(Some));
    entry.team.as_ref().map_or(names.clone(), |team| format!("{}: {names}", team.as_str()))
}

fn expected(night: Night, page: &EventPage) -> Option<AnyView> {
    let row = |entry: &Entry| {
        view! { <li><div>{about(entry_name(entry), Vec::new())}</div>{night.offer("btn", "Here", Change::Enter(vec![entry.clone()]))}</li> }.into_any()
    };
    let rows = list("Played last time", page.expected.iter().map(row).collect())?;
    let all = night.offer("btn", "They are all here", Change::Enter(page.expected.clone()));
    Some(view! { <h3 class="eyebrow">"Played last time"</h3>{actions(vec![all])}{rows} }.into_any())
}

/// For organisers.
pub(super) fn person(night: Night, id: PersonId) -> Option<AnyView> {
    let (page, member) = (night.feed.page.get()?, night.roster.member(id)?);
    let alone = Change::Enter(vec![Entry { names: vec![member.name.clone()], team: None }]);
    let mends = match page.entrant_of(id) {
        None => vec![night.offer("btn", "Add to the event", alone)],
        Some(entrant) if page.rounds.is_empty() => before_play(night, &page, entrant, &member),
        Some(entrant) => during_play(night, &page, entrant, id),
    };
    Some(dialog(
        member.name.as_str(),
        view! { <div class="stack">{mends}{night.roster.controls(&member)}</div> }.into_any(),
    ))
}

fn before_play(night: Night, page: &EventPage, entrant: &Entrant, member: &Member) -> Vec<AnyView> {
    let mut mends = vec![night.offer("btn", "Take off the list", Change::Remove(member.id))];
    if entrant.people.len() > 1 {
        mends.push(night.offer("btn", "Split the pair", Change::Split(entrant.id)));
    } else if page.setup.has_pairs() {
        let alone =
            page.entrants.iter().filter(|other| other.id != entrant.id && other.people.len() == 1);
        let pair = |other: &Entrant| {
            let names =
                vec![member.name.clone(), page.people[other.people[0]?.0 as usize].name.clone()];
            Some(night.offer(
                "btn",
                other.name.clone(),
                Change::Enter(vec![Entry { names, team: None }]),
            ))
        };
        mends.push(fold(
            "Pair with",
            view! { <div class="names">{Vec::from_iter(alone.filter_map(pair))}</div> }.into_any(),
        ));
    }
    if page.setup.format == Format::Knockout && page.setup.seeded {
        let seed =
            |at: usize| night.offer("btn", (at + 1).to_string(), Change::Move(entrant.id, at));
        mends.push(fold(
            "Change the seed",
            view! { <div class="names">{Vec::from_iter((0..page.entrants.len()).map(seed))}</div> }
                .into_any(),
        ));
    }
    mends
}

fn during_play(
    night: Night,
    page: &EventPage,
    entrant: &Entrant,
    person: PersonId,
) -> Vec<AnyView> {
    let (id, old) = (entrant.id, Some(person));
    if entrant.withdrawn {
        return vec![night.offer("btn", "Back in the event", Change::Withdrawn(id, false))];
    }
    let has_partner = entrant.people.iter().flatten().count() > 1;
    let words = match page.setup.format {
        Format::SameDeals => "Withdraw them, with their results",
        _ if has_partner => "Both gone, or a no-show",
        _ => "Gone home, or a no-show",
    };
    let mut mends = vec![night.offer("btn", words, Change::Withdrawn(id, true))];
    let table =
        page.table_of(person).filter(|it| it.is_open && it.seats.iter().flatten().count() > 1);
    mends.extend(table.map(|table| {
        night.offer("btn", "A bot plays this match", Change::BotSitsIn(table.id, person))
    }));
    mends.extend(has_partner.then(|| {
        night.offer(
            "btn",
            "A bot plays from now on",
            Change::Substitute { entrant: id, old, new: None },
        )
    }));
    if page.setup.format != Format::SameDeals {
        let typed = RwSignal::<String>::default();
        let send = move || match typed_name(&typed.get()) {
            Ok(None) => night.sender.refuse("Type the substitute’s name."),
            Ok(new) => night.change(Change::Substitute { entrant: id, old, new }),
            Err(why) => night.sender.refuse(why),
        };
        let fields = vec![
            text_field("The substitute’s name", "They take over the results so far.", typed),
            submit("btn", "Put them in"),
        ];
        mends.push(fold("Put in a substitute", form(fields, send)));
    }
    mends
}
