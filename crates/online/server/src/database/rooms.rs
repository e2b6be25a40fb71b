//! The hall's store: its rooms, and the results that they commit with them.

use rusqlite::{Connection, Result, Row, params};
use spades_room::{Batch, RoomId, StoredRoom, Write};

use super::{Database, Sql, results};

impl Database {
    /// A room whose rows are damaged comes as the reason.
    pub(crate) fn each_room(
        &self,
        mut take: impl FnMut(RoomId, Result<StoredRoom, &'static str>),
    ) -> Result<()> {
        let sql = "SELECT id, state, last_match FROM rooms LEFT JOIN last_matches ON room = id";
        self.connection.all(sql, &[], |row| {
            match row.get(0) {
                Ok(id) => take(id, read_room(&self.connection, id, row)?),
                Err(error) => tracing::error!(%error, "a table is set aside"),
            }
            Ok(())
        })?;
        Ok(())
    }
}

fn read_room(db: &Connection, id: RoomId, row: &Row) -> Result<Result<StoredRoom, &'static str>> {
    let sql = "SELECT number, hand FROM hands WHERE room = $1 ORDER BY number";
    let hands = db.all(sql, params![id], |row| Ok((row.get::<_, i64>(0)?, row.get(1).ok())))?;
    if hands.iter().zip(0..).any(|(hand, number)| hand.0 != number) {
        return Ok(Err("a hand is missing"));
    }
    let whole = || {
        let hands = hands.into_iter().map(|hand| hand.1).collect::<Option<_>>()?;
        Some(StoredRoom { id, state: row.get(1).ok()?, hands, last_match: row.get(2).ok()? })
    };
    Ok(whole().ok_or("it has bytes that are not UTF-8"))
}

fn write(db: &Connection, write: &Write) -> Result<usize> {
    match write {
        Write::State { room, json } => db.run(
            "INSERT INTO rooms VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET state = $2",
            params![room, json],
        ),
        Write::Hand { room, number, json } => db.run(
            "INSERT INTO hands VALUES ($1, $2, $3) ON CONFLICT (room, number) DO UPDATE SET hand = $3",
            params![room, *number as i64, json],
        ),
        Write::ClearHands { room } => db.run("DELETE FROM hands WHERE room = $1", params![room]),
        Write::LastMatch { room, json } => db.run(
            "INSERT INTO last_matches VALUES ($1, $2) ON CONFLICT (room) DO UPDATE SET last_match = $2",
            params![room, json],
        ),
        Write::Delete { room } => db.run("DELETE FROM rooms WHERE id = $1", params![room]),
    }
}

/// Inside its caller's transaction.
pub(crate) fn add_batch(db: &Connection, batch: &Batch) -> Result<()> {
    batch.writes.iter().try_for_each(|each| write(db, each).map(drop))?;
    batch.offences.iter().try_for_each(|each| results::add_offence(db, each).map(drop))?;
    batch.results.iter().try_for_each(|each| results::add(db, each))
}
