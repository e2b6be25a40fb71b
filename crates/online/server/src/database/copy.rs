//! Copying a whole SQLite database: to a file, or into PostgreSQL. Errors are for the operator.

use std::io;
use std::panic::catch_unwind;
use std::path::Path;

use rusqlite::types::Value;
use spades_room::{Entry, StoredRoom, Write};
use tempfile::NamedTempFile;

use super::rooms;
use super::{
    Bind, Connection, DataError, Database, DatabaseUrl, Error, Location, Result, params, schema,
    sqlite, transact,
};
use crate::peers::directory;

/// How many rows are sent before an answer is waited for.
const GROUP: usize = 200;

/// A private file in `beside`, on the disk. It is read in one transaction, which no writer waits for.
pub(crate) fn snapshot(folder: &Path, beside: &Path) -> Result<NamedTempFile, String> {
    let db = sqlite::connect_beside(folder)?;
    let unwritable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => format!("there is no folder {}", beside.display()),
        // The error's own text would name the temporary file.
        kind => format!("cannot write in {}: {kind}", beside.display()),
    };
    let copy = NamedTempFile::with_prefix_in(".spades-backup-", beside).map_err(unwritable)?;
    let path = copy.path().to_str().ok_or("the backup's folder has a name that is not Unicode")?;
    db.run("VACUUM INTO $1", params![path])
        .map_err(|error| format!("cannot copy {}: {error}", sqlite::FILE))?;
    copy.as_file().sync_all().map_err(unwritable)?;
    Ok(copy)
}

/// What was copied into PostgreSQL.
#[derive(Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Moved {
    pub players: i64,
    pub matches: i64,
    pub tables: i64,
    pub events: i64,
    /// The tables that no server could open, which stay behind.
    pub damaged: Vec<i64>,
}

/// All or nothing, into a database that has no site.
pub(crate) fn move_site(
    folder: &Path,
    url: &DatabaseUrl,
    progress: &dyn Fn(u64, u64),
) -> Result<Moved, String> {
    sqlite::connect_beside(folder)?;
    let from = Database::open(&Location::Folder(folder.into())).map_err(|error| match error {
        DataError::InUse => format!(
            "a server is using {}; stop it first, so that nothing is left behind",
            folder.display()
        ),
        error => error.to_string(),
    })?;
    let moved = Location::Postgres(url.clone()).connect().and_then(|mut to| {
        transact(&mut to, |to| {
            to.script("SET LOCAL idle_in_transaction_session_timeout = 0")?;
            schema::migrate(to)?;
            check_empty(to)?;
            copy_all(&from.connection, to, progress)
        })
    });
    moved.map_err(|error| format!("nothing was moved to {url}: {error}"))
}

fn count(db: &Connection, table: &str) -> Result<i64> {
    db.number(&format!("SELECT count(*) FROM {table}"), &[])
}

fn check_empty(db: &Connection) -> Result<()> {
    for table in ["players", "rooms", "pads"] {
        if count(db, table)? > 0 {
            return Err(Error::Postgres(format!(
                "it has a site already, with {table}; name an empty database"
            )));
        }
    }
    match count(db, "processes WHERE renewed > clock_timestamp() - interval '1 minute'")? {
        0 => db.run("DELETE FROM server", &[]).map(drop),
        _ => Err(Error::Postgres("a server is running on it; stop that first".into())),
    }
}

fn copy_all(from: &Connection, to: &Connection, progress: &dyn Fn(u64, u64)) -> Result<Moved> {
    // In the order made, in which each comes after those that it refers to. Names that start with
    // an underscore are other tools', such as Litestream's.
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'
               AND name NOT GLOB '_*' AND name NOT IN ('rooms', 'hands', 'last_matches') ORDER BY rowid";
    let (tables, keys) = (from.all(sql, &[], |row| row.get::<String>(0))?, rooms::keys(from)?);
    let rows = tables.iter().map(|table| count(from, table)).sum::<Result<i64>>()? as u64;
    let (all, mut done) = (rows + keys.len() as u64, 0);
    let mut step = || {
        done += 1;
        progress(done, all);
    };
    for table in tables {
        copy_table(from, to, &table, &mut step)
            .map_err(|error| Error::Postgres(format!("in {table}: {error}")))?;
    }
    let mut damaged = Vec::new();
    for key in keys {
        step();
        let room = rooms::read(from, key, 0)?.ok();
        let entry =
            room.as_ref().and_then(|room| catch_unwind(|| Entry::of_stored(room)).ok()?.ok());
        match room.zip(entry) {
            Some((room, entry)) => copy_room(to, room, &entry)?,
            None => damaged.push(key),
        }
    }
    let [players, matches, tables, events] =
        ["players WHERE name IS NOT NULL", "results", "rooms", "events"]
            .map(|table| count(to, table));
    Ok(Moved { players: players?, matches: matches?, tables: tables?, events: events?, damaged })
}

fn copy_table(
    from: &Connection,
    to: &Connection,
    table: &str,
    step: &mut dyn FnMut(),
) -> Result<()> {
    let columns =
        from.number("SELECT count(*) FROM pragma_table_info($1)", params![table])? as usize;
    let places = Vec::from_iter((1..=columns).map(|column| format!("${column}"))).join(", ");
    let (insert, mut rows) = (format!("INSERT INTO {table} VALUES ({places})"), 0);
    from.all(&format!("SELECT * FROM {table}"), &[], |row| {
        let values =
            (0..columns).map(|column| row.get::<Value>(column)).collect::<Result<Vec<_>>>()?;
        let values = Vec::from_iter(values.iter().map(|value| value as &dyn Bind));
        rows += 1;
        step();
        if rows % GROUP == 0 {
            to.run(&insert, &values).map(drop)
        } else {
            to.send(&insert, &values)
        }
    })?;
    // So that an error is blamed on this table.
    to.script("")
}

fn copy_room(to: &Connection, stored: StoredRoom, entry: &Entry) -> Result<()> {
    let StoredRoom { id: room, state, hands, last_match } = stored;
    let key = directory::key(entry);
    rooms::write(to, key, &Write::State { room, json: state })?;
    let hands =
        hands.into_iter().enumerate().map(|(number, json)| Write::Hand { room, number, json });
    hands
        .chain(last_match.map(|json| Write::LastMatch { room, json }))
        .try_for_each(|it| rooms::write(to, key, &it))?;
    directory::put(to, None, entry)?;
    to.script("")
}
