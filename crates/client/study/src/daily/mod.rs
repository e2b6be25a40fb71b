//! The daily deal: starting it, and setting its score beside Expert's.

pub(crate) mod days;

use leptos::prelude::*;
use spades_archive::{Entry, SideGame};
use spades_coach::{Answer, Question, daily_deal};
use spades_rules::{Game, Record, Seat, Side};
use spades_table::Notes;
use spades_ui::{CardBack, Glyph, Icon, Oracle, copy_text, points, signed, warn};

use self::days::{Day, Days, STORED};
use crate::route::{self, Source};
use crate::{kept, side_game, subject};

const DAY_MS: f64 = 86_400_000.0;
const RECENT: usize = 7;

/// By the player's own calendar.
fn today() -> u16 {
    let now = js_sys::Date::new_0();
    ((now.get_time() - now.get_timezone_offset() * 60_000.0) / DAY_MS) as u16
}

/// `2026-12-25`.
fn date(number: u16) -> String {
    String::from(js_sys::Date::new(&(f64::from(number) * DAY_MS).into()).to_iso_string())[..10]
        .into()
}

fn hand_points(game: &Game) -> Vec<i16> {
    let hands = game.sheet().iter().take(SideGame::DAILY_HANDS);
    hands.map(|hand| hand.points(Side::default()) as i16).collect()
}

/// Takes in the daily deal that was last on the table, once it is finished or its day has passed.
/// Returns how many hands of today's have been played, if it is under way.
pub(crate) fn collect() -> Option<usize> {
    let mut record = Record::read(SideGame::Daily.slot().load()?.record.as_bytes()).ok()?;
    let (game, notes) = (record.replay().ok()?, Notes::of(&record)?);
    let number = (js_sys::Date::parse(notes.id.strip_prefix("daily-")?) / DAY_MS) as u16;
    let points = hand_points(&game);
    let finished = points.len() == SideGame::DAILY_HANDS;
    let mut days = STORED.load().unwrap_or_default();
    if days.get(number).is_some() {
        return None;
    } else if !finished && number == today() {
        return Some(points.len());
    }
    // A tie would go on to a fifth hand.
    record.stopped = finished && game.outcome().is_none();
    let when = if number == today() { kept::now() } else { u32::from(number) * 86_400 + 43_200 };
    let entry = Entry { id: notes.id, when, seat: Seat::default(), record: record.write() };
    subject::summed_up(entry).ok().filter(|_| !points.is_empty())?.file();
    if finished {
        days.merge(Days {
            days: vec![Day { number, points, par: Vec::new(), assisted: notes.assisted }],
        });
        STORED.save(&days);
    }
    None
}

pub(crate) fn page() -> AnyView {
    let (under_way, today) = (collect(), today());
    let days = RwSignal::new(STORED.load().unwrap_or_default());
    if let Some(day) = days.read_untracked().days.last().filter(|day| !day.has_par()) {
        play_par(Oracle::default(), days, day.number, daily_deal(&date(day.number)).write());
    }
    let streak = days.read_untracked().streak(today);
    let body = move || {
        days.read()
            .get(today)
            .map_or_else(|| invitation(today, under_way), |day| result(day, streak))
    };
    view! {
        <section class="daily">
            <p class="eyebrow">{date(today)}</p>
            {body}
            <p class="streak" hidden={streak == 0}>
                <Icon glyph=Glyph::Trophy />
                {format!("{streak} day{} in a row", if streak == 1 { "" } else { "s" })}
            </p>
        </section>
        {move || earlier(&days.read(), today)}
    }
    .into_any()
}

/// Has Expert play the day's next hand, and goes on until it has played them all.
fn play_par(expert: Oracle<Answer>, days: RwSignal<Days>, number: u16, record: String) {
    expert.ask(&Question::Par(record), move |answer| {
        let Some(Answer::Par(record)) = answer else {
            return warn("Expert could not play the daily deal. Reload to try again.");
        };
        let game = Record::read(record.as_bytes()).and_then(|record| record.replay());
        let par = hand_points(&game.expect("the worker writes only legal play"));
        let finished = par.len() == SideGame::DAILY_HANDS;
        let mut days_now = days.write();
        days_now
            .days
            .iter_mut()
            .filter(|day| day.number == number)
            .for_each(|day| day.par.clone_from(&par));
        if finished {
            STORED.save(&days_now);
        } else {
            play_par(expert, days, number, record);
        }
    });
}

fn invitation(today: u16, under_way: Option<usize>) -> AnyView {
    // Another tab may have begun or finished the day since this page was drawn.
    let play = move |_| match collect() {
        Some(_) => side_game::resume(SideGame::Daily),
        None if STORED.load().is_some_and(|days| days.get(today).is_some()) => {
            _ = window().location().reload();
        }
        None => side_game::start(SideGame::Daily, &daily_deal(&date(today)), "#daily"),
    };
    view! {
        <h2>"Today's four hands"</h2>
        <div class="four">{(0..SideGame::DAILY_HANDS).map(|_| view! { <CardBack /> }).collect_view()}</div>
        <p>"Everyone gets the same cards and the same bots. Then Expert takes your seat: can you outscore it?"</p>
        <button class="btn primary" on:click=play>
            {under_way.map_or("Play today's deal".into(), |played| format!("Continue with hand {}", played + 1))}
        </button>
        <p class="fine">"Your match in progress stays as it is."</p>
    }
    .into_any()
}

fn result(day: &Day, streak: usize) -> AnyView {
    let ([own, par], date, ready) = (day.totals(), date(day.number), day.has_par());
    let title = match own - par {
        _ if !ready => "Expert is playing your hands…".to_owned(),
        0 => "Level with Expert".to_owned(),
        lead @ 1.. => format!("You beat Expert by {lead}"),
        lead => format!("Expert is ahead by {}", -lead),
    };
    let row = |name: &'static str, hands: &[i16], total: Option<i32>| {
        let cell = |hand| view! { <td>{hands.get(hand).map_or("·".into(), |&each: &i16| signed(each.into()))}</td> };
        let cells = (0..SideGame::DAILY_HANDS).map(cell).collect_view();
        view! { <tr><th scope="row">{name}</th>{cells}<td><b>{total.map_or("·".into(), points)}</b></td></tr> }
    };
    let heads = (1..=SideGame::DAILY_HANDS).map(|hand| view! { <th scope="col">{hand}</th> });
    let line = format!("{}\n{}", day.share_line(&date, streak), route::absolute("#daily"));
    view! {
        <h2>{title}</h2>
        <table aria-label="Your side's points">
            <thead><tr><th scope="col">"Hand"</th>{heads.collect_view()}<th scope="col">"Total"</th></tr></thead>
            <tbody>{row("You", &day.points, Some(own))}{row("Expert", &day.par, ready.then_some(par))}</tbody>
        </table>
        <p class="fine">{if day.assisted { "Played with a hint or an undo. " } else { "" }}"There is a new deal at midnight."</p>
        <div class="actions">
            <a class="btn" href=Source::Match(format!("daily-{date}")).fragment()>"Review"</a>
            <button class="btn primary" disabled=!ready on:click=move |_| copy_text(line.clone())>"Share result"</button>
        </div>
    }
    .into_any()
}

fn earlier(days: &Days, today: u16) -> Option<AnyView> {
    let row = |day: &Day| {
        let ([own, par], date) = (day.totals(), date(day.number));
        view! {
            <li>
                <a href=Source::Match(format!("daily-{date}")).fragment()>
                    <span class="about">
                        <b>{date.clone()}</b>
                        <small>{format!("You {}", points(own))}{day.has_par().then(|| format!(" · Expert {}", points(par)))}</small>
                    </span>
                    {day.has_par().then(|| view! { <span class="badge" class:best={own > par}>{signed(own - par)}</span> })}
                    <Icon glyph=Glyph::Right />
                </a>
            </li>
        }
    };
    let rows: Vec<_> =
        days.days.iter().rev().filter(|day| day.number != today).take(RECENT).map(row).collect();
    (!rows.is_empty()).then(|| {
        view! { <h2 class="eyebrow">"Earlier days"</h2><ul class="rows panel">{rows}</ul> }
            .into_any()
    })
}
