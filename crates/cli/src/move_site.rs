//! `spades move`: copies a stopped server's SQLite site into an empty PostgreSQL database.

use std::io::{self, Write};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde_json::json;
use spades_server::operator::{Moved, move_site};

use crate::location;

#[derive(clap::Args)]
#[command(mut_arg("database", |arg| arg.help("The empty database to fill: postgres://USER:PASSWORD@HOST/NAME")))]
pub(crate) struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    location: location::Args,
}

pub(crate) fn run(Args { json, location }: Args) -> Result<()> {
    let url = location.database()?.context("name the empty PostgreSQL database with --database")?;
    let (folder, mut out, progress) =
        (location.folder()?, io::stdout().lock(), ProgressBar::new(0));
    let moved = move_site(&folder, &url, &|done, all| {
        progress.set_length(all);
        progress.set_position(done);
    });
    progress.finish_and_clear();
    let moved = moved?;
    if json {
        return Ok(writeln!(out, "{}", json!(moved))?);
    }
    let Moved { players, matches, tables, events, damaged, .. } = moved;
    writeln!(out, "Copied the site to {url}.")?;
    writeln!(
        out,
        "Players: {players}. Finished matches: {matches}. Tables: {tables}. Events: {events}."
    )?;
    for table in damaged {
        writeln!(out, "Table {table} is damaged, and stays behind.")?;
    }
    Ok(writeln!(
        out,
        "From now on, run `spades serve` with --database. {} still has the old copy.",
        folder.display()
    )?)
}
