//! An arena's report, as a table or as JSON.

use serde_json::{Value, json};
use spades_arena::{Habits, Report, Verdict};

use super::Args;

pub(super) struct Summary<'a> {
    pub(super) names: [String; 2],
    pub(super) args: &'a Args,
    pub(super) report: Report,
}

/// A figure for one entrant: its key, its label, and what is counted out of what.
type Figure = (&'static str, &'static str, fn(&Habits) -> (u64, u64));

const AVERAGES: [Figure; 2] = [
    ("mean_contract", "Contract, on average", |h| (h.tricks_bid, h.contracts)),
    ("bags_per_hand", "Bags a hand", |h| (h.bags, h.hands)),
];
const RATES: [Figure; 5] = [
    ("set_rate", "Contracts set", |h| (h.sets, h.contracts)),
    ("nil_rate", "Nils, of all bids", |h| (h.nils, h.bids)),
    ("nil_made_rate", "Nils made", |h| (h.nils_made, h.nils)),
    ("blind_nil_rate", "Blind Nils, of all bids", |h| (h.blind_nils, h.bids)),
    ("blind_nil_made_rate", "Blind Nils made", |h| (h.blind_nils_made, h.blind_nils)),
];

impl Summary<'_> {
    /// `None` for an entrant that had nothing to count.
    fn figure(&self, (_, _, counts): Figure) -> [Option<f64>; 2] {
        let habits = self.report.habits();
        habits.each_ref().map(counts).map(|(part, all)| (all > 0).then(|| part as f64 / all as f64))
    }

    pub(super) fn json(&self) -> Value {
        let report = &self.report;
        let mut json = json!({
            "bots": self.names,
            "seed": self.args.seed,
            "rules": self.args.rules.to_json(),
            "matches": report.matches(),
            "hands": report.hands(),
            "win_rate": report.win_rate(),
            "ci95": report.ci95(),
            "even": report.even(),
            "points_per_hand": report.points_per_hand(),
            "points_ci95": report.points_ci95(),
            "ms_per_decision": report.ms_per_decision(),
            "replay": self.args.replay,
            "verdict": self.args.sequential.map(|_| match report.verdict() {
                Some(Verdict::Better) => "better",
                Some(Verdict::NotBetter) => "not-better",
                None => "undecided",
            }),
        });
        for figure in AVERAGES.into_iter().chain(RATES) {
            json[figure.0] = json!(self.figure(figure));
        }
        json
    }

    pub(super) fn text(&self) -> String {
        let Summary { names: [a, b], args, report } = self;
        let [low, high] = report.ci95().map(percent);
        let reach = report.points_ci95().map(|[low, high]| format!(" ± {:.1}", (high - low) / 2.0));
        let mut lines = vec![
            format!("A: {a}\nB: {b}"),
            format!("{} matches, {} hands, seed {}\n", report.matches(), report.hands(), args.seed),
            format!(
                "A wins {} (95% interval {low} to {high}; even is {})",
                percent(report.win_rate()),
                percent(report.even())
            ),
            format!(
                "A's margin is {:+.1}{} points a hand{}",
                report.points_per_hand(),
                reach.unwrap_or_default(),
                if args.replay { ", with each hand played from every side" } else { "" }
            ),
        ];
        lines.extend(args.sequential.map(|margin| match report.verdict() {
            Some(Verdict::Better) => "Sequential test: A is better".into(),
            Some(Verdict::NotBetter) => {
                format!("Sequential test: A is not better by {}", percent(margin))
            }
            None => "Sequential test: undecided".into(),
        }));
        let row = |label: &str, [a, b]: [String; 2]| format!("{label:24}{a:>10}{b:>10}");
        let figure = |figure: Figure, show: fn(f64) -> String| {
            row(figure.1, self.figure(figure).map(|value| value.map_or("-".into(), show)))
        };
        lines.extend([String::new(), row("", ["A".into(), "B".into()])]);
        lines.extend(AVERAGES.map(|average| figure(average, |value| format!("{value:.2}"))));
        lines.extend(RATES.map(|rate| figure(rate, percent)));
        lines.push(row(
            "Milliseconds a decision",
            report.ms_per_decision().map(|ms| format!("{ms:.3}")),
        ));
        lines.join("\n")
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
