//! `spades puzzles`: the built-in puzzles.

use std::io::{self, Write};

use serde_json::{Value, json};
use spades_coach::{Puzzle, puzzles};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object, with each puzzle's record and answer
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (all, out) = (puzzles(), &mut io::stdout().lock());
    if args.json {
        let listed = all.iter().map(to_json).collect::<anyhow::Result<Vec<_>>>()?;
        return Ok(writeln!(out, "{}", json!({"puzzles": listed}))?);
    }
    writeln!(out, "Puzzle    Rating  Themes")?;
    for puzzle in &all {
        let themes = Vec::from_iter(puzzle.themes.iter().map(|theme| theme.key()));
        writeln!(out, "{:<8}  {:>6}  {}", puzzle.id(), puzzle.rating, themes.join(", "))?;
    }
    Ok(writeln!(out, "{} puzzles. Add --json for their records and answers.", all.len())?)
}

fn to_json(puzzle: &Puzzle) -> anyhow::Result<Value> {
    let record = puzzle.record();
    let accept = puzzle.accept(&record.rules).into_iter().map(|it| it.to_json(&record.rules));
    Ok(json!({
        "id": puzzle.id(),
        "record": serde_json::from_str::<Value>(&record.write())?,
        "accept": Vec::from_iter(accept),
        "themes": puzzle.themes,
        "rating": puzzle.rating,
    }))
}
