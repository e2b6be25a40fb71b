//! What a server's operator does from the command line. It works whether or not the server is
//! running, and a running one follows within a second.

use std::io;
use std::path::Path;

use serde::Serialize;
use spades_room::PlayerId;
use spades_room::account::Reason;

pub use crate::database::copy::Moved;
use crate::database::{Connection, Row, copy, params, transact, word};
pub use crate::database::{DatabaseUrl, Location};
use crate::players::{self, Failure, refused};

/// The most that one listing has.
const MOST_ROWS: u32 = 200;
/// How long a player cannot undo the operator's rename.
const NAME_FIXED_MS: u64 = 7 * 24 * 60 * 60 * 1000;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OperatorError(String);

impl From<Failure> for OperatorError {
    fn from(failure: Failure) -> OperatorError {
        OperatorError(failure.to_string())
    }
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub id: i64,
    /// In seconds since 1970.
    pub when: u32,
    pub reason: &'static str,
    pub player: i64,
    /// As it was then.
    pub name: String,
    pub banned: bool,
    pub reporter: i64,
    pub has_match: bool,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Player {
    pub id: i64,
    pub name: String,
    pub banned: bool,
    pub matches: u32,
}

/// Copies the SQLite database in `folder` to a new `file`, whole or not at all. Gives its size.
pub fn back_up(folder: &Path, file: &Path) -> Result<u64, OperatorError> {
    let refusal = |error: io::Error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            OperatorError(format!("{} exists already; name a new file", file.display()))
        }
        _ => OperatorError(format!("cannot write {}: {error}", file.display())),
    };
    if file.symlink_metadata().is_ok() {
        return Err(refusal(io::ErrorKind::AlreadyExists.into()));
    }
    let file = std::path::absolute(file).map_err(refusal)?;
    let copy = copy::snapshot(folder, file.parent().unwrap_or(&file)).map_err(OperatorError)?;
    let kept = copy.persist_noclobber(file).map_err(|it| refusal(it.error))?;
    Ok(kept.metadata().map_err(refusal)?.len())
}

/// The same, as a file that is gone once it is closed.
pub fn back_up_for_reading(folder: &Path) -> Result<std::fs::File, OperatorError> {
    Ok(copy::snapshot(folder, folder).map_err(OperatorError)?.into_file())
}

/// Copies the stopped site in `folder` into an empty database. `progress` is told how many rows of
/// how many are done.
pub fn move_site(
    folder: &Path,
    url: &DatabaseUrl,
    progress: &dyn Fn(u64, u64),
) -> Result<Moved, OperatorError> {
    copy::move_site(folder, url, progress).map_err(OperatorError)
}

pub struct Operator(Connection);

impl Operator {
    pub fn open(location: &Location) -> Result<Operator, OperatorError> {
        location.join().map(Operator).map_err(OperatorError)
    }

    /// The open ones, oldest first.
    pub fn reports(&self) -> Result<Vec<Report>, OperatorError> {
        let sql = "SELECT reports.id, made / 1000, reason, accused, accused_name, banned, reporter, match_id <> ''
                   FROM reports JOIN players ON players.id = accused WHERE NOT closed ORDER BY reports.id LIMIT $1";
        let read = |row: &Row| {
            Ok(Report {
                id: row.get(0)?,
                when: row.get(1)?,
                reason: word::<Reason>(row, 2)?.words(),
                player: row.get(3)?,
                name: row.get(4)?,
                banned: row.get(5)?,
                reporter: row.get(6)?,
                has_match: row.get(7)?,
            })
        };
        Ok(self.0.all(sql, params![MOST_ROWS], read).map_err(Failure::from)?)
    }

    /// The whole match if it has ended, and otherwise its hands up to the report. Players are named by id.
    pub fn record(&self, report: i64) -> Result<String, OperatorError> {
        let sql = "SELECT coalesce(results.record, reports.record) FROM reports
                   LEFT JOIN results ON results.id = match_id WHERE reports.id = $1";
        match self
            .0
            .first(sql, params![report], |row| row.get::<String>(0))
            .map_err(Failure::from)?
        {
            None => Err(OperatorError(format!("there is no report {report}"))),
            Some(record) if record.is_empty() => {
                Err(OperatorError(format!("report {report} was made before any deal")))
            }
            Some(record) => Ok(record),
        }
    }

    pub fn close(&mut self, report: i64) -> Result<(), OperatorError> {
        Ok(transact(&mut self.0, |db| {
            match db.run("UPDATE reports SET closed = TRUE WHERE id = $1", params![report])? {
                0 => refused(format!("there is no report {report}")),
                _ => Ok(()),
            }
        })?)
    }

    /// Those with this text in their name, in any case.
    pub fn find(&self, text: &str) -> Result<Vec<Player>, OperatorError> {
        let (text, mut found) = (text.trim().to_lowercase(), Vec::new());
        let take = |row: &Row| {
            let (id, name): (i64, String) = (row.get(0)?, row.get(1)?);
            if found.len() < MOST_ROWS as usize && name.to_lowercase().contains(&text) {
                let matches =
                    self.0.number("SELECT count(*) FROM parts WHERE player = $1", params![id])?
                        as u32;
                found.push(Player { id, name, banned: row.get(2)?, matches });
            }
            Ok(())
        };
        let sql = "SELECT id, name, banned FROM players WHERE name IS NOT NULL ORDER BY joined";
        self.0.all(sql, &[], take).map_err(Failure::from)?;
        Ok(found)
    }

    /// Gives the old name and the new.
    pub fn rename(&mut self, player: i64, typed: &str) -> Result<[String; 2], OperatorError> {
        let player = PlayerId(player);
        Ok(transact(&mut self.0, |db| {
            let old = players::name(db, player)?;
            players::rename(db, player, typed, crate::system_time() + NAME_FIXED_MS)?;
            Ok::<_, Failure>([old, players::name(db, player)?])
        })?)
    }

    /// Gives the player's name.
    pub fn set_banned(&mut self, player: i64, banned: bool) -> Result<String, OperatorError> {
        Ok(transact(&mut self.0, |db| {
            db.run("UPDATE players SET banned = $2 WHERE id = $1", params![player, banned])?;
            players::revise(db, PlayerId(player))?;
            players::name(db, PlayerId(player))
        })?)
    }
}
