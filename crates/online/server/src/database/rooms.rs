//! The hall's store: its rooms, and the results that they commit with them.

use spades_room::{Batch, RoomId, StoredRoom, Write};

use super::{Connection, Result, params, results};

/// A room's id in the database. In SQLite it is the hall's own.
pub(crate) type RoomKey = i64;

/// A room whose rows are damaged comes as the reason.
pub(crate) type Found = Result<StoredRoom, &'static str>;

pub(crate) fn keys(db: &Connection) -> Result<Vec<RoomKey>> {
    db.all("SELECT id FROM rooms ORDER BY id", &[], |row| row.get(0))
}

/// For a hall that is to know it as `id`.
pub(crate) fn read(db: &Connection, key: RoomKey, id: RoomId) -> Result<Found> {
    let sql = "SELECT number, hand FROM hands WHERE room = $1 ORDER BY number";
    let hands = db.all(sql, params![key], |row| Ok((row.get::<i64>(0)?, row.get(1).ok())))?;
    if hands.iter().zip(0..).any(|(hand, number)| hand.0 != number) {
        return Ok(Err("a hand is missing"));
    }
    let sql =
        "SELECT state, last_match FROM rooms LEFT JOIN last_matches ON room = id WHERE id = $1";
    let texts = db.first(sql, params![key], |row| Ok(row.get(0).ok().zip(row.get(1).ok())))?;
    let whole = || {
        let (state, last_match) = texts??;
        let hands = hands.into_iter().map(|hand| hand.1).collect::<Option<_>>()?;
        Some(StoredRoom { id, state, hands, last_match })
    };
    Ok(whole().ok_or("it has bytes that are not UTF-8"))
}

pub(crate) fn write(db: &Connection, key: RoomKey, write: &Write) -> Result<()> {
    match write {
        Write::State { json, .. } => db.send(
            "INSERT INTO rooms VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET state = $2",
            params![key, json],
        ),
        Write::Hand { number, json, .. } => db.send(
            "INSERT INTO hands VALUES ($1, $2, $3) ON CONFLICT (room, number) DO UPDATE SET hand = $3",
            params![key, *number as i64, json],
        ),
        Write::ClearHands { .. } => db.send("DELETE FROM hands WHERE room = $1", params![key]),
        Write::LastMatch { json, .. } => db.send(
            "INSERT INTO last_matches VALUES ($1, $2) ON CONFLICT (room) DO UPDATE SET last_match = $2",
            params![key, json],
        ),
        Write::Delete { .. } => db.send("DELETE FROM rooms WHERE id = $1", params![key]),
    }
}

/// Inside its caller's transaction. A room with no key was deleted before it was ever stored.
pub(crate) fn add_batch(
    db: &Connection,
    batch: &Batch,
    key_of: impl Fn(RoomId) -> Option<RoomKey>,
) -> Result<()> {
    for each in &batch.writes {
        key_of(each.room()).map_or(Ok(()), |key| write(db, key, each))?;
    }
    batch.offences.iter().try_for_each(|each| results::add_offence(db, each).map(drop))?;
    batch.results.iter().try_for_each(|each| results::add(db, each))
}
