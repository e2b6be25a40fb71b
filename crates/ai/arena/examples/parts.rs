//! Measures what a part of Expert is worth. See docs/bots.md.

use std::time::Duration;

use clap::{Parser, ValueEnum};
use spades_arena::{Arena, Entrant};
use spades_bots::{Bot, Budget, Level, Part};
use spades_rules::{Options, Rules};

/// Plays Expert, less one part, under Standard rules without blind Nil.
#[derive(Parser)]
struct Args {
    without: Without,
    /// A level, or an outside bot ("cmd:PROGRAM ARGS")
    against: String,
    #[arg(long, default_value_t = 100)]
    matches: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Without {
    Search,
    Network,
    Inference,
    Prior,
    Match,
    Endings,
    Bids,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args = Args::parse();
    let expert = Bot::new(Level::Expert);
    let lesser = match args.without {
        Without::Search => expert.with_budget(Budget::NONE),
        Without::Network => Bot::new(Level::Hard).with_budget(Budget::EXPERT),
        Without::Inference => expert.without(Part::Inference),
        Without::Prior => expert.without(Part::Prior),
        Without::Match => expert.without(Part::Match),
        Without::Endings => expert.without(Part::Endings),
        Without::Bids => expert.without(Part::Bids),
    };
    let mut options = Options::default();
    options.blind_nil = false;
    let arena = Arena::new(Rules::new(options)?).matches(args.matches).seed(args.seed);
    let report =
        arena.run(&lesser.into(), &Entrant::parse(&args.against, Duration::from_secs(60))?)?;

    let [low, high] = report.ci95().map(|share| 100.0 * share);
    let [least, most] = report.points_ci95().unwrap_or([f64::NAN; 2]);
    println!(
        "{} matches: wins {:.1}% ({low:.1} to {high:.1})",
        report.matches(),
        100.0 * report.win_rate()
    );
    println!("{:+.1} points a hand ({least:+.1} to {most:+.1})", report.points_per_hand());
    Ok(())
}
