//! `spades review`: what each of a seat's choices cost, on what it could know.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Value, json};
use spades_coach::{Coach, Comparison, Turn, Verdict, Wording, turns};
use spades_rules::{Phase, Seat};

use crate::input::read_match;

const COSTLIEST: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The match record, or - for standard input
    file: PathBuf,
    /// The seat whose choices are priced
    #[arg(long, value_name = "N", default_value_t = 0)]
    seat: u8,
    /// The same record and seed always get the same review
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (record, game) = read_match(&args.file)?;
    let (rules, last) = (record.rules, record.rules.players() - 1);
    let seat = Seat::try_from(args.seat).ok().filter(|&seat| rules.has_seat(seat));
    let seat =
        seat.with_context(|| format!("--seat {}: this table has seats 0 to {last}", args.seat))?;
    ensure!(
        record.hands.is_empty() || record.hands.iter().any(|hand| hand.is_dealt()),
        "no hand of this record has a deal, and a review needs the cards"
    );

    let all = (0..game.hand_count()).flat_map(|hand| turns(&game, hand));
    let choices: Vec<Turn> = all.filter(|turn| turn.seat == seat && turn.is_choice()).collect();
    let coach = Coach::default();
    let bar = ProgressBar::new(choices.len() as u64);
    let judge = |turn: Turn| {
        coach.judge(&turn.view, turn.action, turn.seed(args.seed)).map(|verdict| (turn, verdict))
    };
    let judged: Vec<(Turn, Verdict)> =
        choices.into_par_iter().filter_map(judge).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();

    let wording = Wording::new(rules, record.names);
    let out = &mut io::stdout().lock();
    if args.json {
        let decisions: Vec<Value> =
            judged.iter().map(|(turn, verdict)| decision(turn, verdict, &wording)).collect();
        Ok(writeln!(out, "{}", json!({"seat": seat, "decisions": decisions}))?)
    } else {
        Ok(report(out, &judged, &wording)?)
    }
}

fn decision(turn: &Turn, verdict: &Verdict, wording: &Wording) -> Value {
    let rules = &turn.view.rules;
    let rounded = |number: f32| (f64::from(number) * 1000.0).round() / 1000.0;
    json!({
        "hand": turn.hand,
        "phase": turn.view.phase,
        "trick": trick(turn),
        "action": verdict.action.to_json(rules),
        "best": verdict.advice.best.to_json(rules),
        "loss": rounded(verdict.loss),
        "reason": wording.reason(&verdict.advice.reason),
        "mistake": verdict.mistake,
        "comparison": verdict.comparison(),
        "judged_by": verdict.advice.yardstick,
        "win_chance": verdict.chance().map(rounded),
        "win_chance_loss": rounded(verdict.chance_loss),
    })
}

/// From 1.
fn trick(turn: &Turn) -> Option<usize> {
    (turn.view.phase == Phase::Playing)
        .then(|| turn.view.plays.len() / turn.view.rules.players() + 1)
}

fn report(out: &mut impl Write, judged: &[(Turn, Verdict)], wording: &Wording) -> io::Result<()> {
    let mut costliest: Vec<_> = judged
        .iter()
        .filter(|(_, verdict)| verdict.comparison() == Some(Comparison::Worse))
        .collect();
    costliest.sort_by(|(_, a), (_, b)| a.by_cost(b));
    costliest.truncate(COSTLIEST);
    for (title, rows) in [("Costliest", costliest), ("Every choice", judged.iter().collect())] {
        if !rows.is_empty() {
            writeln!(
                out,
                "{title}\nHand  Trick  Chosen     Best         Loss   Win  Why the best"
            )?;
            rows.iter()
                .try_for_each(|(turn, verdict)| writeln!(out, "{}", row(turn, verdict, wording)))?;
            writeln!(out)?;
        }
    }
    let mistakes = judged.iter().filter(|(_, verdict)| verdict.mistake).count();
    let lost = judged.iter().fold(0.0, |lost, (_, verdict)| lost + verdict.loss);
    writeln!(
        out,
        "Choices: {}. Mistakes (marked ?): {mistakes}. Points lost: {lost:.1}.",
        judged.len()
    )
}

fn row(turn: &Turn, verdict: &Verdict, wording: &Wording) -> String {
    format!(
        "{:>4}  {:>5}  {:<9}  {:<9}  {:>5.1}{}  {:>4}  {}",
        turn.hand + 1,
        trick(turn).map_or(String::new(), |trick| trick.to_string()),
        wording.action(verdict.action),
        wording.action(verdict.advice.best),
        verdict.loss,
        if verdict.mistake { '?' } else { ' ' },
        verdict.chance().map_or(String::new(), |chance| format!("{:.0}%", chance * 100.0)),
        wording.reason(&verdict.advice.reason),
    )
}
