//! `spades players`: what the operator of a public server does about its players.

use std::io::{self, Write};
use std::time::UNIX_EPOCH;

use anyhow::Result;
use serde_json::json;
use spades_server::operator::{Operator, Player, Report};

use crate::location;

#[derive(clap::Args)]
#[command(mut_args(|arg| arg.global(true)))]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    location: location::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the oldest 200 open reports
    Reports {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print the match that a report is about, for `spades replay -` or `spades review -`
    Match {
        #[arg(value_parser = number)]
        report: i64,
    },
    /// Take a report off the list
    Close {
        #[arg(value_parser = number)]
        report: i64,
    },
    /// List the first 200 players with this text in their name
    Find {
        text: String,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Change a player's name, at their tables and in their past matches too
    Rename {
        #[arg(value_parser = number)]
        player: i64,
        name: String,
    },
    /// Bar a player from Quick play, listed tables and the leaderboard
    Ban {
        #[arg(value_parser = number)]
        player: i64,
    },
    /// Lift a ban
    Unban {
        #[arg(value_parser = number)]
        player: i64,
    },
}

/// A match's record writes a player's id after a `#`.
fn number(typed: &str) -> Result<i64, &'static str> {
    let number = typed.trim().trim_start_matches('#').parse();
    number.or(Err(
        "expected a number, as `spades players reports` or `spades players find NAME` lists them",
    ))
}

pub(crate) fn run(args: Args) -> Result<()> {
    let (mut operator, mut out) =
        (Operator::open(&args.location.location()?)?, io::stdout().lock());
    let text = match args.command {
        Command::Reports { json: true } => json!({"reports": operator.reports()?}).to_string(),
        Command::Reports { json: false } => reports(&operator.reports()?),
        Command::Match { report } => operator.record(report)?,
        Command::Close { report } => {
            operator.close(report).map(|()| format!("Report {report} is closed."))?
        }
        Command::Find { text, json: true } => json!({"players": operator.find(&text)?}).to_string(),
        Command::Find { text, json: false } => players(&operator.find(&text)?),
        Command::Rename { player, name } => operator.rename(player, &name)?.join(" is now "),
        Command::Ban { player } => {
            format!("{} is barred from public play.", operator.set_banned(player, true)?)
        }
        Command::Unban { player } => {
            format!("{} may play in public again.", operator.set_banned(player, false)?)
        }
    };
    Ok(writeln!(out, "{}", text.trim_end())?)
}

fn reports(reports: &[Report]) -> String {
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let row = |[id, age, reason, has_match, by, player, name]: [&str; 7]| {
        format!("{id:>6}  {age:>9}  {reason:<21}  {has_match:<5}  {by:<16}  {player:<16}  {name}\n")
    };
    let rows = reports.iter().map(|it| {
        let hours = now.saturating_sub(it.when.into()) as i64 / 3600;
        let [id, hours, by, player] =
            [it.id, hours, it.reporter, it.player].map(|it| it.to_string());
        row([
            &id,
            &hours,
            it.reason,
            if it.has_match { "yes" } else { "no" },
            &by,
            &player,
            &marked(&it.name, it.banned),
        ])
    });
    match reports {
        [] => "No open reports.".into(),
        _ => {
            row(["Report", "Hours ago", "Reason", "Match", "By", "Player", "Name then"])
                + &String::from_iter(rows)
        }
    }
}

fn players(players: &[Player]) -> String {
    let row = |it: &Player| {
        format!("{:<16}  {:>7}  {}\n", it.id, it.matches, marked(&it.name, it.banned))
    };
    match players {
        [] => "No player has that in their name.".into(),
        _ => format!(
            "{:<16}  Matches  Name\n{}",
            "Player",
            String::from_iter(players.iter().map(row))
        ),
    }
}

fn marked(name: &str, banned: bool) -> String {
    format!("{name}{}", if banned { " (banned)" } else { "" })
}
