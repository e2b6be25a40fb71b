//! `spades bot`: speaks the bot protocol on standard input and output.

use std::io;

use spades_bots::{Bot, Level};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// random, easy, normal, hard or expert
    level: Level,
    /// The same request and seed always get the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Accepted for symmetry: the answers are always JSON
    #[arg(long, hide = true)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    Ok(spades_arena::serve(&Bot::new(args.level), args.seed, io::stdin().lock(), io::stdout())?)
}
