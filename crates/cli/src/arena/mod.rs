//! `spades arena`: plays two bots against each other.

mod summary;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use spades_arena::{Arena, Entrant, PlayedMatch};
use spades_rules::Rules;

use self::summary::Summary;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot to measure: a level (random, easy, normal, hard, expert), an outside bot
    /// ("cmd:PROGRAM ARGS"), or a mixed pair (LEVEL+BOT)
    a: String,
    /// The bot that holds every other side
    b: String,
    /// Single matches, rounded up so that each run of deals is played from every side
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    matches: u32,
    /// Fixes the deals and the bots' choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A preset's name, or a record's rules as JSON
    #[arg(long, value_name = "PRESET", default_value = "standard", value_parser = rules)]
    rules: Rules,
    /// Changes the speed, never the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write each match's record into this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Stop once it is clear whether A's win rate is even, or better by MARGIN
    #[arg(long, value_name = "MARGIN", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "0.05", value_parser = margin)]
    sequential: Option<f64>,
    /// Take the margin in points over each hand played from every side, at the same score
    #[arg(long)]
    replay: bool,
    /// How long an outside bot may take over one answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn rules(text: &str) -> anyhow::Result<Rules> {
    let text = text.trim();
    let json =
        if text.starts_with(['{', '"']) { serde_json::from_str(text)? } else { Value::from(text) };
    Ok(Rules::from_json(&json)?)
}

fn margin(text: &str) -> anyhow::Result<f64> {
    let margin = text.parse()?;
    ensure!(margin > 0.0 && margin < 0.5, "it must be above 0 and below 0.5");
    Ok(margin)
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds = text.parse()?;
    ensure!(seconds > 0.0 && seconds <= 86_400.0, "it must be above 0 and at most a day");
    Ok(Duration::from_secs_f64(seconds))
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (a, b) = (Entrant::parse(&args.a, args.timeout)?, Entrant::parse(&args.b, args.timeout)?);
    let mut arena = Arena::new(args.rules).matches(args.matches.into()).seed(args.seed);
    if let Some(threads) = args.threads {
        arena = arena.threads(threads.into());
    }
    if let Some(margin) = args.sequential {
        arena = arena.sequential(margin);
    }
    if args.replay {
        arena = arena.replaying();
    }
    if arena.planned() != u64::from(args.matches) {
        crate::remark(format!(
            "Playing {} matches, so that A holds each side equally often.",
            arena.planned()
        ));
    }
    let mut folder = args.save.as_deref().map(Folder::open).transpose()?;

    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} matches, {eta} left{msg}")?;
    let bar =
        ProgressBar::new(arena.planned()).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    let report = arena.watch(&a, &b, |round, report| {
        bar.set_message(format!(", A wins {:.1}%", 100.0 * report.win_rate()));
        bar.set_position(report.matches());
        folder
            .iter_mut()
            .try_for_each(|folder| round.iter().try_for_each(|played| folder.save(played)))
    })?;
    drop(bar);

    let summary = Summary { names: [a.name(), b.name()], args: &args, report };
    let text = if args.json { summary.json().to_string() } else { summary.text() };
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Where records are saved, numbered after any that are there already.
struct Folder<'a> {
    path: &'a Path,
    last: u64,
}

impl Folder<'_> {
    fn open(path: &Path) -> anyhow::Result<Folder<'_>> {
        let files = fs::create_dir_all(path).and_then(|()| fs::read_dir(path));
        let files = files.with_context(|| format!("cannot save into {}", path.display()))?;
        let numbers = files.filter_map(|file| {
            let name = file.ok()?.file_name();
            name.to_str()?.strip_prefix("match-")?.strip_suffix(".json")?.parse::<u32>().ok()
        });
        Ok(Folder { path, last: numbers.max().unwrap_or(0).into() })
    }

    fn save(&mut self, played: &PlayedMatch) -> anyhow::Result<()> {
        self.last += 1;
        let path = self.path.join(format!("match-{:05}.json", self.last));
        let mut record = played.game.record();
        record.names.clone_from(&played.names);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(record.write().as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
