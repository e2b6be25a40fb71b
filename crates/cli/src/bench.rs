//! `spades bench`: engine and search speed on one thread.

use std::io::{self, Write};
use std::time::Instant;

use serde_json::json;
use spades_rules::play_random_hands;

const HANDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let began = Instant::now();
    let signature = format!("{:016x}", play_random_hands(0, HANDS));
    let hands_per_second = (HANDS as f64 / began.elapsed().as_secs_f64()).round();
    let mut out = io::stdout();
    if args.json {
        writeln!(out, "{}", json!({"hands_per_second": hands_per_second, "signature": signature}))?;
    } else {
        writeln!(out, "Random hands a second  {hands_per_second}")?;
        writeln!(out, "Signature              {signature}")?;
    }
    Ok(())
}
