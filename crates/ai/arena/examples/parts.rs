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
    /// A level, or an outside bot ("cmd:PROGRAM ARGS")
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
    let mut lesser =
        args.without.iter().fold(Bot::new(Level::Expert).with_budget(budget), less).into();
    if let Some(partner) = &args.partner {
        lesser = Entrant::with_partner(lesser, entrant(partner)?);
    }
    let rules = Rules::from_json(&serde_json::from_str(&args.rules)?)?;
    let arena = Arena::new(rules).matches(args.matches).seed(args.seed).adjusted();
    let report = arena.run(&lesser, &entrant(&args.against)?)?;

    let print = |label: &str, wins: f64, ci95: [f64; 2], points: f64, [least, most]: [f64; 2]| {
        let ([low, high], wins, reach) =
            (ci95.map(|it| 100.0 * it), 100.0 * wins, (most - least) / 2.0);
        println!(
            "{label}: wins {wins:.1}% ({low:.1} to {high:.1}), {points:+.1} ± {reach:.1} a hand"
        );
    };
    let (matches, points) = (report.matches(), report.points_ci95().unwrap_or([f64::NAN; 2]));
    print(
        &format!("{matches} matches"),
        report.win_rate(),
        report.ci95(),
        report.points_per_hand(),
        points,
    );
    if let Some(it) = report.adjusted() {
        print("Without luck", it.win_rate, it.ci95, it.points_per_hand, it.points_ci95);
    }
    println!("Milliseconds a decision: {:.2?}", report.ms_per_decision());
    Ok(())
}
