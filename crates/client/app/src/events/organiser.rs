//! The organiser's panel: what the room waits for, and the next step.

use leptos::prelude::*;
use spades_events::ask::{Ask, EVENT_DAYS, Subject};
use spades_events::list::Entry;
use spades_events::page::{EventPage, Table, Viewer};
use spades_events::{Change, ClubChange, Format};
use spades_ui::{Confirm, count};

use super::entrants::entry_name;
use super::night::Night;
use super::parts::{action, actions, dialog, fold, form, line, link, submit, text_field};
use super::sender::Sender;
use super::setup::Draft;
use crate::panels::{about, list, section};
use crate::{place::Place, route::Panel, router};

const MORE_TIME_MS: u64 = 5 * 60_000;

pub(super) fn panel(night: Night, page: &EventPage, viewer: Viewer) -> AnyView {
    if !viewer.organiser {
        return ().into_any();
    }
    let (words, mut buttons) = next_step(night, page);
    buttons.extend(
        (!page.is_over).then(|| action("btn", "Add people", || router::open(Panel::People))),
    );
    buttons.push(link("btn", "Big screen", Place::BigScreen(night.link).route()));
    buttons.push(action("btn", "Settings", || router::open(Panel::Options)));
    let late = list(
        "Late arrivals",
        page.late.iter().filter_map(|entry| late(night, page, entry)).collect(),
    );
    let reports = list(
        "Reported results",
        page.tables().filter_map(|table| reported(night, page, table)).collect(),
    );
    section(
        "Organiser",
        (
            line("muted", words),
            actions(buttons),
            clock_buttons(night, page),
            night.roster.claims(),
            late,
            reports,
        )
            .into_any(),
    )
}

fn next_step(night: Night, page: &EventPage) -> (String, Vec<AnyView>) {
    let (round, open) =
        (page.rounds.len() as u32, Vec::from_iter(page.tables().filter(|table| table.is_open)));
    let start =
        |words: String| vec![night.offer("btn primary", words, Change::StartRound(round + 1))];
    if page.is_over {
        let again = action("btn primary", "Start the next event", move || {
            night.sender.open(Ask::Again(night.link), Place::Event)
        });
        return ("The event is over. You can still correct a result.".into(), vec![again]);
    }
    match (page.setup.format, round) {
        (Format::SameDeals, 0) => (
            "People can also check in once the deals are open.".into(),
            start("Open the deals".into()),
        ),
        (Format::SameDeals, _) => {
            let words = format!(
                "{} of {} have played every deal.",
                page.entrants.len() - open.len(),
                page.entrants.len()
            );
            (words, vec![night.offer("btn", "Close the deals now", Change::Finish)])
        }
        (_, 0) => (before_start(page) + &length(page), start("Start round 1".into())),
        _ if open.is_empty() => {
            (format!("Round {round} is complete."), start(format!("Start round {}", round + 1)))
        }
        _ => (
            format!("{} still to finish. Tap one to enter its result.", count(open.len(), "table")),
            Vec::new(),
        ),
    }
}

/// In a row of their own, so that neither takes the place, and the focus, of the button that starts a round.
fn clock_buttons(night: Night, page: &EventPage) -> Option<AnyView> {
    let ends_at =
        page.rounds.last()?.ends_at.filter(|_| page.tables().any(|table| table.is_open))?;
    let more =
        move || night.change(Change::Clock(ends_at.max(night.feed.now.get()) + MORE_TIME_MS));
    let end = move || night.change(Change::Clock(ends_at.min(night.feed.now.get())));
    Some(actions(vec![action("btn", "Add 5 minutes", more), action("btn", "Call time", end)]))
}

fn before_start(page: &EventPage) -> String {
    let alone = page
        .entrants
        .iter()
        .filter(|entrant| page.setup.has_pairs() && entrant.people.len() == 1)
        .count();
    let seats = page.setup.table.rules.players();
    let over = page.entrants.len() % seats;
    match page.setup.format {
        _ if page.entrants.is_empty() => {
            "Show the QR code, or add people who have no phone.".into()
        }
        _ if alone % 2 == 1 => {
            "One player will have a bot for a partner, until someone else comes.".into()
        }
        _ if alone > 0 => {
            format!("The {alone} with no partner will be paired in the order of the list.")
        }
        Format::Rotating if over > 0 && (page.setup.bots_fill || page.entrants.len() < seats) => {
            format!("{} will make up the last table.", count(seats - over, "bot"))
        }
        Format::Rotating if over > 0 => format!("{over} will sit out each round, in turn."),
        _ => "Start when everyone is in. Latecomers can still be added.".into(),
    }
}

fn length(page: &EventPage) -> String {
    match page.planned_rounds.filter(|_| page.setup.rounds.is_none() && !page.entrants.is_empty()) {
        Some(rounds) => format!(
            " It will take {}, unless you set fewer under Settings.",
            count(rounds, "round")
        ),
        None => String::new(),
    }
}

fn late(night: Night, page: &EventPage, entry: &Entry) -> Option<AnyView> {
    let person = page.people.iter().find(|member| Some(&member.name) == entry.names.first())?.id;
    let buttons = (
        night.offer("btn", "No", Change::Remove(person)),
        night.offer("btn primary", "Let in", Change::Enter(vec![entry.clone()])),
    );
    Some(view! { <li><div>{about(entry_name(entry), vec!["Has come late".into()])}</div>{buttons}</li> }.into_any())
}

fn reported(night: Night, page: &EventPage, table: &Table) -> Option<AnyView> {
    let report = table.report.as_ref()?;
    let about = about(
        format!("Table {}", table.number),
        vec![
            report.score.words(&page.side_names(table)),
            format!("says {}", page.name_of(report.by)),
        ],
    );
    Some(view! { <li><div>{about}</div>{night.offer("btn primary", "Confirm", Change::Score(table.id, Some(report.score.clone())))}</li> }.into_any())
}

pub(super) fn settings(night: Night) -> Option<AnyView> {
    let page = night.feed.page.get()?;
    let (draft, has_started) = (Draft::new(page.setup.clone()), !page.rounds.is_empty());
    let save = move || {
        draft.read(night.sender).into_iter().for_each(|setup| night.change(Change::Setup(setup)))
    };
    let finish = (has_started && !page.is_over)
        .then(|| night.offer("btn", "Finish the event here", Change::Finish));
    let club = page.club.is_none().then(|| {
        let name = RwSignal::new(page.setup.name.clone());
        let help = "A club keeps these people, their events and a season’s table.";
        let fields =
            vec![text_field("The club’s name", help, name), submit("btn", "Make the club")];
        let kept = line(
            "muted fine",
            format!("Otherwise this event is kept until {EVENT_DAYS} days after its last change."),
        );
        fold(
            "Make this a club",
            (
                form(fields, move || night.roster.change_and_close(ClubChange::Name(name.get()))),
                kept,
            )
                .into_any(),
        )
    });
    let body = view! {
        {form(vec![draft.fields(has_started), submit("btn primary", "Save")], save)}
        <div class="stack other-ways">{finish}{club}{action("btn danger", "Delete the event", || router::open(Panel::Leave))}</div>
    };
    Some(dialog("Settings", body.into_any()))
}

pub(super) fn delete(sender: Sender, subject: Subject) -> AnyView {
    let (title, words) = match subject {
        Subject::Event(_) => (
            "Delete this event?",
            "Its seating and results will be gone for good, from its club’s season too.",
        ),
        _ => (
            "Delete this club?",
            "Its members, its events and their results will be gone for good.",
        ),
    };
    let delete =
        move |()| sender.send(Ask::Delete(subject), |_| router::redirect(Place::Events.route()));
    view! { <Confirm title action="Delete" on_confirm=delete on_close=router::close>{words}</Confirm> }.into_any()
}
