//! The top of a player's page: where they are to be, and the one thing to do next.

use leptos::prelude::*;
use spades_events::ask::{Act, Ask};
use spades_events::page::{EventPage, Table, Venue, Viewer, ordinal};
use spades_events::{Format, PersonId, TableAct, Where};
use spades_ui::{Glyph, Icon, count};

use super::night::Night;
use super::parts::{action, actions, fold, line, link};
use super::{check_in, tables, terms};
use crate::place::{Place, SharedPad};
use crate::{round, route::Panel, router};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    CheckIn,
    Partner,
    Claim,
}

pub(super) fn card(night: Night) -> AnyView {
    // Drawn afresh only when it changes, so that news of others leaves what is typed alone.
    let form = Memo::new(move |_| {
        let viewer = night.feed.viewer.get();
        night.feed.seen(|page| {
            Some((
                wanted_form(page, round::person(viewer))?,
                round::person(viewer),
                viewer.organiser,
            ))
        })
    });
    let draw = move |(form, person, is_organiser)| {
        let check_in = || {
            untrack(|| night.feed.page.get().map(|page| check_in::check_in(night, &page, person)))
                .into_any()
        };
        match form {
            Form::Claim => check_in::claim(night),
            Form::Partner => fold("Name your partner", check_in()),
            Form::CheckIn if is_organiser => fold("Playing too? Check in", check_in()),
            Form::CheckIn => check_in(),
        }
    };
    view! {
        <section class="panel own" aria-label="You">
            <div aria-live="polite">{night.live(state)}</div>
            {move || night.roster.own_claim()}
            <For each=move || form.get() key=|&form| form children=draw />
        </section>
    }
    .into_any()
}

fn wanted_form(page: &EventPage, person: Option<PersonId>) -> Option<Form> {
    match person.and_then(|person| page.entrant_of(person)) {
        _ if page.is_over => person.is_none().then_some(Form::Claim),
        Some(entrant) => {
            (page.setup.has_pairs() && entrant.people.len() == 1).then_some(Form::Partner)
        }
        None => person.is_none_or(|person| !is_late(page, person)).then_some(Form::CheckIn),
    }
}

fn is_late(page: &EventPage, person: PersonId) -> bool {
    page.late
        .iter()
        .flat_map(|entry| &entry.names)
        .any(|name| name.as_str() == page.name_of(person))
}

fn headed(title: impl Into<String>, words: impl Into<String>) -> AnyView {
    view! { <h2>{title.into()}</h2>{line("muted", words)} }.into_any()
}

fn state(night: Night, page: &EventPage, viewer: Viewer) -> AnyView {
    let person = round::person(viewer);
    let entrant = person.and_then(|person| page.entrant_of(person));
    let place =
        entrant.and_then(|entrant| page.standings.iter().find(|line| line.entrant == entrant.id));
    if page.is_over {
        let own = place.map(|it| {
            line("muted", format!("You came {} of {}.", ordinal(it.place), page.standings.len()))
        });
        return (winners(page), own).into_any();
    }
    let check_out = (viewer.claim.is_none())
        .then(|| actions(vec![action("btn", "Check out", move || night.act(Act::CheckOut))]));
    let Some((me, entrant)) = person.zip(entrant) else {
        return match person {
            Some(person) if is_late(page, person) => (
                headed("Nearly in", "Play has started, so the organiser will find you a place."),
                check_out,
            )
                .into_any(),
            _ if viewer.organiser => ().into_any(),
            _ => headed(
                if page.rounds.is_empty() { "Check in" } else { "Join late" },
                terms::summary(&page.setup),
            ),
        };
    };
    match page.table_of(me) {
        _ if page.rounds.is_empty() => {
            let others =
                page.names(entrant.people.iter().copied().filter(|&other| other != Some(me)));
            let with =
                if others.is_empty() { others } else { format!("Your partner is {others}. ") };
            let words = format!("{with}Keep this page open: it chimes when your table is ready.");
            (headed(format!("You’re in, {}", page.name_of(me)), words), check_out).into_any()
        }
        _ if entrant.withdrawn && place.is_none_or(|place| !place.is_out) => {
            headed("Withdrawn", "If you are here to play, tell the organiser.")
        }
        Some(table) if page.setup.format == Format::SameDeals => deals(night, page, table),
        Some(table) if table.is_open => at_table(night, page, viewer, table, me),
        _ if let Some(place) = place.filter(|place| place.is_out) => {
            headed("You’re out", format!("You came {}. Thanks for playing.", ordinal(place.place)))
        }
        Some(table) => {
            let result = table.score.as_ref().map(|score| score.words(&page.side_names(table)));
            let winner = table.score.as_ref().and_then(|score| score.winner);
            let title = winner.map_or("A draw", |side| {
                if Some(side) == page.side_of(table, me) { "You won" } else { "You lost" }
            });
            (
                headed(
                    title,
                    format!(
                        "{}.",
                        spades_ui::sentence(result.unwrap_or_default()).trim_end_matches('.')
                    ),
                ),
                line("", wait(page)),
            )
                .into_any()
        }
        None => {
            let sits_out =
                page.rounds.last().is_some_and(|it| it.sitting_out.contains(&entrant.id));
            let worth = if sits_out && page.setup.rewards_sitting_out() {
                "It counts as half a win. "
            } else {
                ""
            };
            headed(
                format!("No table in round {}", page.rounds.len()),
                worth.to_owned() + &wait(page),
            )
        }
    }
}

fn wait(page: &EventPage) -> String {
    match page.tables().filter(|table| table.is_open).count() {
        0 => "The next round starts when the organiser is ready.".into(),
        open => format!("{} still to finish.", count(open, "table")),
    }
}

pub(super) fn winners(page: &EventPage) -> AnyView {
    let leaders = page.leaders();
    let title = if leaders.len() > 1 { "Joint first" } else { "First place" };
    view! { <p class="eyebrow">{title}</p><h2 class="winners"><Icon glyph=Glyph::Trophy />{leaders.join(", ")}</h2> }.into_any()
}

fn play(night: Night, table: &Table, class: &'static str, words: &str) -> AnyView {
    let ask = Ask::Event(night.link, Act::Table(table.id, TableAct::PlayOnScreens));
    action(class, words, move || night.sender.open(ask.clone(), Place::Table))
}

fn deals(night: Night, page: &EventPage, table: &Table) -> AnyView {
    let (all, when) = (usize::from(page.setup.deals), terms::stage(page));
    if table.hands >= all {
        return headed("All played", format!("{when}. The results and the deals are shown then."));
    }
    let words = if table.venue.is_some() { "Play on" } else { "Play the deals" };
    (
        headed(
            format!("{} of {} played", table.hands, count(all, "deal")),
            format!("{when}. You can stop and come back."),
        ),
        actions(vec![play(night, table, "btn primary", words)]),
    )
        .into_any()
}

fn at_table(
    night: Night,
    page: &EventPage,
    viewer: Viewer,
    table: &Table,
    me: PersonId,
) -> AnyView {
    let company = round::company(page, table, me)
        .into_iter()
        .map(|(how, who)| view! { <dt>{how}</dt><dd>{who}</dd> })
        .collect_view();
    let id = table.id;
    let next = match &table.report {
        _ if viewer.claim.is_some() => ().into_any(),
        Some(report) => {
            let words = format!(
                "{} reports: {}.",
                page.name_of(report.by),
                report.score.words(&page.side_names(table))
            );
            let (agree, is_ours) = (
                Act::Table(id, TableAct::Report(report.score.clone())),
                report.side == page.side_of(table, me),
            );
            let other = action(
                "btn",
                if is_ours { "Change it" } else { "That’s not right" },
                move || router::open_item(Panel::Sheet, id),
            );
            let confirm = (!is_ours)
                .then(|| action("btn primary", "Confirm", move || night.act(agree.clone())));
            let waits = is_ours.then(|| {
                line("muted fine", "The other side, or the organiser, has to confirm it.")
            });
            (line("reported", words), waits, actions([other].into_iter().chain(confirm).collect()))
                .into_any()
        }
        None => {
            let report = action("btn quiet", "Enter the result", move || {
                router::open_item(Panel::Sheet, id)
            });
            let ways = ways(night, page, table, me, true);
            let no_phone =
                tables::no_phone(page, table).filter(|_| page.setup.played != Where::Cards);
            let warning =
                no_phone.map(|words| format!("{words}. Play on screens would wait for them."));
            (
                tables::progress(page, table).or(warning).map(|words| line("muted", words)),
                actions(ways.into_iter().chain([report]).collect()),
            )
                .into_any()
        }
    };
    view! { <h2 class="table-number">{format!("Table {}", table.number)}</h2><dl class="company">{company}</dl>{next} }.into_any()
}

/// To where the table plays, for one of its people or an organiser. With `is_brief`, no way to move it.
pub(super) fn ways(
    night: Night,
    page: &EventPage,
    table: &Table,
    me: PersonId,
    is_brief: bool,
) -> Vec<AnyView> {
    let pad = |keep| SharedPad::Table { event: night.link, table: table.id, keep }.route();
    let is_seated = table.seats.contains(&Some(me));
    let main = if is_brief { "btn primary" } else { "btn" };
    let class = if table.venue.is_none() { main } else { "btn" };
    let screens_class = if tables::no_phone(page, table).is_some() { "btn" } else { class };
    let is_on = |pad| table.venue.is_some_and(|venue| matches!(venue, Venue::Pad { .. }) == pad);
    let is_gathering = is_on(false) && table.totals.is_empty();
    let may_choose = table.venue.is_none() || is_gathering || !is_brief;
    let current = table.venue.map(|venue| match venue {
        Venue::Screens(room) => link(
            main,
            if is_seated { "Join the table" } else { "Watch the table" },
            Place::Table(room).route(),
        ),
        Venue::Pad { keeper, .. } => {
            link(main, if keeper == me { "Open your pad" } else { "Watch the pad" }, pad(false))
        }
    });
    let keep = (may_choose && !is_on(true) && page.setup.played != Where::Screens)
        .then(|| link(class, "Keep the score", pad(true)));
    let screens = (may_choose && !is_on(false) && page.setup.played != Where::Cards)
        .then(|| play(night, table, screens_class, "Play on screens"));
    [current, keep, screens].into_iter().flatten().collect()
}
