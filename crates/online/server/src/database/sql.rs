//! Statements are written with PostgreSQL's `$1`, so that one text serves both databases.

use rusqlite::{CachedStatement, Connection, Result, Row, ToSql};

pub(crate) trait Sql {
    /// Gives how many rows it changed.
    fn run(&self, sql: &str, values: &[&dyn ToSql]) -> Result<usize>;

    fn all<T>(
        &self,
        sql: &str,
        values: &[&dyn ToSql],
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>>;

    fn first<T>(
        &self,
        sql: &str,
        values: &[&dyn ToSql],
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(sql, values, read)?.into_iter().next())
    }

    fn number(&self, sql: &str, values: &[&dyn ToSql]) -> Result<i64> {
        Ok(self.first(sql, values, |row| row.get::<_, Option<i64>>(0))?.flatten().unwrap_or(0))
    }
}

impl Sql for Connection {
    fn run(&self, sql: &str, values: &[&dyn ToSql]) -> Result<usize> {
        prepare(self, sql)?.execute(values)
    }

    fn all<T>(
        &self,
        sql: &str,
        values: &[&dyn ToSql],
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        prepare(self, sql)?.query_map(values, read)?.collect()
    }
}

/// SQLite would number `$2` by where it first stands.
fn prepare<'a>(connection: &'a Connection, sql: &str) -> Result<CachedStatement<'a>> {
    connection.prepare_cached(&sql.replace('$', "?"))
}

/// A name or a word of an enum, from the text that serde gives it.
pub(crate) fn word<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    let text = serde_json::Value::from(row.get::<_, Option<String>>(column)?);
    serde_json::from_value(text).map_err(|error| {
        rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into())
    })
}

pub(crate) fn as_word(value: impl serde::Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(String::from)
}
