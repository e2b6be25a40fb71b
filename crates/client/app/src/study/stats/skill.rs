//! How good the player is, from the hands last reviewed, and what to work on.

use std::collections::BTreeMap;

use leptos::prelude::*;
use spades_coach::{Strength, Theme};
use spades_storage::{history::History, reviews::Mark};
use spades_ui::{count, level_name};

use super::trends::{Share, Unit, trend};
use crate::route::{Route, Section};
use crate::router;

const RECENT: usize = 50;
/// The scale runs from this accuracy to 100.
const LOWEST: f32 = 50.0;

/// Nothing, until a hand has been reviewed.
pub(super) fn skill(history: &History) -> Option<AnyView> {
    let marks = history.marks();
    let recent = Some(&marks[marks.len().saturating_sub(RECENT)..]).filter(|it| !it.is_empty())?;
    let strength = Strength::of(&Vec::from_iter(recent.iter().map(|mark| mark.accuracy)));
    let level = strength.map_or_else(
        || view! { <h2>"How good are you?"</h2><p class="muted">{format!("Review {} to find out.", count(Strength::FEWEST_HANDS - recent.len(), "more hand"))}</p> }.into_any(),
        |strength| level(strength, recent.len()),
    );
    let shares = Vec::from_iter(marks.iter().map(|mark| Share {
        when: mark.when,
        part: mark.accuracy.percent(),
        whole: 1.0,
    }));
    let view = view! {
        <section class="panel skill" aria-label="Your level">{level}</section>
        <div class="trends skills">
            {trend("Your accuracy over time", "A running average of reviewed hands", Unit::Hand, &shares)}
            {leak(recent)}
        </div>
    };
    Some(view.into_any())
}

fn level(Strength { accuracy, interval: [low, high], .. }: Strength, hands: usize) -> AnyView {
    let name = |accuracy| Strength::level_of(accuracy).map_or("a beginner", level_name);
    let range = match (name(low), name(high)) {
        (least, most) if least == most => String::new(),
        (least, most) => format!(", so the nearest level could be {least} or as high as {most}"),
    };
    let place = |accuracy: f32| (accuracy.max(LOWEST) - LOWEST) / (100.0 - LOWEST) * 100.0;
    let tick = |(level, accuracy)| view! { <span style=format!("left:{:.1}%", place(accuracy))>{level_name(level)}</span> };
    view! {
        <h2>{format!("You play like {}", name(accuracy))}</h2>
        <div class="levels" aria-hidden="true">
            <i class="range" style=format!("left:{:.1}%;right:{:.1}%", place(low), 100.0 - place(high))></i>
            <i class="here" style=format!("left:{:.1}%", place(accuracy))></i>
            {Strength::levels().map(tick)}
        </div>
        <p class="muted">
            {format!("Accuracy {accuracy:.0} in your last {} without hints. The true figure is likely between {low:.0} and {high:.0}{range}.", count(hands, "reviewed hand"))}
        </p>
    }
    .into_any()
}

/// Each theme's mistakes and their cost, the costliest first.
fn leaks(marks: &[&Mark]) -> Vec<(Theme, usize, f32)> {
    let mut all = BTreeMap::<Theme, (usize, f32)>::new();
    for &(theme, cost) in marks.iter().flat_map(|mark| &mark.leaks) {
        let (times, total) = all.entry(theme).or_default();
        (*times, *total) = (*times + 1, *total + cost);
    }
    let mut all =
        Vec::from_iter(all.into_iter().map(|(theme, (times, cost))| (theme, times, cost)));
    all.sort_by(|a, b| b.2.total_cmp(&a.2));
    all
}

fn leak(marks: &[&Mark]) -> AnyView {
    let (leaks, a_hand) = (leaks(marks), |cost: f32| cost / marks.len() as f32);
    let drill = |theme: Theme| {
        router::href(Route::Learn(Section::Puzzles, format!("theme={}", theme.key())))
    };
    let body = match leaks.split_first() {
        None => view! { <p class="muted">"None found in these hands."</p> }.into_any(),
        Some((&(theme, times, cost), others)) => {
            let other = |&(theme, _, cost): &(Theme, usize, f32)| {
                view! { <li><a href=drill(theme)>{theme.name()}</a><span>{format!("{:.1} a hand", a_hand(cost))}</span></li> }
            };
            view! {
                <b>{theme.name()}</b>
                <small>{format!("{}, costing {:.1} points a hand", count(times, "choice"), a_hand(cost))}</small>
                <a class="btn primary" href=drill(theme)>"Drill it"</a>
                <ul aria-label="Other leaks">{others.iter().take(3).map(other).collect_view()}</ul>
            }
            .into_any()
        }
    };
    view! { <section class="panel trend leak"><h2>"Your biggest leak"</h2>{body}</section> }
        .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_biggest_leak_is_the_costliest_and_not_the_commonest() {
        let mark = |leaks: &[(Theme, f32)]| Mark {
            hand: 0,
            when: 0,
            accuracy: Default::default(),
            leaks: leaks.into(),
            counts: true,
        };
        let marks =
            [mark(&[(Theme::Bags, 9.0), (Theme::Covering, 60.0)]), mark(&[(Theme::Bags, 18.0)])];
        assert_eq!(
            leaks(&Vec::from_iter(&marks)),
            [(Theme::Covering, 1, 60.0), (Theme::Bags, 2, 27.0)]
        );
    }
}
