//! The chance of winning the match: from the score between hands, and from the search within them.

use leptos::{html, prelude::*};
use spades_coach::{chance_after, chance_before};

use super::state::Study;
use crate::chart::{self, Point};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Reading {
    point: Point,
    hand: usize,
    at: usize,
    mistake: bool,
}

pub(super) fn graph(study: Study) -> AnyView {
    let readings = Memo::new(move |_| readings(study));
    let current = Memo::new(move |_| {
        let here = (study.hand.get(), study.at.get());
        readings.read().iter().rfind(|each| (each.hand, each.at) <= here).copied()
    });
    let percent = |reading: Option<&Reading>| reading.map_or(0.0, |each| each.point.y * 100.0);
    let line = move || {
        let readings = readings.read();
        let (from, to) = (percent(readings.first()), percent(readings.last()));
        let points: Vec<Point> = readings.iter().map(|each| each.point).collect();
        let mistakes = readings
            .iter()
            .filter(|each| each.mistake)
            .map(|each| chart::mark(each.point, "dot mistake"));
        let cursor = move || current.get().map(|each| chart::mark(each.point, "cursor"));
        let marks = (mistakes.collect_view(), cursor).into_any();
        let label = format!("The chance of winning the match goes from {from:.0}% to {to:.0}%");
        chart::line(&points, label, ["100%".into(), "0%".into()], marks)
    };
    let frame = NodeRef::<html::Div>::new();
    let jump = move |event: web_sys::MouseEvent| {
        let Some(plot) = frame.get().and_then(|frame| frame.query_selector(".plot").ok()?) else {
            return;
        };
        let bounds = plot.get_bounding_client_rect();
        let x = ((f64::from(event.client_x()) - bounds.left()) / bounds.width()) as f32;
        let gap = |reading: &Reading| (reading.point.x - x).abs();
        if let Some(nearest) = readings.get().into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            study.go(nearest.hand, nearest.at);
        }
    };
    view! {
        <h2 class="figure">
            <span>"Chance of winning the match"</span>
            <b>{move || format!("{:.0}%", percent(current.get().as_ref()))}</b>
        </h2>
        <div node_ref=frame on:click=jump>{line}</div>
    }
    .into_any()
}

fn readings(study: Study) -> Vec<Reading> {
    let (subject, hands, verdicts) =
        (study.subject(), study.hands(), study.judging.verdicts.read());
    let (rules, side) = (subject.rules(), subject.side());
    let mut readings = Vec::new();
    for (place, &hand) in hands.iter().enumerate() {
        let (scored, turns) = (&subject.game.sheet()[hand], subject.turns[hand].len());
        let reading = |at: usize, y, mistake| {
            let x = (place as f32 + at as f32 / turns as f32) / hands.len() as f32;
            Reading { point: Point { x, y }, hand, at, mistake }
        };
        readings.push(reading(0, chance_before(&rules, &scored.before, side), false));
        for (&(_, index), verdict) in verdicts.range((hand, 0)..(hand + 1, 0)) {
            readings
                .extend(verdict.chance().map(|chance| reading(index + 1, chance, verdict.mistake)));
        }
        readings.push(reading(turns, chance_after(&rules, scored, side), false));
    }
    readings
}
