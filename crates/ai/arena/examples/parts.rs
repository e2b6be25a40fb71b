//! Measures what a part of Expert is worth. See docs/bots.md.

use std::time::Duration;

use clap::{Parser, ValueEnum};
use spades_arena::{Arena, Entrant};
use spades_bots::{Bot, Budget, Level, Part};
use spades_rules::Rules;

/// Plays Expert, less some parts, against another bot.
#[derive(Parser)]
struct Args {
    /// The parts to switch off, with commas between
    #[arg(value_delimiter = ',', num_args = 1, required = true, action = clap::ArgAction::Set)]
    without: Vec<Without>,
    /// A level, an outside bot ("cmd:PROGRAM ARGS"), or "whole" for Expert at the same budget
    against: String,
    #[arg(long, default_value_t = 100)]
    matches: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A record's rules, as JSON
    #[arg(long, default_value = r#"{"blind_nil": false}"#)]
    rules: String,
    /// The work that it gets for a decision
    #[arg(long, default_value_t = Budget::EXPERT.work())]
    budget: u32,
    /// Seat it beside this bot, in place of its twin
    #[arg(long)]
    partner: Option<String>,
    /// Take the margin in points over each hand played from every side, at the same score
    #[arg(long)]
    replay: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Without {
    Nothing,
    Search,
    Network,
    Inference,
    Styles,
    Prior,
    Match,
    Endings,
    Bids,
    Manners,
    Signals,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let budget = Budget::new(args.budget);
    let less = |bot: Bot, part: &Without| match part {
        Without::Nothing => bot,
        Without::Search => bot.with_budget(Budget::NONE),
        Without::Network => Bot::new(Level::Hard).with_budget(budget),
        Without::Inference => bot.without(Part::Inference),
        Without::Styles => bot.without(Part::Styles),
        Without::Prior => bot.without(Part::Prior),
        Without::Match => bot.without(Part::Match),
        Without::Endings => bot.without(Part::Endings),
        Without::Bids => bot.without(Part::Bids),
        Without::Manners => bot.without(Part::Manners),
        Without::Signals => bot.without(Part::Signals),
    };
    let entrant = |text: &str| Entrant::parse(text, Duration::from_secs(60));
    let whole = Bot::new(Level::Expert).with_budget(budget);
    let mut lesser = args.without.iter().fold(whole.clone(), less).into();
    if let Some(partner) = &args.partner {
        lesser = Entrant::with_partner(lesser, entrant(partner)?);
    }
    let rules = Rules::from_json(&serde_json::from_str(&args.rules)?)?;
    let mut arena = Arena::new(rules).matches(args.matches).seed(args.seed);
    if args.replay {
        arena = arena.replaying();
    }
    let against = match args.against.as_str() {
        "whole" => whole.into(),
        other => entrant(other)?,
    };
    let report = arena.run(&lesser, &against)?;

    let ([low, high], wins) = (report.ci95().map(|it| 100.0 * it), 100.0 * report.win_rate());
    let [least, most] = report.points_ci95().unwrap_or([f64::NAN; 2]);
    let (matches, points, reach) =
        (report.matches(), report.points_per_hand(), (most - least) / 2.0);
    println!(
        "{matches} matches: wins {wins:.1}% ({low:.1} to {high:.1}), {points:+.1} ± {reach:.1} a hand"
    );
    println!("Milliseconds a decision: {:.2?}", report.ms_per_decision());
    Ok(())
}
