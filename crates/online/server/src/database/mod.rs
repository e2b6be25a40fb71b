//! The SQLite database: opening it, migrating it, and the connections to it.

pub(crate) mod results;
mod rooms;
mod sql;

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};
use tokio::sync::Mutex;

pub(crate) use self::rooms::add_batch;
pub(crate) use self::sql::{Sql, as_word, word};

const FILE: &str = "tables.sqlite";
/// Applied in order; `user_version` counts how many have been. Only ever add to this.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
];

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

pub(crate) fn failed(error: rusqlite::Error) -> DataError {
    DataError::Database(error.into())
}

pub(crate) struct Database {
    /// Stopped first, so that closing `connection` folds the log into the database.
    _checkpointer: Checkpointer,
    pub(crate) connection: Connection,
    /// Two servers on one database would overwrite each other's rooms.
    _lock: File,
}

impl Database {
    pub(crate) fn open(folder: &Path) -> Result<Database, DataError> {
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
        let mut connection = connect(folder).map_err(failed)?;
        let version = version(&connection).map_err(failed)?;
        let pending = MIGRATIONS.get(version as usize..).ok_or(DataError::Newer(version))?;
        let verdict =
            connection.query_one("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
        if let Some(damage) = Some(verdict.map_err(failed)?).filter(|verdict| verdict != "ok") {
            return Err(DataError::Database(
                format!("it is damaged: {}", damage.replace('\n', " ")).into(),
            ));
        }
        prepare(&mut connection, version, pending).map_err(failed)?;
        let checkpointer = Checkpointer::start(connect(folder).map_err(failed)?)?;
        Ok(Database { _checkpointer: checkpointer, connection, _lock: lock })
    }
}

/// A connection of the routes' own, so that no profile page holds up a table.
#[derive(Debug)]
pub(crate) struct Registry {
    connection: Arc<Mutex<Connection>>,
    /// For long reads, since every socket's greeting waits for the other.
    slow: Arc<Mutex<Connection>>,
    /// The name of this server's cookie.
    pub(crate) cookie: String,
}

impl Registry {
    pub(crate) fn open(folder: &Path) -> rusqlite::Result<Registry> {
        let connection = connect(folder)?;
        let id: String = connection.query_one("SELECT id FROM server", [], |row| row.get(0))?;
        Ok(Registry {
            connection: Arc::new(Mutex::new(connection)),
            slow: Arc::new(Mutex::new(connect(folder)?)),
            cookie: format!("spades-{id}"),
        })
    }

    pub(crate) async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> T + Send + 'static,
    ) -> T {
        Registry::on(&self.connection, work).await
    }

    pub(crate) async fn slowly<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> T + Send + 'static,
    ) -> T {
        Registry::on(&self.slow, work).await
    }

    async fn on<T: Send + 'static>(
        connection: &Arc<Mutex<Connection>>,
        work: impl FnOnce(&mut Connection) -> T + Send + 'static,
    ) -> T {
        let mut connection = connection.clone().lock_owned().await;
        let done = tokio::task::spawn_blocking(move || work(&mut connection)).await;
        done.expect("work on the database does not panic")
    }
}

/// A connection beside a server's, to a database that it has made. The error is for the operator.
pub(crate) fn join(folder: &Path) -> Result<Connection, String> {
    if !folder.join(FILE).exists() {
        return Err(format!(
            "there is no {FILE} in {}; name the server's folder with --data",
            folder.display()
        ));
    }
    let opened = connect(folder).and_then(|connection| Ok((version(&connection)?, connection)));
    match opened.map_err(|error| failed(error).to_string())? {
        (version, connection) if version as usize == MIGRATIONS.len() => Ok(connection),
        (version, _) if version as usize > MIGRATIONS.len() => {
            Err(DataError::Newer(version).to_string())
        }
        _ => Err(format!("{FILE} is from an earlier version; run `spades serve` on it once")),
    }
}

/// Takes the lock at once, since one that is asked for after a read is refused without a wait.
pub(crate) fn transact<T, E: From<rusqlite::Error>>(
    connection: &mut Connection,
    work: impl FnOnce(&Connection) -> Result<T, E>,
) -> Result<T, E> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let done = work(&transaction)?;
    transaction.commit()?;
    Ok(done)
}

fn connect(folder: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(folder.join(FILE), flags)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA wal_autocheckpoint = 32768;",
    )?;
    Ok(connection)
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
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
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA cache_size = -32768;")?;
    for (migration, reached) in pending.iter().zip(version + 1..) {
        transact(connection, |db| {
            db.execute_batch(migration)?;
            db.pragma_update(None, "user_version", reached)
        })?;
    }
    // A write, so that a full or read-only disk shows now.
    let (id, now) = (crate::random_token().reveal(), crate::system_time() as i64);
    if connection.run("UPDATE server SET started = $1", params![now])? == 0 {
        connection.run("INSERT INTO server VALUES ($1, $2)", params![&id[..8], now])?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use spades_room::{Batch, StoredRoom, Write};

    use super::*;

    fn commit(database: &mut Database, writes: &[Write]) -> rusqlite::Result<()> {
        let mut batch = Batch::default();
        batch.writes = writes.into();
        transact(&mut database.connection, |db| add_batch(db, &batch))
    }

    fn rooms(database: &Database) -> Vec<StoredRoom> {
        let mut rooms = Vec::new();
        database.each_room(|_, room| rooms.push(room.unwrap())).unwrap();
        rooms
    }

    #[test]
    fn a_full_disk_fails_the_whole_group_and_a_retry_succeeds() {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(folder.path()).unwrap();
        let state = |json: &str| Write::State { room: 1, json: json.into() };
        commit(&mut database, &[state("before")]).unwrap();
        let group = [state("after"), Write::Hand { room: 1, number: 0, json: "x".repeat(50_000) }];

        database.connection.pragma_update(None, "max_page_count", 1).unwrap();
        let error = commit(&mut database, &group).unwrap_err();
        assert_eq!(error.sqlite_error_code(), Some(rusqlite::ErrorCode::DiskFull));
        assert_eq!(
            (rooms(&database)[0].state.as_str(), rooms(&database)[0].hands.len()),
            ("before", 0)
        );

        database.connection.pragma_update(None, "max_page_count", 1000).unwrap();
        commit(&mut database, &group).unwrap();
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
        commit(&mut database, &[state.clone(), hand, last, Write::Delete { room: 1 }, state])
            .unwrap();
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
