//! The database, SQLite or PostgreSQL: opening it, and the connections to it.

pub(crate) mod copy;
mod postgres;
mod registry;
pub(crate) mod results;
pub(crate) mod rooms;
pub(crate) mod schema;
mod sql;
mod sqlite;
#[cfg(test)]
pub(crate) mod tests;
mod url;
mod value;

use std::io;
use std::path::PathBuf;

pub(crate) use self::registry::Registry;
pub(crate) use self::sql::{
    Connection, Error, Result, Row, as_json, as_word, take_turn, transact, transact_apart, word,
};
use self::sqlite::FILE;
pub use self::url::DatabaseUrl;
pub(crate) use self::value::{Bind, params};

/// Why a database cannot be used.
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
    #[error("{0}")]
    Postgres(String),
}

pub(crate) fn failed(error: Error) -> DataError {
    match error {
        Error::Postgres(why) => DataError::Postgres(why),
        Error::Sqlite(error) => DataError::Database(error.into()),
        error => DataError::Database(error.into()),
    }
}

/// Where a site keeps its tables and players.
#[derive(Clone, Debug)]
pub enum Location {
    /// SQLite, for one process.
    Folder(PathBuf),
    Postgres(DatabaseUrl),
}

impl Location {
    fn connect(&self) -> Result<Connection> {
        match self {
            Location::Folder(folder) => sqlite::connect(folder),
            Location::Postgres(url) => postgres::Postgres::connect(url).map(Connection::Postgres),
        }
    }

    /// A connection beside a server's, to a database that it has made. The error is for the operator.
    pub(crate) fn join(&self) -> Result<Connection, String> {
        let (db, name, version, latest) = match self {
            Location::Folder(folder) => {
                let db = sqlite::connect_beside(folder)?;
                let version = sqlite::version(&db).map_err(|error| failed(error).to_string())?;
                (db, FILE.into(), version as usize, sqlite::MIGRATIONS.len())
            }
            Location::Postgres(url) => {
                let db = self.connect().and_then(|db| Ok((schema::version(&db)?, db)));
                let (version, db) = db.map_err(|error| format!("cannot use {url}: {error}"))?;
                (db, url.to_string(), version, schema::MIGRATIONS.len())
            }
        };
        match version {
            _ if version == latest => Ok(db),
            _ if version > latest => {
                Err(format!("{name} is version {version}, newer than this program reads"))
            }
            _ => Err(format!(
                "{name} is empty or from an earlier version; run `spades serve` on it once"
            )),
        }
    }
}

/// The connection of the thread that keeps the tables.
pub(crate) struct Database {
    pub(crate) connection: Connection,
    _hold: Option<sqlite::Hold>,
}

impl Database {
    /// PostgreSQL is migrated by whoever takes a lease in it.
    pub(crate) fn open(location: &Location) -> Result<Database, DataError> {
        Ok(match location {
            Location::Folder(folder) => {
                let (hold, connection) = sqlite::open(folder)?;
                Database { connection, _hold: Some(hold) }
            }
            _ => Database { connection: location.connect().map_err(failed)?, _hold: None },
        })
    }
}

/// A write, so that a full or read-only disk shows at the start.
pub(crate) fn note_start(db: &Connection) -> Result<()> {
    let (id, now) = (crate::random_token().reveal(), crate::system_time() as i64);
    if db.run("UPDATE server SET started = $1", params![now])? == 0 {
        db.run("INSERT INTO server VALUES ($1, $2)", params![&id[..8], now])?;
    }
    Ok(())
}
