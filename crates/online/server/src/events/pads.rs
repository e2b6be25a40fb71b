//! Shared score pads. The keeper sends the whole pad each time, so no hand is lost or doubled.

use spades_events::TableId;
use spades_events::ask::{PAD_DAYS, Subject};
use spades_room::{Progress, Token};
use spades_rules::Record;

use super::store::{self, DAY_MS};
use crate::database::{Connection, Result, params};
use crate::peers::news::News;
use crate::players::{Failure, refused};
use crate::tables::desk::Desk;

/// Room for the longest match.
const MOST_BYTES: usize = 64 * 1024;

/// With its version.
pub(super) fn read(db: &Connection, link: Token) -> Result<Option<(String, i64)>> {
    let sql = "SELECT record, version FROM pads WHERE link = $1";
    db.first(sql, params![link.reveal()], |row| Ok((row.get(0)?, row.get(1)?)))
}

/// One that comes after a later one changes nothing.
pub(super) fn keep(
    db: &mut Connection,
    desk: &Desk,
    now: u64,
    link: Token,
    (record, version): (&str, u64),
    table: Option<(Token, TableId)>,
) -> Result<(), Failure> {
    if record.len() > MOST_BYTES {
        return refused(format!("A shared pad can have up to {} kB.", MOST_BYTES / 1024));
    }
    let game = Record::read(record.as_bytes()).and_then(|record| record.replay());
    let progress =
        Progress::of(&game.or_else(|why| refused(format!("That pad cannot be shared: {why}.")))?);
    let sql = "INSERT INTO pads VALUES ($1, $2, $3, $4) ON CONFLICT (link) DO UPDATE
               SET record = $2, version = $3, keep_until = $4 WHERE pads.version <= $3";
    let values = params![link.reveal(), record, version as i64, (now + PAD_DAYS * DAY_MS) as i64];
    desk.change(db, |db, news| {
        news.push(News::Page(Subject::Pad(link)));
        if let (1.., Some(table)) = (db.run(sql, values)?, table)
            && store::hear(db, now, table, Some(link), &progress)?
        {
            news.push(News::Page(Subject::Event(table.0)));
        }
        Ok(())
    })
}

pub(super) fn delete(db: &mut Connection, desk: &Desk, link: Token) -> Result<usize> {
    desk.change(db, |db, news| {
        news.push(News::Page(Subject::Pad(link)));
        db.run("DELETE FROM pads WHERE link = $1", params![link.reveal()])
    })
}
