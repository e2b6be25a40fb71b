//! The daily deal: starting it, and setting its score beside Expert's.

use leptos::{ev, prelude::*};
use spades_coach::{Answer, Question, daily_deal};
use spades_rules::{Game, Record, Side};
use spades_storage::{self as storage, Day, Days, Entry, history, keys, keys::DAYS, now};
use spades_table::Notes;
use spades_ui::dates::{self, iso as date};
use spades_ui::{
    CardBack, Glyph, Helper, Icon, absolute, copy_text, count, listen, points, signed, warn,
};

use crate::route::{Route, Source};
use crate::{router, solo};

const RECENT: usize = 7;

fn today() -> u16 {
    dates::day_of(now())
}

fn hand_points(game: &Game) -> Vec<i16> {
    game.sheet().iter().take(Day::HANDS).map(|hand| hand.points(Side::default()) as i16).collect()
}

/// The daily deal that was last on the table, as far as it has got, unless it has been taken in.
fn on_table() -> Option<(Day, Entry)> {
    let saved = keys::saved(storage::Game::Daily).load()?;
    let mut record = Record::read(saved.record.as_bytes()).ok()?;
    let (game, notes) = (record.replay().ok()?, Notes::of(&record)?);
    let number = dates::from_iso(notes.id.strip_prefix("daily-")?);
    let day = Day { number, points: hand_points(&game), par: Vec::new(), assisted: notes.assisted };
    // A tie would go on to a fifth hand.
    record.stopped = day.points.len() == Day::HANDS && game.outcome().is_none();
    let when = if number == today() { now() } else { u32::from(number) * 86_400 + 43_200 };
    let entry = Entry { when, record: record.write(), ..saved.entry()? };
    DAYS.load().is_none_or(|days| days.get(number).is_none()).then_some((day, entry))
}

/// Takes a finished daily deal into the results and the history.
pub(super) fn collect() {
    if let Some((day, entry)) = on_table().filter(|(day, _)| day.points.len() == Day::HANDS) {
        history::add(entry);
        DAYS.update(|days| *days = days.clone().merge(Days { days: vec![day] }));
    }
}

/// Goes on with today's deal, or begins it. An earlier day's that was left goes to the history.
fn play() {
    collect();
    match on_table() {
        // Another tab may have finished the day since this screen was drawn.
        _ if DAYS.load().is_some_and(|days| days.get(today()).is_some()) => {
            router::restart_screen()
        }
        Some((day, _)) if day.number == today() => router::go(Route::Table(storage::Game::Daily)),
        left => {
            left.into_iter()
                .filter(|(day, _)| !day.points.is_empty())
                .for_each(|(_, entry)| history::add(entry));
            solo::begin(storage::Game::Daily, &daily_deal(&date(today())), Route::Daily.plain());
        }
    }
}

pub(super) fn page() -> AnyView {
    collect();
    let (days, shown) = (RwSignal::new(DAYS.load().unwrap_or_default()), today());
    if let Some(day) = days.read_untracked().days.last().filter(|day| !day.has_par()) {
        play_par(Helper::default(), days, day.number, daily_deal(&date(day.number)).write());
    }
    listen(ev::visibilitychange, move |_| _ = (today() != shown).then(router::restart_screen));
    let streak = days.read_untracked().streak(shown);
    let body = move || days.read().get(shown).map_or_else(invitation, |day| result(day, streak));
    view! {
        <section class="daily">
            <p class="eyebrow">{date(shown)}</p>
            {body}
            <p class="streak" hidden={streak == 0}>
                <Icon glyph=Glyph::Trophy />
                {format!("{} in a row", count(streak, "day"))}
            </p>
        </section>
        {move || earlier(&days.read(), shown)}
    }
    .into_any()
}

/// Has Expert play the day's next hand, and goes on until it has played them all.
fn play_par(expert: Helper, days: RwSignal<Days>, number: u16, record: String) {
    expert.ask(&Question::Par(record), move |answer| {
        let Some(Answer::Par(record)) = answer else {
            return warn("Expert could not play the daily deal. Reload to try again.");
        };
        let game = Record::read(record.as_bytes()).and_then(|record| record.replay());
        let par = hand_points(&game.expect("the worker writes only legal play"));
        let finished = par.len() == Day::HANDS;
        let note = |days: &mut Days| {
            days.days
                .iter_mut()
                .filter(|day| day.number == number)
                .for_each(|day| day.par.clone_from(&par));
        };
        days.update(note);
        if finished { DAYS.update(note) } else { play_par(expert, days, number, record) }
    });
}

fn invitation() -> AnyView {
    let under_way =
        on_table().filter(|(day, _)| day.number == today()).map(|(day, _)| day.points.len());
    view! {
        <h2>"Today's four hands"</h2>
        <div class="four">{(0..Day::HANDS).map(|_| view! { <CardBack /> }).collect_view()}</div>
        <p>"Everyone gets the same cards and the same bots. Then Expert takes your seat: can you outscore it?"</p>
        <button class="btn primary" on:click=|_| play()>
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
        let cells = (0..Day::HANDS).map(cell).collect_view();
        view! { <tr><th scope="row">{name}</th>{cells}<td><b>{total.map_or("·".into(), points)}</b></td></tr> }
    };
    let heads = (1..=Day::HANDS).map(|hand| view! { <th scope="col">{hand}</th> });
    let line = format!("{}\n{}", share_line(day, &date, streak), absolute(&Route::Daily.plain()));
    view! {
        <h2>{title}</h2>
        <table aria-label="Your side's points">
            <thead><tr><th scope="col">"Hand"</th>{heads.collect_view()}<th scope="col">"Total"</th></tr></thead>
            <tbody>{row("You", &day.points, Some(own))}{row("Expert", &day.par, ready.then_some(par))}</tbody>
        </table>
        <p class="fine">{if day.assisted { "Played with a hint or an undo. " } else { "" }}"There is a new deal at midnight."</p>
        <div class="actions">
            <a class="btn" href=review_of(&date)>"Review"</a>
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
                <a href=review_of(&date)>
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

fn review_of(date: &str) -> String {
    router::href(Route::review(Source::History(format!("daily-{date}")), None))
}

/// Tells how each hand went beside Expert's, and nothing of its cards or bids.
fn share_line(day: &Day, date: &str, streak: usize) -> String {
    let square = |(&own, &par): (&i16, &i16)| match i32::from(own) - i32::from(par) {
        10.. => '🟩',
        -9..10 => '🟨',
        _ => '🟥',
    };
    let squares: String = day.points.iter().zip(&day.par).map(square).collect();
    let ([own, par], assisted) = (day.totals(), if day.assisted { ", assisted" } else { "" });
    format!(
        "Spades daily {date} {squares} {} against Expert{assisted} · streak {streak}",
        signed(own - par)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_line_spoils_nothing() {
        let day = Day {
            number: 0,
            points: vec![70, 41, -50, 60],
            par: vec![60, 40, 40, 60],
            assisted: true,
        };
        let line = "Spades daily 2026-12-24 🟩🟨🟥🟨 −79 against Expert, assisted · streak 2";
        assert_eq!(share_line(&day, "2026-12-24", 2), line);
    }
}
