//! The race, as SVG. It holds only numbers, so the page can take it as markup.
//!
//! Places are percentages, so that the chart fills any box and its labels keep their size.

use spades_rules::{Side, Standing};

use super::Reckoning;

const LEAST_HANDS: i64 = 4;
const MOST_LABELS: i64 = 8;
const MOST_GRID_LINES: i64 = 6;
/// The height of a label, in thousandths of the chart's.
const LABEL_HEIGHT: i64 = 80;

struct Axes {
    hands: i64,
    low: i64,
    high: i64,
    step: i64,
}

impl Axes {
    fn x(&self, hand: usize) -> i64 {
        1000 * hand as i64 / self.hands
    }

    fn y(&self, score: i64) -> i64 {
        1000 * (self.high - score) / (self.high - self.low)
    }
}

/// What goes inside the `<svg>`.
pub fn race_chart(reckoning: &Reckoning) -> String {
    let rules = reckoning.game.rules();
    let start = reckoning.rows.first().map_or(*reckoning.game.standing(), |r| r.setting.standing);
    // A flagged hand leaves the scores level.
    let befores = reckoning.rows.iter().skip(1).map(|row| row.setting.standing);
    let last = (!reckoning.rows.is_empty()).then_some(*reckoning.game.standing());
    let standings: Vec<Standing> = [start].into_iter().chain(befores).chain(last).collect();
    let run = |side: Side| standings.iter().map(move |each| i64::from(each.scores[side]));

    let target = i64::from(rules.options().target);
    let low = rules.sides().flat_map(run).fold(0, i64::min);
    let high = rules.sides().flat_map(run).fold(target, i64::max);
    let step = round_step((high - low) / MOST_GRID_LINES);
    let low = low.div_euclid(step) * step;
    let axes = Axes { hands: LEAST_HANDS.max(standings.len() as i64 - 1), low, high, step };

    let mut svg = grid(&axes, target, start.hands);
    let end = axes.x(standings.len() - 1);
    let mut ends: Vec<_> = rules.sides().filter_map(|s| Some((run(s).next_back()?, s))).collect();
    ends.sort_by_key(|&(score, _)| -score);
    let mut label_y = i64::MIN;
    for (rank, &(score, side)) in ends.iter().enumerate() {
        let places = run(side).enumerate().map(|(hand, score)| (axes.x(hand), axes.y(score)));
        let line: String = places.clone().map(|(x, y)| format!("{x},{y} ")).collect();
        let dot = |(x, y)| format!(r#"<circle cx="{}" cy="{}" r="3"/>"#, percent(x), percent(y));
        let dots: String =
            places.skip(if axes.hands > 24 { standings.len() - 1 } else { 1 }).map(dot).collect();
        // Labels that would overlap are pushed apart, but stay above the foot of the chart.
        let lowest = 1000 - LABEL_HEIGHT * (ends.len() - 1 - rank) as i64;
        label_y = axes.y(score).max(label_y + LABEL_HEIGHT).min(lowest);
        svg += &format!(
            r#"<g class="run side-{}"><svg viewBox="0 0 1000 1000" preserveAspectRatio="none"><polyline points="{line}"/></svg>{dots}{}</g>"#,
            side.index(),
            label("end", end, label_y, score),
        );
    }
    svg
}

fn grid(axes: &Axes, target: i64, hands_before: u16) -> String {
    let line = |class: &str, score: i64| {
        let y = axes.y(score);
        let at = percent(y);
        format!(r#"<line class="{class}" x2="100%" y1="{at}" y2="{at}"/>"#)
            + &label("level", 0, y, score)
    };
    let mut svg = line("target", target);
    for score in (axes.low / axes.step..=axes.high / axes.step).map(|rung| rung * axes.step) {
        if (axes.y(score) - axes.y(target)).abs() >= LABEL_HEIGHT {
            svg += &line(if score == 0 { "zero" } else { "grid" }, score);
        }
    }
    let every = ((axes.hands - 1) / MOST_LABELS + 1) as usize;
    for hand in (every..=axes.hands as usize).step_by(every) {
        svg += &label("hand-number", axes.x(hand), 1000, hand as i64 + i64::from(hands_before));
    }
    svg
}

fn label(class: &str, x: i64, y: i64, number: i64) -> String {
    let number = number.to_string().replace('-', "−");
    format!(r#"<text class="{class}" x="{}" y="{}">{number}</text>"#, percent(x), percent(y))
}

fn percent(thousandths: i64) -> String {
    format!("{}.{}%", thousandths / 10, thousandths % 10)
}

/// The least of 10, 20, 50, 100, 200 and so on that is at least `rough`.
fn round_step(rough: i64) -> i64 {
    let mut steps = (1..10).flat_map(|power| [1, 2, 5].map(|lead| lead * 10_i64.pow(power)));
    steps.find(|&step| step >= rough).unwrap_or(rough)
}
