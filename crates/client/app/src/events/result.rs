//! One table's dialog: the way to it, and entering or correcting its result.

use leptos::prelude::*;
use spades_events::ask::{Act, Ask};
use spades_events::page::{EventPage, Table, Venue};
use spades_events::{Change, Score, TableAct, TableId};
use spades_house::whole_number;

use super::night::Night;
use super::parts::{actions, dialog, form, line, link, submit};
use super::{own, tables};
use crate::place::{Place, SharedPad};
use crate::router;

pub(super) fn table(night: Night, id: TableId) -> Option<AnyView> {
    let (page, viewer) = (night.feed.page.get()?, night.feed.viewer.get());
    let table = page.table(id)?;
    let me = viewer.person.filter(|&me| viewer.organiser || table.seats.contains(&Some(me)));
    let ways = match (me.filter(|_| table.is_open), table.venue) {
        (Some(me), _) => own::ways(night, &page, table, me, false),
        (None, Some(Venue::Screens(room))) if table.is_open => {
            vec![link("btn", "Watch the table", Place::Table(room).route())]
        }
        (None, Some(Venue::Pad { .. })) => vec![link(
            "btn",
            "See the pad",
            SharedPad::Table { event: night.link, table: id, keep: false }.route(),
        )],
        _ => Vec::new(),
    };
    let body = match me {
        Some(_) if viewer.organiser || table.is_open => {
            entry(night, &page, table, viewer.organiser)
        }
        _ => (move || night.feed.seen(|page| Some(tables::card(page, page.table(id)?)))).into_any(),
    };
    let ways = view! { <div class="other-ways">{actions(ways)}</div> };
    Some(dialog(format!("Round {}, table {}", table.round, table.number), (body, ways).into_any()))
}

fn entry(night: Night, page: &EventPage, table: &Table, is_organiser: bool) -> AnyView {
    let (id, sides) = (table.id, page.side_names(table));
    let known = table.score.as_ref().or(table.report.as_ref().map(|report| &report.score));
    let totals =
        known.map_or(if table.hands > 0 { &table.totals[..] } else { &[] }, |score| &score.points);
    let typed = Vec::from_iter(
        (0..sides.len())
            .map(|side| RwSignal::new(totals.get(side).map(i32::to_string).unwrap_or_default())),
    );
    let ruling = RwSignal::new(known.map_or(Ruling::Points, Ruling::of));
    let mut fields = Vec::from_iter(
        sides
            .iter()
            .zip(&typed)
            .enumerate()
            .map(|(side, (name, &typed))| points_field(name, typed, side == 0)),
    );
    fields.push(ruling_field(&sides, ruling));
    fields.push(submit(
        "btn primary",
        if !is_organiser {
            "Report the result"
        } else if table.score.is_some() {
            "Correct the result"
        } else {
            "Save the result"
        },
    ));
    fields.extend(
        (!is_organiser)
            .then(|| line("muted fine", "The other side, or the organiser, then confirms it.")),
    );
    fields.extend(
        (is_organiser && table.score.is_some())
            .then(|| night.offer("btn", "Take the result away", Change::Score(id, None))),
    );
    let send = move || match read(&sides, &typed, ruling.get()) {
        Err(why) => night.sender.refuse(why),
        Ok(score) if is_organiser => night.change(Change::Score(id, Some(score))),
        Ok(score) => night
            .sender
            .send(Ask::Event(night.link, Act::Table(id, TableAct::Report(score))), |_| {
                router::close()
            }),
    };
    form(fields, send)
}

/// Who has won. Some rules let a side win with fewer points.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ruling {
    Points,
    Side(usize),
    Forfeit(usize),
}

impl Ruling {
    fn of(score: &Score) -> Ruling {
        match score.winner {
            Some(side) if score.points.is_empty() => Ruling::Forfeit(side),
            Some(side) if *score != Score::of(score.points.clone()) => Ruling::Side(side),
            _ => Ruling::Points,
        }
    }
}

fn read(sides: &[String], typed: &[RwSignal<String>], ruling: Ruling) -> Result<Score, String> {
    let points = |(name, typed): (&String, &RwSignal<String>)| {
        whole_number(&typed.read())
            .ok_or(format!("Type the score of {name} as a whole number, such as 240 or −60."))
    };
    let points = sides.iter().zip(typed).map(points).collect::<Result<_, _>>();
    match ruling {
        Ruling::Points => points.map(Score::of),
        Ruling::Side(side) => points.map(|points| Score { points, winner: Some(side) }),
        Ruling::Forfeit(side) => Ok(Score::forfeit(side)),
    }
}

/// A phone's number keys may have no minus.
fn points_field(name: &str, typed: RwSignal<String>, is_first: bool) -> AnyView {
    let negate = move |_| {
        typed.update(|text| {
            *text = text
                .trim()
                .strip_prefix(['-', '−'])
                .map_or(format!("−{}", text.trim()), String::from)
        })
    };
    view! {
        <div class="points">
            <label class="field inline">
                <span class="caption">{name.to_owned()}</span>
                <input class="input number" inputmode="numeric" autocomplete="off" autofocus=is_first prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
            </label>
            <button type="button" class="btn icon-only" tabindex="-1" aria-label=format!("Plus or minus for {name}") on:click=negate>"±"</button>
        </div>
    }
    .into_any()
}

fn ruling_field(sides: &[String], ruling: RwSignal<Ruling>) -> AnyView {
    let mut options = vec![(Ruling::Points, "The most points".to_owned())];
    options.extend(
        sides
            .iter()
            .enumerate()
            .map(|(side, name)| (Ruling::Forfeit(side), format!("{name}, by forfeit"))),
    );
    options.extend(
        sides
            .iter()
            .enumerate()
            .map(|(side, name)| (Ruling::Side(side), format!("{name}, whatever the points"))),
    );
    let option = |(at, (each, words)): (usize, &(Ruling, String))| view! { <option value=at.to_string() selected=*each == ruling.get_untracked()>{words.clone()}</option> };
    let listed = options.iter().enumerate().map(option).collect_view();
    let choose = move |event| {
        _ = event_target_value(&event).parse().map(|at: usize| ruling.set(options[at].0))
    };
    view! { <label class="field inline"><span class="caption">"Won by"</span><select class="input ruling" on:change=choose>{listed}</select></label> }.into_any()
}
