//! The SQLite file: opening it, migrating it, and getting its commits to the disk.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::OpenFlags;

use super::{Connection, DataError, Result, failed, transact};
use crate::private;

pub(super) const FILE: &str = "tables.sqlite";
/// Applied in order; `user_version` counts how many have been. Only ever add to this.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
];

const CHECKPOINT_EVERY: Duration = Duration::from_millis(500);

/// What the one server of a folder holds while it runs.
pub(super) struct Hold {
    _checkpointer: Checkpointer,
    /// Two servers on one database would overwrite each other's rooms.
    _lock: File,
}

pub(super) fn open(folder: &Path) -> Result<(Hold, Connection), DataError> {
    // The database holds cards that are still to be played.
    private::make_folder(folder)?;
    let lock = File::create(folder.join("tables.lock"))?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => DataError::InUse,
        TryLockError::Error(error) => error.into(),
    })?;
    // The folder may be an old one that others can read. SQLite gives its log this file's mode.
    let mut file = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    // Opening and closing one that exists would drop the locks of this process's other connections.
    match file.write(true).create_new(true).open(folder.join(FILE)) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error.into()),
        _ => {}
    }
    let mut db = connect(folder).map_err(failed)?;
    let version = version(&db).map_err(failed)?;
    let pending = MIGRATIONS.get(version as usize..).ok_or(DataError::Newer(version))?;
    let verdict = db.first("PRAGMA quick_check(1)", &[], |row| row.get::<String>(0));
    if let Some(damage) = verdict.map_err(failed)?.filter(|verdict| verdict != "ok") {
        let damage = format!("it is damaged: {}", damage.replace('\n', " "));
        return Err(DataError::Database(damage.into()));
    }
    prepare(&mut db, version, pending).map_err(failed)?;
    let log = folder.join(format!("{FILE}-wal"));
    let checkpointer = Checkpointer::start(connect(folder).map_err(failed)?, log)?;
    Ok((Hold { _checkpointer: checkpointer, _lock: lock }, db))
}

/// To a file that a server has made. The error is for the operator.
pub(super) fn connect_beside(folder: &Path) -> Result<Connection, String> {
    match folder.join(FILE).try_exists() {
        Ok(true) => connect(folder).map_err(|error| failed(error).to_string()),
        Ok(false) => Err(format!(
            "there is no {FILE} in {}; name the server's folder with --data",
            folder.display()
        )),
        Err(error) => Err(format!("cannot read {}: {error}", folder.display())),
    }
}

/// On macOS, only a full sync gets past the drive's own cache.
pub(super) fn connect(folder: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = rusqlite::Connection::open_with_flags(folder.join(FILE), flags)?;
    db.set_prepared_statement_cache_capacity(64);
    db.execute_batch(
        "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA wal_autocheckpoint = 32768; PRAGMA checkpoint_fullfsync = ON;",
    )?;
    Ok(Connection::Sqlite(db))
}

pub(super) fn version(db: &Connection) -> Result<u32> {
    Ok(db.number("PRAGMA user_version", &[])? as u32)
}

/// With these settings a commit is in the operating system's hands when it returns, so it survives
/// the process being killed; it reaches the disk at the next checkpoint. Under unbroken writes the
/// checkpointer never quite catches up, so at 128 MB of log the writer finishes the job itself.
fn prepare(db: &mut Connection, version: u32, pending: &[&str]) -> Result<()> {
    db.script("PRAGMA journal_mode = WAL; PRAGMA cache_size = -32768;")?;
    for (migration, reached) in pending.iter().zip(version + 1..) {
        transact(db, |db| db.script(&format!("{migration}; PRAGMA user_version = {reached}")))?;
    }
    super::note_start(db)
}

/// Waits for the disk on a thread of its own, so that no action does.
struct Checkpointer(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Checkpointer {
    fn start(db: Connection, log: PathBuf) -> io::Result<Checkpointer> {
        let (running, stopped) = mpsc::channel();
        let thread = thread::Builder::new().name("checkpoints".into()).spawn(move || {
            while stopped.recv_timeout(CHECKPOINT_EVERY) == Err(RecvTimeoutError::Timeout) {
                // One that fails leaves the log as it was, and the next tries again.
                let is_whole = db.first("PRAGMA wal_checkpoint(PASSIVE)", &[], |row| {
                    Ok(row.get::<i64>(0)? == 0 && row.get::<i64>(1)? == row.get::<i64>(2)?)
                });
                // A long reader, such as a backup, holds it back, and then SQLite syncs nothing.
                if !matches!(is_whole, Ok(Some(true))) {
                    _ = File::options().write(true).open(&log).and_then(|log| log.sync_data());
                }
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
