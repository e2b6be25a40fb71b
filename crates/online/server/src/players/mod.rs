//! Players, as the database has them. Each function runs inside its caller's transaction.

pub(crate) mod career;
pub(crate) mod devices;
pub(crate) mod manners;
pub(crate) mod route;
pub(crate) mod secrets;
#[cfg(test)]
mod tests;

use spades_room::account::Me;
use spades_room::{Name, Offence, PlayerId, Profile, duration_in_words};

pub use self::secrets::Proof;
use crate::database::{Connection, Error, Result, Row, params, results::ratings, word};

/// How many opponents' sums a profile carries, the largest first. Only those can be near the limit.
const MOST_RIVALS: u32 = 256;
/// Between renames, so that a name cannot be used to talk at a table.
const RENAME_MS: u64 = 10 * 60 * 1000;

/// Why something was not done.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// In a player's words.
    #[error("{0}")]
    Refused(String),
    /// The same, of a link that leads nowhere.
    #[error("{0}")]
    Missing(String),
    #[error(transparent)]
    Database(#[from] Error),
}

impl From<String> for Failure {
    fn from(why: String) -> Failure {
        Failure::Refused(why)
    }
}

pub(crate) fn refused<T>(why: impl ToString) -> Result<T, Failure> {
    Err(Failure::Refused(why.to_string()))
}

pub(crate) fn create(
    db: &Connection,
    now: u64,
    typed: &str,
    portrait: Option<u8>,
) -> Result<PlayerId, Failure> {
    let (id, name) = (secrets::new_id(), Name::choose(typed).or_else(refused)?);
    let sql = "INSERT INTO players (id, name, portrait, joined) VALUES ($1, $2, $3, $4)";
    db.run(sql, params![id, name.as_str(), portrait, now as i64])?;
    Ok(PlayerId(id))
}

/// `None` for someone deleted.
pub(crate) fn profile(db: &Connection, now: u64, id: PlayerId) -> Result<Option<Profile>> {
    let sql = "SELECT name, portrait, banned FROM players WHERE id = $1 AND name IS NOT NULL";
    let found = db.first(sql, params![id.0], |row| {
        let mut profile = Profile::new(id, word(row, 0)?);
        (profile.portrait, profile.banned) = (row.get(1)?, row.get(2)?);
        Ok(profile)
    })?;
    let Some(mut profile) = found else { return Ok(None) };
    let sql = "SELECT wait_until FROM offences WHERE player = $1 AND made > $2 ORDER BY made";
    let since = now.saturating_sub(Offence::MEMORY_MS) as i64;
    let waits = db.all(sql, params![id.0, since], |row| row.get::<i64>(0))?;
    (profile.offences, profile.wait_until) =
        (waits.len() as u32, waits.last().map_or(0, |&it| it as u64));
    let sql = "SELECT other FROM blocks WHERE player = $1 UNION SELECT player FROM blocks WHERE other = $1";
    profile.avoids.extend(db.all(sql, params![id.0], |row| row.get(0).map(PlayerId))?);
    profile.ratings.extend(ratings(db, id)?);
    let sql =
        "SELECT game, opponent, points FROM rivals WHERE player = $1 ORDER BY points DESC LIMIT $2";
    let rival = |row: &Row| Ok(((word(row, 0)?, PlayerId(row.get(1)?)), row.get(2)?));
    profile.won_from.extend(db.all(sql, params![id.0, MOST_RIVALS], rival)?);
    Ok(Some(profile))
}

/// Without their tables, which the hall knows.
pub(crate) fn me(db: &Connection, now: u64, id: PlayerId) -> Result<Option<Me>> {
    let Some(profile) = profile(db, now, id)? else { return Ok(None) };
    Ok(Some(Me {
        id,
        name: profile.name,
        portrait: profile.portrait,
        has_phrase: db
            .number("SELECT count(phrase_hash) FROM players WHERE id = $1", params![id.0])?
            > 0,
        banned: profile.banned,
        wait_ms: profile.wait_until.saturating_sub(now),
        ratings: profile
            .ratings
            .iter()
            .map(|(&game, ratings)| (game, ratings.all.shown()))
            .collect(),
        blocked: manners::blocked(db, id)?,
        tables: Vec::new(),
    }))
}

pub(crate) fn name(db: &Connection, id: PlayerId) -> Result<String, Failure> {
    let name =
        db.first("SELECT name FROM players WHERE id = $1", params![id.0], |row| row.get(0))?;
    name.flatten()
        .map_or_else(|| refused("There is no such player. They may have deleted themselves."), Ok)
}

/// The player cannot change the name again before `fixed_until`.
pub(crate) fn rename(
    db: &Connection,
    id: PlayerId,
    typed: &str,
    fixed_until: u64,
) -> Result<(), Failure> {
    let name = Name::choose(typed).or_else(refused)?;
    let sql = "UPDATE players SET name = $2, name_fixed_until = $3 WHERE id = $1";
    db.run(sql, params![id.0, name.as_str(), fixed_until as i64])?;
    Ok(revise(db, id)?)
}

pub(crate) fn rename_self(
    db: &Connection,
    now: u64,
    id: PlayerId,
    typed: &str,
) -> Result<(), Failure> {
    let until = db.number("SELECT name_fixed_until FROM players WHERE id = $1", params![id.0])?;
    match (until as u64).saturating_sub(now) {
        _ if Name::choose(typed).or_else(refused)?.as_str() == name(db, id)? => Ok(()),
        0 => rename(db, id, typed, now + RENAME_MS),
        wait => refused(format!(
            "Your name was changed not long ago. It can change again in {}.",
            duration_in_words(wait)
        )),
    }
}

pub(crate) fn set_portrait(db: &Connection, id: PlayerId, portrait: Option<u8>) -> Result<()> {
    db.run("UPDATE players SET portrait = $2 WHERE id = $1", params![id.0, portrait]).map(drop)
}

/// Their matches stay for the others who played them, under no name.
pub(crate) fn delete(db: &Connection, id: PlayerId) -> Result<()> {
    for sql in [
        "DELETE FROM devices WHERE player = $1",
        "DELETE FROM blocks WHERE player = $1 OR other = $1",
        "DELETE FROM offences WHERE player = $1",
        "DELETE FROM visits WHERE player = $1",
        // Not deleted, so that no report's number is used twice.
        "UPDATE reports SET closed = TRUE, accused_name = '', record = '' WHERE accused = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM rivals WHERE player = $1",
        "UPDATE players SET name = NULL, portrait = NULL, joined = 0, phrase_hash = NULL, code_hash = NULL,
         code_until = NULL, phrase_device = NULL, name_fixed_until = 0 WHERE id = $1",
    ] {
        db.run(sql, params![id.0])?;
    }
    revise(db, id)
}

/// Marks a change for the tables' thread to find, whichever process made it.
pub(crate) fn revise(db: &Connection, id: PlayerId) -> Result<()> {
    db.run("UPDATE players SET revision = $2 WHERE id = $1", params![id.0, revision(db)? + 1])
        .map(drop)
}

pub(crate) fn was_revised(db: &Connection, id: PlayerId) -> Result<bool> {
    Ok(db.number("SELECT revision FROM players WHERE id = $1", params![id.0])? > 0)
}

pub(crate) fn revision(db: &Connection) -> Result<i64> {
    db.number("SELECT max(revision) FROM players", &[])
}

/// Each with its revision, the oldest first.
pub(crate) fn revised_since(db: &Connection, revision: i64) -> Result<Vec<(PlayerId, i64)>> {
    let sql = "SELECT id, revision FROM players WHERE revision > $1 ORDER BY revision";
    db.all(sql, params![revision], |row| Ok((PlayerId(row.get(0)?), row.get(1)?)))
}
