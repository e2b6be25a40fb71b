//! Which process owns each room, and finding a room by a link or a player.

use spades_room::{Door, Entry, Listing, PlayerId, Token, Unowned};

use super::lease::ProcessId;
use crate::database::rooms::RoomKey;
use crate::database::{Connection, Error, Result, Row, as_json, params, word};

/// A process with a lease.
#[derive(Clone, Debug)]
pub(crate) struct Process {
    pub(crate) id: ProcessId,
    pub(crate) address: String,
    pub(crate) secret: Token,
}

fn process(row: &Row) -> Result<Process> {
    Ok(Process { id: row.get(0)?, address: row.get(1)?, secret: word(row, 2)? })
}

/// It follows from the room's link, so that two who store an event's table store one row.
pub(crate) fn key(entry: &Entry) -> RoomKey {
    (entry.links[0].number() >> 1) as RoomKey
}

/// After the room itself. It does not change the owner of a room that has an entry.
pub(crate) fn put(db: &Connection, owner: Option<ProcessId>, entry: &Entry) -> Result<()> {
    add(
        db,
        owner,
        entry,
        "UPDATE SET links = excluded.links, players = excluded.players,
        engaged = excluded.engaged, listing = excluded.listing",
    )
}

/// One that is stored already stays as it is.
pub(crate) fn add_unowned(db: &Connection, Unowned { entry, state }: &Unowned) -> Result<()> {
    db.send(
        "INSERT INTO rooms VALUES ($1, $2) ON CONFLICT DO NOTHING",
        params![key(entry), state],
    )?;
    add(db, None, entry, "NOTHING")
}

fn add(db: &Connection, owner: Option<ProcessId>, entry: &Entry, otherwise: &str) -> Result<()> {
    let sql = format!(
        "INSERT INTO directory (room, owner, links, players, engaged, listing) VALUES ($1, $2,
         string_to_array($3, ' '), string_to_array($4, ' ')::BIGINT[], string_to_array($5, ' ')::BIGINT[], $6)
         ON CONFLICT (room) DO {otherwise}"
    );
    let links = list(entry.links.iter().map(|link| link.reveal()));
    let [players, engaged] =
        [&entry.players, &entry.engaged].map(|all| list(all.iter().map(|player| player.0)));
    let listing = entry.listing.as_ref().map(as_json);
    db.send(&sql, params![key(entry), owner, links, players, engaged, listing])
}

/// For `string_to_array`.
fn list(items: impl Iterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.map(|item| item.to_string())).join(" ")
}

/// Where a greeting belongs.
pub(crate) struct Place {
    pub(crate) process: Process,
    /// `None` is Quick play's queue.
    pub(crate) room: Option<RoomKey>,
}

/// `None` if any process can answer it. A room with no owner belongs with the one that
/// [`claim_share`] would give it to.
pub(crate) fn locate(
    db: &Connection,
    door: &Door,
    player: Option<PlayerId>,
) -> Result<Option<Place>> {
    let read = |row: &Row| Ok((row.get::<RoomKey>(0)?, row.get::<Option<ProcessId>>(1)?));
    let room = match (door, player) {
        (&Door::Join(link), _) => {
            let sql = "SELECT room, owner FROM directory WHERE links && ARRAY[$1::TEXT, $2::TEXT]";
            let [hash, listed] = Entry::links_for(link).map(Token::reveal);
            let Some(room) = db.first(sql, params![hash, listed], read)? else { return Ok(None) };
            Some(room)
        }
        (Door::Quick(_), Some(player)) => {
            let sql = "SELECT room, owner FROM directory WHERE players @> ARRAY[$1::BIGINT] AND $1 = ANY (engaged)";
            db.first(sql, params![player.0], read)?
        }
        _ => return Ok(None),
    };
    let all = db.all("SELECT id, address, secret FROM processes ORDER BY id", &[], process)?;
    let index = room.map_or(0, |(key, owner)| {
        let heir = key % all.len().max(1) as RoomKey;
        all.iter().position(|it| Some(it.id) == owner).unwrap_or(heir as usize)
    });
    let process = all.into_iter().nth(index).ok_or(Error::LeaseEnded)?;
    Ok(Some(Place { process, room: room.map(|room| room.0) }))
}

/// `false` if another has it.
pub(crate) fn claim(db: &Connection, owner: ProcessId, room: RoomKey) -> Result<bool> {
    let sql = "UPDATE directory SET owner = $1 WHERE room = $2 AND coalesce(owner, $1) = $1";
    Ok(db.run(sql, params![owner, room])? > 0)
}

/// Up to `most` of the rooms with no owner. They are dealt out evenly among those `standing`.
pub(crate) fn claim_share(
    db: &Connection,
    owner: ProcessId,
    standing: &[ProcessId],
    most: usize,
) -> Result<Vec<RoomKey>> {
    let index = standing.iter().position(|&id| id == owner).ok_or(Error::LeaseEnded)?;
    let sql = "UPDATE directory SET owner = $1 WHERE room = ANY (ARRAY(SELECT room FROM directory
               WHERE owner IS NULL AND room % $2 = $3 LIMIT $4 FOR UPDATE SKIP LOCKED)) RETURNING room";
    db.all(sql, params![owner, standing.len() as i64, index as i64, most as i64], |row| row.get(0))
}

pub(crate) fn disown_all_but(
    db: &Connection,
    owner: ProcessId,
    kept: impl Iterator<Item = RoomKey>,
) -> Result<usize> {
    let sql = "UPDATE directory SET owner = NULL WHERE owner = $1 AND room <> ALL (string_to_array($2, ' ')::BIGINT[])";
    db.run(sql, params![owner, list(kept)])
}

/// A damaged room must not hold its players, nor be listed.
pub(crate) fn free_players(db: &Connection, room: RoomKey) -> Result<usize> {
    db.run("UPDATE directory SET engaged = '{}', listing = NULL WHERE room = $1", params![room])
}

/// The newest first.
pub(crate) fn tables_of(db: &Connection, player: PlayerId) -> Result<Vec<Listing>> {
    let sql =
        "SELECT listing FROM directory WHERE players @> ARRAY[$1::BIGINT] AND listing IS NOT NULL
               ORDER BY made DESC LIMIT $2";
    db.all(sql, params![player.0, Listing::MOST as i64], |row| row.json(0))
}

/// Those that own a room of the player's, that of the newest first.
pub(crate) fn hosts_of(db: &Connection, player: PlayerId) -> Result<Vec<Process>> {
    let sql = "SELECT id, address, secret FROM directory JOIN processes ON id = owner
               WHERE players @> ARRAY[$1::BIGINT] GROUP BY id ORDER BY max(made) DESC";
    db.all(sql, params![player.0], process)
}
