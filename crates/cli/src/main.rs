//! The `spades` command. Each subcommand is one module, with an `Args` and a `run`.

// `eprintln!` panics when standard error is full or closed.
#![deny(clippy::print_stderr)]

mod arena;
#[cfg(feature = "site")]
mod backup;
mod bench;
mod bot;
mod hint;
mod input;
#[cfg(feature = "site")]
mod location;
#[cfg(feature = "site")]
mod move_site;
#[cfg(feature = "site")]
mod players;
mod puzzles;
mod replay;
mod review;
mod schedule;
#[cfg(feature = "site")]
mod serve;
#[cfg(feature = "site")]
mod site;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A free, open game of Spades. With no command, serves the game and opens it in your browser.
#[derive(Parser)]
#[command(name = "spades", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "site")]
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game and open it in your browser
    #[cfg(feature = "site")]
    Serve(Box<serve::Args>),
    /// Write the game as a static site that works on any host, under any path
    #[cfg(feature = "site")]
    Site(site::Args),
    /// List reports, and rename or ban a server's players
    #[cfg(feature = "site")]
    Players(players::Args),
    /// Copy a running or stopped server's SQLite database to a file
    #[cfg(feature = "site")]
    Backup(backup::Args),
    /// Copy a stopped server's whole site from SQLite into PostgreSQL
    #[cfg(feature = "site")]
    Move(move_site::Args),
    /// Check a match record and print its score sheet
    Replay(replay::Args),
    /// Give the coach's choice for the seat to act in a record, and why
    Hint(hint::Args),
    /// Price each choice that a seat made in a match record
    Review(review::Args),
    /// List the built-in puzzles
    Puzzles(puzzles::Args),
    /// Print an event's seating
    Schedule(schedule::Args),
    /// Play two bots against each other on the same deals
    Arena(arena::Args),
    /// Speak the bot protocol on standard input and output
    Bot(bot::Args),
    /// Measure engine and search speed on one thread
    Bench(bench::Args),
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let Some(command) = cli.command else {
        #[cfg(feature = "site")]
        return serve::run(cli.serve);
        #[cfg(not(feature = "site"))]
        anyhow::bail!("name a command; `spades --help` lists them");
    };
    match command {
        #[cfg(feature = "site")]
        Command::Serve(args) => serve::run(*args),
        #[cfg(feature = "site")]
        Command::Site(args) => site::run(args),
        #[cfg(feature = "site")]
        Command::Players(args) => players::run(args),
        #[cfg(feature = "site")]
        Command::Backup(args) => backup::run(args),
        #[cfg(feature = "site")]
        Command::Move(args) => move_site::run(args),
        Command::Hint(args) => hint::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Bot(args) => bot::run(args),
        Command::Review(args) => review::run(args),
        Command::Puzzles(args) => puzzles::run(args),
        Command::Schedule(args) => schedule::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Bench(args) => bench::run(args),
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            remark(format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Writes a line to standard error, if that can be written to.
fn remark(line: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// A closed pipe, as in `spades replay FILE | head`, is nobody's mistake.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
