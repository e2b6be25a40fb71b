//! The `spades` command. Each subcommand is one module, with an `Args` and a `run`.

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A free, open game of Spades. With no command, serves the game and opens it in your browser.
#[derive(Parser)]
#[command(name = "spades", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {}

fn run(cli: Cli) -> anyhow::Result<()> {
    let Some(command) = cli.command else {
        anyhow::bail!("name a command; `spades --help` lists them");
    };
    match command {}
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// A closed pipe, as in `spades replay FILE | head`, is nobody's mistake.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
