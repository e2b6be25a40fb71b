//! `spades backup`: copies a server's SQLite database, whether or not the server is running.

use std::io::{self, IsTerminal, Seek, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use spades_server::operator::{back_up, back_up_for_reading};

use crate::location;

#[derive(clap::Args)]
#[command(mut_arg("database", |arg| arg.hide(true)))]
pub(crate) struct Args {
    /// The new file, or - for standard output. As tables.sqlite in an empty data folder, it restores the site
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    location: location::Args,
}

pub(crate) fn run(Args { file, json, location }: Args) -> Result<()> {
    ensure!(
        location.database()?.is_none(),
        "this copies SQLite; back up a PostgreSQL database with pg_dump"
    );
    let (folder, mut out) = (location.folder()?, io::stdout().lock());
    if file.as_os_str() == "-" {
        ensure!(
            !json && !out.is_terminal(),
            "with -, the copy itself is the output; send it to a file or a pipe, without --json"
        );
        let mut copy = back_up_for_reading(&folder)?;
        copy.rewind()?;
        // As text, so that a closed pipe is not taken for success.
        let sent = io::copy(&mut copy, &mut out).and_then(|_| out.flush());
        return sent.map_err(|error| anyhow!("the backup is cut short: {error}"));
    }
    let (bytes, file) = (back_up(&folder, &file)?, file.display().to_string());
    if json {
        return Ok(writeln!(out, "{}", json!({"file": file, "bytes": bytes}))?);
    }
    writeln!(
        out,
        "Wrote {file} ({} kB). Keep it private: it has the cards of matches in play.",
        bytes.div_ceil(1000)
    )?;
    Ok(writeln!(out, "To restore it, put it in an empty data folder as tables.sqlite.")?)
}
