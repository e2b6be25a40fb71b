//! `spades schedule`: an event's seating, as an event with the same number would have it.

use std::io::{self, Write};

use anyhow::ensure;
use serde_json::json;
use spades_events::schedule::{Tables, full_rotation, rotating, round_robin};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Each side meets every other once
    RoundRobin,
    /// Players change partners every round, at tables of four
    Rotating,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    format: Format,
    /// How many sides in a round robin, or players with rotating partners
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=128))]
    entrants: u16,
    /// How many rounds [default: all that the format takes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=255))]
    rounds: Option<u16>,
    /// Print one JSON object, with entrants numbered from 0
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let entrants = usize::from(args.entrants);
    let rounds = schedule(args.format, entrants, args.rounds.map(usize::from))?;
    let sitting_out =
        |tables: &Tables| Vec::from_iter((0..entrants).filter(|it| !tables.concat().contains(it)));
    let out = &mut io::stdout().lock();
    if args.json {
        let round = |tables| json!({"tables": tables, "sitting_out": sitting_out(tables)});
        return Ok(writeln!(
            out,
            "{}",
            json!({"rounds": Vec::from_iter(rounds.iter().map(round))})
        )?);
    }
    for (number, tables) in (1..).zip(&rounds) {
        writeln!(out, "Round {number}")?;
        for (number, table) in (1..).zip(tables) {
            let side = |side| numbers(table.iter().skip(side).step_by(2), " & ");
            writeln!(out, "  Table {number:<2}  {} v {}", side(0), side(1))?;
        }
        if let resting @ [_, ..] = &sitting_out(tables)[..] {
            writeln!(out, "  Sitting out: {}", numbers(resting.iter(), ", "))?;
        }
    }
    Ok(())
}

fn schedule(format: Format, entrants: usize, rounds: Option<usize>) -> anyhow::Result<Vec<Tables>> {
    match format {
        Format::Rotating => {
            ensure!(
                entrants >= 4,
                "rotating partners takes at least 4 players, and --entrants is {entrants}"
            );
            Ok(rotating(entrants, rounds.unwrap_or(full_rotation(entrants))))
        }
        Format::RoundRobin => {
            let mut all = round_robin(entrants);
            let (most, rounds) = (all.len(), rounds.unwrap_or(all.len()));
            ensure!(
                rounds <= most,
                "{entrants} sides have all met after round {most}, so --rounds cannot be {rounds}"
            );
            all.truncate(rounds);
            Ok(all)
        }
    }
}

/// From 1, as on a list of names.
fn numbers<'a>(entrants: impl Iterator<Item = &'a usize>, between: &str) -> String {
    Vec::from_iter(entrants.map(|entrant| (entrant + 1).to_string())).join(between)
}
