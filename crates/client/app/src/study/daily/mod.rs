//! The daily deal's page. The address has `date=` for a day other than today, and may have a challenge.

mod deals;
mod result;
mod sharing;

use leptos::{ev, prelude::*};
use spades_storage::{Day, Days, keys::DAYS};
use spades_ui::{CardBack, Glyph, Icon, count, dates, listen, points};

pub(super) use self::deals::collect;
use self::deals::{play, today, under_way};
use self::sharing::{Challenge, route};
use super::rows::show_more;
use crate::{route::field, router};

const RECENT: usize = 7;
/// How many days back the list goes. A link can go further.
const LISTED: usize = 365;

/// The day that the address asks for, if any, or why it cannot be played.
fn asked(fields: &str) -> Result<Option<u16>, &'static str> {
    let Some(date) = field(fields, "date") else { return Ok(None) };
    let date = date.trim_end_matches(['.', ',', ')', '!', '?']);
    match dates::from_iso(date) {
        number if dates::iso(number) != date => {
            Err("That link's date is damaged or cut short. Here is today's deal.")
        }
        // A friend to the east may be a day ahead.
        number if number > today() + 1 => Err("That day's deal is not out yet. Here is today's."),
        number => Ok(Some(number)),
    }
}

pub(super) fn page(fields: &str) -> AnyView {
    let (finished, asked, now) = (collect(), asked(fields), today());
    let (days, date) = (RwSignal::new(DAYS.load().unwrap_or_default()), asked.ok().flatten());
    let (number, challenge) = (date.or(finished).unwrap_or(now), date.and(Challenge::read(fields)));
    listen(ev::visibilitychange, move |_| _ = (today() != now).then(router::restart_screen));
    let (streak, begun) = days.with_untracked(|days| (days.streak(now), under_way(days)));
    let body = match days.read_untracked().get(number) {
        Some(_) => None,
        None => {
            Some(invitation(date, begun.iter().find(|it| it.0 == number).map(|it| it.1), challenge))
        }
    };
    view! {
        {asked.err().map(|why| view! { <p class="panel" role="alert">{why}</p> })}
        <section class="daily">
            <p class="eyebrow">{dates::iso(number)}</p>
            {body.unwrap_or_else(|| result::result(days, number, challenge))}
            <p class="streak" hidden={streak == 0}>
                <Icon glyph=Glyph::Trophy />
                {format!("{} in a row", count(streak, "day"))}
            </p>
        </section>
        {other_days(days, number, begun)}
    }
    .into_any()
}

/// `date` is `None` for today, whichever day that is when the button is pressed.
fn invitation(date: Option<u16>, played: Option<usize>, challenge: Option<Challenge>) -> AnyView {
    let (shown, is_today) = (date.unwrap_or(today()), date.is_none_or(|date| date == today()));
    let start = move |_| {
        let number = if played.is_some() { shown } else { date.unwrap_or(today()) };
        play(number, route(&dates::iso(number), challenge));
    };
    let (title, begin) = if is_today {
        ("Today's four hands", "Play today's deal")
    } else {
        ("That day's four hands", "Play this deal")
    };
    let is_late = shown < today() && played.is_none();
    view! {
        <h2>{title}</h2>
        <div class="four">{(0..Day::HANDS).map(|_| view! { <CardBack /> }).collect_view()}</div>
        {challenge.map(|it| view! { <p class="challenge">{format!("A friend challenges you. They had {}.", it.words())}</p> })}
        <p>"Everyone gets the same cards and the same bots. Play for points, and the coach marks your choices out of 100."</p>
        <button class="btn primary" on:click=start>
            {played.map_or(begin.into(), |played| format!("Continue with hand {}", played + 1))}
        </button>
        <p class="fine">{is_late.then_some("A past day adds nothing to a streak. ")}"Your match in progress stays as it is."</p>
    }
    .into_any()
}

fn other_days(days: RwSignal<Days>, shown: u16, begun: Vec<(u16, usize)>) -> AnyView {
    let listed = RwSignal::new(RECENT);
    let row = move |number: u16| {
        let (date, day) = (dates::iso(number), days.read().get(number).cloned());
        let about = match (&day, begun.iter().find(|it| it.0 == number)) {
            (Some(day), _) => format!("{} points", points(day.totals()[0])),
            (None, Some((_, played))) => {
                format!("Unfinished: {played} of {} hands played", Day::HANDS)
            }
            (None, None) => "Not played".into(),
        };
        let name = match today().checked_sub(number) {
            Some(0) => "Today".into(),
            Some(1) => "Yesterday".into(),
            _ => date.clone(),
        };
        view! {
            <li>
                <a href=router::href(route(&date, None))>
                    <span class="about"><b>{name}</b><small>{about}</small></span>
                    {day.and_then(|day| day.accuracy()).map(|it| view! { <span class="badge">{format!("Accuracy {it}")}</span> })}
                    <Icon glyph=Glyph::Right />
                </a>
            </li>
        }
    };
    let numbers =
        move || (0..=today()).rev().filter(move |&it| it != shown).take(listed.get().min(LISTED));
    view! {
        <h2 class="eyebrow">"Other days"</h2>
        <ul class="rows panel" aria-label="Other days">{move || numbers().map(&row).collect_view()}</ul>
        {show_more(listed, LISTED)}
    }
    .into_any()
}
