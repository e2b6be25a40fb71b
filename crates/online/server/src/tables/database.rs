//! The rooms, in SQLite.

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::{Connection, params};
use spades_room::{Store, StoredRoom, Write};

const FILE: &str = "tables.sqlite";
/// Applied in order; `user_version` counts how many have been. Only ever add to this.
const MIGRATIONS: &[&str] = &[include_str!("migrations/1.sql")];

const CHECKPOINT_EVERY: Duration = Duration::from_millis(500);

/// Why a data folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another Spades server is using it")]
    InUse,
    #[error("{FILE} is version {0}, newer than this program reads")]
    Newer(u32),
    #[error("{FILE}: {0}")]
    Database(Box<dyn std::error::Error + Send + Sync>),
}

fn failed(error: rusqlite::Error) -> DataError {
    DataError::Database(error.into())
}

pub(super) struct Database {
    /// Stopped first, so that closing `connection` folds the log into the database.
    _checkpointer: Checkpointer,
    connection: Connection,
    /// Two servers on one database would overwrite each other's rooms.
    _lock: File,
}

impl Database {
    pub(super) fn open(folder: &Path) -> Result<Database, DataError> {
        let mut builder = DirBuilder::new();
        // The database holds cards that are still to be played.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let lock = File::create(folder.join("tables.lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => DataError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        // The folder may be an old one that others can read. SQLite gives its log this file's mode.
        let mut file = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
        file.create(true).append(true).open(folder.join(FILE))?;
        let mut connection = Connection::open(folder.join(FILE)).map_err(failed)?;
        let version: u32 = connection
            .pragma_query_value(None, "user_version", |row| row.get(0))
            .map_err(failed)?;
        let pending = MIGRATIONS.get(version as usize..).ok_or(DataError::Newer(version))?;
        prepare(&mut connection, version, pending).map_err(failed)?;
        let checkpointer =
            Checkpointer::start(Connection::open(folder.join(FILE)).map_err(failed)?)?;
        Ok(Database { _checkpointer: checkpointer, connection, _lock: lock })
    }

    pub(super) fn each_room(&self, mut take: impl FnMut(StoredRoom)) -> Result<(), DataError> {
        let mut read = || {
            let mut hands =
                self.connection.prepare("SELECT hand FROM hands WHERE room = ? ORDER BY number")?;
            let mut rooms = self.connection.prepare(
                "SELECT id, state, last_match FROM rooms LEFT JOIN last_matches ON room = id",
            )?;
            let mut rows = rooms.query([])?;
            while let Some(row) = rows.next()? {
                let id = row.get(0)?;
                let hands = hands.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
                take(StoredRoom { id, state: row.get(1)?, hands, last_match: row.get(2)? });
            }
            Ok(())
        };
        read().map_err(failed)
    }
}

/// Waits for the disk on a thread of its own, so that no action does.
struct Checkpointer(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Checkpointer {
    fn start(connection: Connection) -> io::Result<Checkpointer> {
        let (running, stopped) = mpsc::channel();
        let thread = thread::Builder::new().name("checkpoints".into()).spawn(move || {
            while stopped.recv_timeout(CHECKPOINT_EVERY) == Err(RecvTimeoutError::Timeout) {
                // One that fails leaves the log as it was, and the next tries again.
                _ = connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()));
            }
        })?;
        Ok(Checkpointer(Some((running, thread))))
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.0.take() {
            drop(running);
            _ = thread.join();
        }
    }
}

/// With these settings a commit is in the operating system's hands when it returns, so it survives
/// the process being killed; it reaches the disk at the next checkpoint. Under unbroken writes the
/// checkpointer never quite catches up, so at 128 MB of log the writer finishes the job itself.
fn prepare(connection: &mut Connection, version: u32, pending: &[&str]) -> rusqlite::Result<()> {
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
         PRAGMA cache_size = -32768; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 32768;",
    )?;
    for (migration, reached) in pending.iter().zip(version + 1..) {
        let transaction = connection.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", reached)?;
        transaction.commit()?;
    }
    Ok(())
}

impl Store for Database {
    type Error = rusqlite::Error;

    fn commit(&mut self, writes: &[Write]) -> rusqlite::Result<()> {
        let transaction = self.connection.transaction()?;
        let run =
            |sql, values: &[&dyn rusqlite::ToSql]| transaction.prepare_cached(sql)?.execute(values);
        for write in writes {
            match write {
                Write::State { room, json } => run(
                    "INSERT INTO rooms VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2",
                    params![room, json],
                ),
                Write::Hand { room, number, json } => run(
                    "INSERT INTO hands VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET hand = ?3",
                    params![room, *number as i64, json],
                ),
                Write::ClearHands { room } => {
                    run("DELETE FROM hands WHERE room = ?", params![room])
                }
                Write::LastMatch { room, json } => {
                    run("REPLACE INTO last_matches VALUES (?, ?)", params![room, json])
                }
                Write::Delete { room } => run("DELETE FROM rooms WHERE id = ?", params![room]),
            }?;
        }
        transaction.commit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rooms(database: &Database) -> Vec<StoredRoom> {
        let mut rooms = Vec::new();
        database.each_room(|room| rooms.push(room)).unwrap();
        rooms
    }

    #[test]
    fn a_full_disk_fails_the_whole_group_and_a_retry_succeeds() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(folder.path()).unwrap();
        let state = |json: &str| Write::State { room: 1, json: json.into() };
        database.commit(&[state("before")]).unwrap();
        let group = [state("after"), Write::Hand { room: 1, number: 0, json: "x".repeat(50_000) }];

        database.connection.pragma_update(None, "max_page_count", 1).unwrap();
        let error = database.commit(&group).unwrap_err();
        assert_eq!(error.sqlite_error_code(), Some(rusqlite::ErrorCode::DiskFull));
        assert_eq!(
            (rooms(&database)[0].state.as_str(), rooms(&database)[0].hands.len()),
            ("before", 0)
        );

        database.connection.pragma_update(None, "max_page_count", 1000).unwrap();
        database.commit(&group).unwrap();
        assert_eq!(
            (rooms(&database)[0].state.as_str(), rooms(&database)[0].hands.len()),
            ("after", 1)
        );
    }

    #[test]
    fn deleting_a_room_leaves_nothing_for_the_next_with_its_id() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(folder.path()).unwrap();
        let state = Write::State { room: 1, json: String::new() };
        let hand = Write::Hand { room: 1, number: 0, json: "hand".into() };
        let last = Write::LastMatch { room: 1, json: "match".into() };
        database.commit(&[state.clone(), hand, last, Write::Delete { room: 1 }, state]).unwrap();
        assert_eq!(rooms(&database), [StoredRoom { id: 1, ..StoredRoom::default() }]);
    }

    #[test]
    fn a_folder_in_use_or_from_a_newer_version_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        assert!(matches!(Database::open(folder.path()), Err(DataError::InUse)));
        database.connection.pragma_update(None, "user_version", 99).unwrap();
        drop(database);
        assert!(matches!(Database::open(folder.path()), Err(DataError::Newer(99))));
    }
}
