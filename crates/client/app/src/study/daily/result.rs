//! A finished daily deal: its accuracy, and its score beside Expert's.

use std::cmp::Ordering;

use leptos::prelude::*;
use spades_coach::{Accuracy, Answer, Question, daily_deal};
use spades_rules::Record;
use spades_storage::{Day, Days, keys::DAYS};
use spades_ui::{Helper, absolute, copy_text, dates, points, signed, warn};

use super::deals::{hand_points, today};
use super::sharing::{Challenge, route, share_line};
use crate::judging::{with_accuracies, with_subject};
use crate::route::{Route, Source};
use crate::router;

/// Changes a day's result, both on show and stored.
fn note(days: RwSignal<Days>, number: u16, change: impl Fn(&mut Day)) {
    days.try_update(|days| days.change(number, &change));
    DAYS.update(|days| days.change(number, &change));
}

/// Has Expert play the day's next hand, and goes on until it has played them all.
fn play_par(expert: Helper, days: RwSignal<Days>, number: u16, record: String) {
    expert.ask(&Question::Par(record), move |answer| {
        let Some(Answer::Par(record)) = answer else {
            return warn("Expert could not play the daily deal. Reload to try again.");
        };
        let game = Record::read(record.as_bytes()).and_then(|record| record.replay());
        let par = hand_points(&game.expect("the worker writes only legal play"));
        match par.len() {
            Day::HANDS => note(days, number, |day| day.par.clone_from(&par)),
            _ => play_par(expert, days, number, record),
        }
    });
}

/// `days` has a result for this number.
pub(super) fn result(days: RwSignal<Days>, number: u16, challenge: Option<Challenge>) -> AnyView {
    let date = dates::iso(number);
    let (day, source) = (
        Memo::new(move |_| days.read().get(number).cloned().unwrap_or_default()),
        Source::History(format!("daily-{date}")),
    );
    if !day.read_untracked().has_par() {
        play_par(Helper::default(), days, number, daily_deal(&date).write());
    }
    let keep = move |hands: Vec<Accuracy>| {
        queue_microtask(move || note(days, number, |day| day.accuracy.clone_from(&hands)));
        ().into_any()
    };
    let judging = day.read_untracked().accuracy.is_empty().then(|| {
        with_subject(source.clone(), move |subject| match subject {
            Ok(subject) => with_accuracies(subject, Day::HANDS, keep),
            Err(_) => view! { <p class="fine">"This deal is no longer in your history, so it has no accuracy."</p> }.into_any(),
        })
    });
    let copy = move |challenges: bool| {
        let (day, date) = (day.get(), dates::iso(number));
        let streak = if day.late { 0 } else { days.read().streak(today()) };
        let line = share_line(&day, &date, streak);
        let link = absolute(&route(&date, Challenge::of(&day).filter(|_| challenges)).plain());
        copy_text(if challenges { link } else { format!("{line}\n{link}") });
    };
    let is_open = move || day.read().accuracy.is_empty();
    view! {
        <h2 class="headline">
            {move || day.read().accuracy().map(|accuracy| view! { <span>"Accuracy "<b>{accuracy}</b></span> })}
            <small>{move || format!("{} points", points(day.read().totals()[0]))}</small>
        </h2>
        {judging}
        {move || Some(view! { <p class="challenge">{against(Challenge::of(&day.read())?, challenge?)}</p> })}
        {move || table(&day.read())}
        <p class="fine">
            {day.read_untracked().assisted.then_some("Played with a hint or an undo. ")}
            "Accuracy is how near your choices came to the coach's. The score has luck in it too."
        </p>
        <div class="actions">
            <a class="btn" href=router::href(Route::review(source, None))>"Review"</a>
            <button class="btn" on:click=move |_| copy(false)>"Share result"</button>
            <button class="btn primary" disabled=is_open on:click=move |_| copy(true)>"Challenge a friend"</button>
        </div>
    }
    .into_any()
}

fn against(own: Challenge, friends: Challenge) -> String {
    let verdict = match own.accuracy.cmp(&friends.accuracy) {
        Ordering::Greater => "You win the challenge.",
        Ordering::Equal => "The challenge is a draw.",
        Ordering::Less => "Your friend wins the challenge.",
    };
    format!("{verdict} They had {}.", friends.words())
}

fn table(day: &Day) -> AnyView {
    let row = |name: &'static str, hands: Vec<String>, total: Option<String>| {
        let cell = |hand| view! { <td>{hands.get(hand).cloned().unwrap_or("·".into())}</td> };
        let cells = (0..Day::HANDS).map(cell).collect_view();
        view! { <tr><th scope="row">{name}</th>{cells}<td><b>{total.unwrap_or("·".into())}</b></td></tr> }
    };
    let scores = |hands: &[i16]| hands.iter().map(|&hand| signed(hand.into())).collect();
    let (accuracies, [own, par]) =
        (day.accuracy.iter().map(|it| it.rounded().to_string()), day.totals());
    let heads = (1..=Day::HANDS).map(|hand| view! { <th scope="col">{hand}</th> });
    view! {
        <table aria-label="Each hand">
            <thead><tr><th scope="col">"Hand"</th>{heads.collect_view()}<th scope="col">"All"</th></tr></thead>
            <tbody>
                {row("Accuracy", accuracies.collect(), day.accuracy().map(|it| it.to_string()))}
                {row("You", scores(&day.points), Some(points(own)))}
                {row("Expert", scores(&day.par), day.has_par().then(|| points(par)))}
            </tbody>
        </table>
    }
    .into_any()
}
