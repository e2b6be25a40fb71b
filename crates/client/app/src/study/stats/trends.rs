//! Four measures of play, over time.

use std::collections::BTreeMap;

use leptos::prelude::*;
use spades_storage::{Fate, Kind, Summary, history::History};
use spades_ui::{Choice, dates::short as date};

use crate::chart::{self, Point};

/// Fewer matches than this show no trend.
const LEAST: usize = 5;
/// A line has at most this many points.
const POINTS: usize = 24;
/// Each point averages at least this many matches, where there are so many.
const WINDOW: usize = 10;

/// What one match or hand adds to a ratio.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub(super) when: u32,
    pub(super) part: f32,
    pub(super) whole: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Percent,
    Number,
    /// A hand's mark out of 100.
    Hand,
}

pub(super) fn trends(history: std::sync::Arc<History>, kind: Option<Kind>) -> AnyView {
    let has = |assisted| history.counted(kind).any(|each| each.assisted == assisted);
    let (plain, helped) = (has(false), has(true));
    let assisted = RwSignal::new(helped && !plain);
    let charts = move || {
        let losses: BTreeMap<_, _> =
            history.losses.iter().map(|each| (&each.id, &each.hands)).collect();
        let shares = |of: &dyn Fn(&Summary) -> (f32, f32)| -> Vec<Share> {
            let matches = history.counted(kind).filter(|each| each.assisted == assisted.get());
            let all =
                matches.map(|each| Share { when: each.when, part: of(each).0, whole: of(each).1 });
            all.filter(|share| share.whole > 0.0).collect()
        };
        let lost = |each: &Summary| {
            let hands = losses.get(&each.id).map_or(&[][..], |hands| hands);
            (hands.iter().map(|hand| hand.1).sum(), hands.len() as f32)
        };
        [
            trend(
                "Win rate",
                "Of all matches",
                Unit::Percent,
                &shares(&|each| ((each.fate == Fate::Won).into(), 1.0)),
            ),
            trend(
                "Bidding accuracy",
                "Made, with a bag at most",
                Unit::Percent,
                &shares(&|each| (each.accurate.into(), each.bids.into())),
            ),
            trend(
                "Bags a hand",
                "Taken by your side",
                Unit::Number,
                &shares(&|each| (each.bags.into(), each.hands.into())),
            ),
            trend("Points lost a hand", "In the hands you reviewed", Unit::Number, &shares(&lost)),
        ]
    };
    let filter = helped.then(|| {
        view! {
            <Choice
                label="Matches charted"
                options=[(false, "Unassisted"), (true, "With hints or undo")]
                value=move || assisted.get()
                on_change=move |value| assisted.set(value)
            />
        }
    });
    (plain || helped)
        .then(|| view! { <div class="filter">{filter}</div><div class="trends">{charts}</div> })
        .into_any()
}

pub(super) fn trend(
    title: &'static str,
    note: &'static str,
    unit: Unit,
    shares: &[Share],
) -> AnyView {
    let values = moving(shares);
    let (top, things) = match unit {
        Unit::Percent => (1.0, "matches"),
        Unit::Number => {
            (values.iter().fold(1.0, |top: f32, value| top.max(value.ceil())), "matches")
        }
        Unit::Hand => (100.0, "hands"),
    };
    let number = |value: f32| match unit {
        Unit::Percent => format!("{:.0}%", value * 100.0),
        Unit::Number => format!("{value:.1}"),
        Unit::Hand => format!("{value:.0}"),
    };
    let point = |(at, value): (usize, &f32)| Point {
        x: if values.len() > 1 { at as f32 / (values.len() - 1) as f32 } else { 0.5 },
        y: value / top,
    };
    let points: Vec<Point> = values.iter().enumerate().map(point).collect();
    let line = match (values.first().zip(values.last()), points.last(), shares) {
        (Some((&first, &last)), Some(&end), [oldest, ..]) if shares.len() >= LEAST => {
            let label = format!("{title} goes from {} to {}", number(first), number(last));
            let scale = [number(top).replace(".0", ""), "0".into()];
            let line = chart::line(&points, label, scale, chart::mark(end, "dot"));
            let newest = shares.last().unwrap_or(oldest);
            view! { {line}<p class="span"><span>{date(oldest.when)}</span><span>{date(newest.when)}</span></p> }.into_any()
        }
        _ => view! { <p class="none">{format!("Too few {things} to chart: {} of {LEAST}", shares.len())}</p> }.into_any(),
    };
    view! {
        <section class="panel trend">
            <h2>{title}</h2>
            <b hidden={unit == Unit::Hand}>{if shares.is_empty() { "–".into() } else { number(ratio(shares)) }}</b>
            <small>{note}</small>
            {line}
        </section>
    }
    .into_any()
}

fn ratio(shares: &[Share]) -> f32 {
    shares.iter().map(|share| share.part).sum::<f32>()
        / shares.iter().map(|share| share.whole).sum::<f32>()
}

/// A moving average, read at even steps that end on the latest match.
fn moving(shares: &[Share]) -> Vec<f32> {
    let window = (shares.len() / 8).max(WINDOW).min(shares.len().div_ceil(2));
    let step = (shares.len() + 1 - window).div_ceil(POINTS);
    let mut values: Vec<f32> =
        shares.windows(window.max(1)).rev().step_by(step).map(ratio).collect();
    values.reverse();
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_runs_from_the_first_matches_to_the_latest() {
        let rising = |count: u32| -> Vec<Share> {
            (0..count)
                .map(|when| Share { when, part: f32::from(when >= count / 2), whole: 1.0 })
                .collect()
        };
        assert_eq!(moving(&rising(0)), [0.0; 0]);
        assert_eq!(moving(&rising(1)), [1.0]);
        assert_eq!(moving(&rising(4)), [0.0, 0.5, 1.0]);
        let long = moving(&rising(2000));
        assert_eq!((long.len(), long[0], long[POINTS - 1]), (POINTS, 0.0, 1.0));
    }
}
