//! `spades review`: what each of a seat's choices cost, on what it could know.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::{Value, json};
use spades_coach::{
    Accuracy, Advice, Coach, Comparison, Grade, Split, Theme, Turn, Verdict, Wording, causes, turns,
};
use spades_rules::{Game, Rules, Seat};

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

    let hands = Vec::from_iter((0..game.hand_count()).map(|hand| turns(&game, hand)));
    let choices: Vec<&Turn> =
        hands.iter().flatten().filter(|turn| turn.seat == seat && turn.is_choice()).collect();
    let coach = Coach::default();
    let bar = ProgressBar::new(choices.len() as u64);
    let judge = |turn: &&Turn| coach.judge(&turn.view, turn.action, args.seed);
    let verdicts: Vec<Option<Verdict>> =
        choices.par_iter().map(judge).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();

    let judged =
        choices.into_iter().zip(&verdicts).filter_map(|(turn, it)| Some((turn, it.as_ref()?)));
    let (judged, wording) = (Vec::from_iter(judged), Wording::new(rules, record.names));
    let is_reviewed = |&hand: &usize| judged.iter().any(|(turn, _)| turn.hand == hand);
    let finished = (0..game.sheet().len()).filter(is_reviewed);
    let results =
        Vec::from_iter(finished.map(|hand| result(&game, &hands[hand], seat, &judged, &wording)));
    let accuracy = Accuracy::of(judged.iter().map(|&(_, verdict)| verdict));
    let split = results.iter().map(|hand| hand.split).sum();
    let out = &mut io::stdout().lock();
    if args.json {
        let decisions = judged.iter().map(|(turn, verdict)| decision(turn, verdict, &wording));
        let hands = results.iter().map(|HandResult { hand, accuracy, split, causes }| {
            json!({"hand": hand, "accuracy": rounded(accuracy.percent()), "split": split_json(*split), "causes": causes})
        });
        let review = json!({
            "seat": seat,
            "accuracy": rounded(accuracy.percent()),
            "split": split_json(split),
            "hands": Vec::from_iter(hands),
            "decisions": Vec::from_iter(decisions),
        });
        return Ok(writeln!(out, "{review}")?);
    }
    choices_table(out, &judged, &wording)?;
    for HandResult { hand, accuracy, split, causes } in &results {
        writeln!(out, "Hand {}: {}", hand + 1, summary(*accuracy, *split))?;
        causes.iter().try_for_each(|cause| writeln!(out, "  {cause}"))?;
    }
    let graded = |grade| judged.iter().filter(|(_, it)| it.grade() == Some(grade)).count();
    let grades = Grade::ALL.map(|grade| format!("{} {}", grade.name(), graded(grade)));
    writeln!(out, "In all: {}", summary(accuracy, split))?;
    Ok(writeln!(out, "Choices: {}. {}.", judged.len(), grades.join(", "))?)
}

type Judged<'a> = (&'a Turn, &'a Verdict);

/// A finished hand, from 0.
struct HandResult {
    hand: usize,
    accuracy: Accuracy,
    split: Split,
    causes: Vec<String>,
}

fn result(
    game: &Game,
    turns: &[Turn],
    seat: Seat,
    judged: &[Judged],
    wording: &Wording,
) -> HandResult {
    let (rules, hand) = (game.rules(), turns[0].hand);
    let judged = Vec::from_iter(judged.iter().copied().filter(|(turn, _)| turn.hand == hand));
    let verdicts = judged.iter().map(|&(_, verdict)| verdict);
    HandResult {
        hand,
        accuracy: Accuracy::of(verdicts.clone()),
        split: Split::of(rules, &game.sheet()[hand], rules.side_of(seat), verdicts),
        causes: causes(game, hand, turns, &judged).iter().map(|it| wording.cause(it)).collect(),
    }
}

fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}

fn split_json(split: Split) -> Value {
    json!({"dealt": split.dealt, "choices": split.choices, "rest": split.rest})
}

pub(crate) fn choices_json(advice: &Advice, rules: &Rules) -> Value {
    let choices = advice.choices.iter().map(|choice| {
        json!({"action": choice.action.to_json(rules), "loss": rounded(choice.loss), "grade": advice.grade(choice)})
    });
    choices.collect()
}

fn decision(turn: &Turn, verdict: &Verdict, wording: &Wording) -> Value {
    let (rules, advice) = (&turn.view.rules, &verdict.advice);
    let is_worse = verdict.comparison() == Some(Comparison::Worse);
    json!({
        "hand": turn.hand,
        "phase": turn.view.phase,
        "trick": turn.trick(),
        "action": verdict.action.to_json(rules),
        "best": advice.best.to_json(rules),
        "loss": rounded(verdict.loss),
        "reason": wording.reason(&advice.reason),
        "choices": choices_json(advice, rules),
        "grade": verdict.grade(),
        "note": wording.note(verdict),
        "theme": Theme::of(&turn.view, advice, verdict.action).first().filter(|_| is_worse),
        "mistake": verdict.mistake,
        "comparison": verdict.comparison(),
        "judged_by": advice.yardstick,
        "win_chance": verdict.chance().map(rounded),
        "win_chance_loss": rounded(verdict.chance_loss),
    })
}

fn summary(accuracy: Accuracy, split: Split) -> String {
    let Split { dealt, choices, rest, .. } = split;
    let (accuracy, result) = (accuracy.rounded(), split.result());
    format!(
        "accuracy {accuracy}. Result {result:+}: cards dealt {dealt:+}, choices {choices:+}, the rest {rest:+}."
    )
}

fn choices_table(out: &mut impl Write, judged: &[Judged], wording: &Wording) -> io::Result<()> {
    let mut costliest = judged.to_vec();
    costliest.retain(|(_, verdict)| verdict.comparison() == Some(Comparison::Worse));
    costliest.sort_by(|(_, a), (_, b)| a.by_cost(b));
    costliest.truncate(COSTLIEST);
    for (title, rows) in [("Costliest", &costliest[..]), ("Every choice", judged)] {
        if !rows.is_empty() {
            writeln!(
                out,
                "{title}\nHand  Trick  Chosen     Best        Loss  Grade        Win  Why the best"
            )?;
            rows.iter().try_for_each(|&judged| writeln!(out, "{}", row(judged, wording)))?;
            writeln!(out)?;
        }
    }
    Ok(())
}

fn row((turn, verdict): Judged, wording: &Wording) -> String {
    format!(
        "{:>4}  {:>5}  {:<9}  {:<9}  {:>5.1}  {:<10}  {:>4}  {}{}",
        turn.hand + 1,
        turn.trick().map_or(String::new(), |trick| trick.to_string()),
        wording.action(verdict.action),
        wording.action(verdict.advice.best),
        verdict.loss,
        verdict.grade().map_or("", Grade::name),
        verdict.chance().map_or(String::new(), |chance| format!("{:.0}%", chance * 100.0)),
        wording.reason(&verdict.advice.reason),
        wording.note(verdict).map_or(String::new(), |note| format!(" {note}")),
    )
}
