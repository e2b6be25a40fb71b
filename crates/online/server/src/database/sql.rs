//! One way to speak to either database. Statements are written with PostgreSQL's `$1`, and values
//! have SQLite's types.

use rusqlite::params_from_iter;
use rusqlite::types::{FromSql, ValueRef};

use super::Bind;
use super::postgres::{self, Postgres};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("{0}")]
    Postgres(String),
    /// The database works, but this value is damaged.
    #[error("a stored value is unreadable: {0}")]
    Unreadable(String),
    #[error("this process's lease has ended, since it was paused or cut off from the database")]
    LeaseEnded,
}

impl Error {
    pub(crate) fn unreadable(why: impl ToString) -> Error {
        Error::Unreadable(why.to_string())
    }
}

#[derive(Debug)]
pub(crate) enum Connection {
    Sqlite(rusqlite::Connection),
    Postgres(Postgres),
}

impl Connection {
    /// Whether other server processes may be using the database.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self, Connection::Postgres(_))
    }

    /// Gives how many rows it changed.
    pub(crate) fn run(&self, sql: &str, values: &[&dyn Bind]) -> Result<usize> {
        match self {
            Connection::Sqlite(db) => Ok(prepare(db, sql)?.execute(bound(values))?),
            Connection::Postgres(db) => Ok(db.query(sql, values)?.changed),
        }
    }

    /// The same inside a transaction, with no wait for PostgreSQL. A later call gets any error.
    pub(crate) fn send(&self, sql: &str, values: &[&dyn Bind]) -> Result<()> {
        match self {
            Connection::Sqlite(_) => self.run(sql, values).map(drop),
            Connection::Postgres(db) => db.send(sql, values),
        }
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        values: &[&dyn Bind],
        mut read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        match self {
            Connection::Sqlite(db) => prepare(db, sql)?
                .query_and_then(bound(values), |row| read(&Row::Sqlite(row)))?
                .collect(),
            Connection::Postgres(db) => {
                db.query(sql, values)?.rows.iter().map(|row| read(&Row::Postgres(row))).collect()
            }
        }
    }

    pub(crate) fn first<T>(
        &self,
        sql: &str,
        values: &[&dyn Bind],
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(sql, values, read)?.into_iter().next())
    }

    pub(crate) fn number(&self, sql: &str, values: &[&dyn Bind]) -> Result<i64> {
        Ok(self.first(sql, values, |row| row.get::<Option<i64>>(0))?.flatten().unwrap_or(0))
    }

    /// Several statements, with no values.
    pub(super) fn script(&self, sql: &str) -> Result<()> {
        match self {
            Connection::Sqlite(db) => Ok(db.execute_batch(sql)?),
            Connection::Postgres(db) => db.script(sql),
        }
    }
}

/// SQLite would number `$2` by where it first stands.
fn prepare<'a>(db: &'a rusqlite::Connection, sql: &str) -> Result<rusqlite::CachedStatement<'a>> {
    Ok(db.prepare_cached(&sql.replace('$', "?"))?)
}

fn bound(values: &[&dyn Bind]) -> impl rusqlite::Params {
    params_from_iter(values.iter().map(|each| each.value()))
}

/// Waits its turn, so that it may read and then write as if it were alone.
pub(crate) fn transact<T, E: From<Error>>(
    db: &mut Connection,
    work: impl FnOnce(&Connection) -> Result<T, E>,
) -> Result<T, E> {
    transact_apart(db, |db| {
        take_turn(db)?;
        work(db)
    })
}

/// For rows that nobody else writes. In PostgreSQL it runs beside other transactions.
pub(crate) fn transact_apart<T, E: From<Error>>(
    db: &mut Connection,
    work: impl FnOnce(&Connection) -> Result<T, E>,
) -> Result<T, E> {
    match &*db {
        // A lock that is asked for after a read is refused without a wait.
        Connection::Sqlite(_) => db.send("BEGIN IMMEDIATE", &[])?,
        Connection::Postgres(db) => db.begin()?,
    }
    let open = Open(db);
    let done = work(open.0)?;
    match open.0 {
        Connection::Sqlite(_) => open.0.send("COMMIT", &[])?,
        Connection::Postgres(db) => db.commit()?,
    }
    Ok(done)
}

/// Makes the rest of a transaction like one of [`transact`].
pub(crate) fn take_turn(db: &Connection) -> Result<()> {
    match db {
        Connection::Sqlite(_) => Ok(()),
        Connection::Postgres(_) => db.send("SELECT pg_advisory_xact_lock(7233)", &[]),
    }
}

/// Undoes a transaction that an error or a panic has left open.
struct Open<'a>(&'a Connection);

impl Drop for Open<'_> {
    fn drop(&mut self) {
        match self.0 {
            Connection::Sqlite(db) if db.is_autocommit() => {}
            Connection::Sqlite(db) => _ = db.execute_batch("ROLLBACK"),
            Connection::Postgres(db) => db.roll_back(),
        }
    }
}

pub(crate) enum Row<'a> {
    Sqlite(&'a rusqlite::Row<'a>),
    Postgres(&'a tokio_postgres::Row),
}

impl Row<'_> {
    pub(crate) fn get<T: FromSql>(&self, column: usize) -> Result<T> {
        T::column_result(self.value(column)?).map_err(Error::unreadable)
    }

    /// A column of text that is JSON.
    pub(crate) fn json<T: serde::de::DeserializeOwned>(&self, column: usize) -> Result<T> {
        let text = self.value(column)?.as_str().map_err(Error::unreadable)?;
        serde_json::from_str(text).map_err(Error::unreadable)
    }

    fn value(&self, column: usize) -> Result<ValueRef<'_>> {
        match self {
            Row::Sqlite(row) => Ok(row.get_ref(column)?),
            Row::Postgres(row) => postgres::value(row, column),
        }
    }
}

/// A name or a word of an enum, from the text that serde gives it.
pub(crate) fn word<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    serde_json::from_value(row.get::<Option<String>>(column)?.into()).map_err(Error::unreadable)
}

pub(crate) fn as_word(value: impl serde::Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(String::from)
}

pub(crate) fn as_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data")
}
