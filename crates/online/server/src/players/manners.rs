//! Blocks and reports.

use spades_room::PlayerId;
use spades_room::account::{Reason, Someone};

use super::{Failure, name, refused, revise};
use crate::database::{Connection, Result, as_word, params};

const MOST_BLOCKS: usize = 500;
const MOST_REPORTS_A_DAY: i64 = 20;
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

pub(crate) fn blocked(db: &Connection, player: PlayerId) -> Result<Vec<Someone>> {
    let sql =
        "SELECT id, name FROM blocks JOIN players ON id = other WHERE player = $1 ORDER BY name";
    db.all(sql, params![player.0], |row| {
        Ok(Someone { id: PlayerId(row.get(0)?), name: row.get(1)? })
    })
}

pub(crate) fn block(
    db: &Connection,
    player: PlayerId,
    other: PlayerId,
    on: bool,
) -> Result<(), Failure> {
    name(db, other)?;
    let sql = match on {
        _ if player == other => return refused("You cannot block yourself."),
        true if blocked(db, player)?.len() >= MOST_BLOCKS => {
            return refused(format!(
                "You can block up to {MOST_BLOCKS} people. Unblock someone in your profile."
            ));
        }
        true => "INSERT INTO blocks VALUES ($1, $2) ON CONFLICT DO NOTHING",
        false => "DELETE FROM blocks WHERE player = $1 AND other = $2",
    };
    db.run(sql, params![player.0, other.0])?;
    Ok([player, other].into_iter().try_for_each(|each| revise(db, each))?)
}

/// The id and the record of a finished match, if both played in it.
pub(crate) fn shared_match(
    db: &Connection,
    players: [PlayerId; 2],
    id: &str,
) -> Result<Option<(String, String)>> {
    let sql = "SELECT id, record FROM results WHERE id = $1
               AND EXISTS (SELECT 1 FROM parts WHERE result = $1 AND player = $2)
               AND EXISTS (SELECT 1 FROM parts WHERE result = $1 AND player = $3)";
    db.first(sql, params![id, players[0].0, players[1].0], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// The same report twice is one, and opens it again.
pub(crate) fn report(
    db: &Connection,
    now: u64,
    [reporter, accused]: [PlayerId; 2],
    reason: Reason,
    evidence: Option<(String, String)>,
) -> Result<(), Failure> {
    let Some((match_id, record)) = evidence.filter(|_| reporter != accused) else {
        return refused("You can report only someone you have been at a table with.");
    };
    let since = now.saturating_sub(DAY_MS) as i64;
    let today = db.number(
        "SELECT count(*) FROM reports WHERE reporter = $1 AND made > $2",
        params![reporter.0, since],
    )?;
    if today >= MOST_REPORTS_A_DAY {
        return refused(format!(
            "You can make up to {MOST_REPORTS_A_DAY} reports a day. Blocking still works."
        ));
    }
    let id = db.number("SELECT max(id) FROM reports", &[])? + 1;
    db.run(
        "INSERT INTO reports VALUES ($1, $2, $3, $4, $5, $6, $7, $8, FALSE)
         ON CONFLICT (reporter, accused, match_id, reason)
         DO UPDATE SET made = $2, accused_name = $5, record = $8, closed = FALSE",
        params![
            id,
            now as i64,
            reporter.0,
            accused.0,
            name(db, accused)?,
            as_word(reason),
            match_id,
            record
        ],
    )?;
    Ok(())
}
