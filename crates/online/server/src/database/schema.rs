//! PostgreSQL's migrations.

use super::{Connection, Error, Result, params};

/// Applied in order; `migrations` counts how many have been. Only ever add to this.
pub(super) const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1-postgres.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
];

/// 0 for an empty database.
pub(crate) fn version(db: &Connection) -> Result<usize> {
    let sql = "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema AND tablename = 'migrations'";
    match db.number(sql, &[])? {
        0 => Ok(0),
        _ => Ok(db.number("SELECT max(version) FROM migrations", &[])? as usize),
    }
}

/// Inside a transaction that has its turn.
pub(crate) fn migrate(db: &Connection) -> Result<()> {
    if db.number("SELECT count(*) WHERE getdatabaseencoding() = 'UTF8'", &[])? == 0 {
        let why = "it cannot hold every player's name; make one with ENCODING 'UTF8'";
        return Err(Error::Postgres(why.into()));
    }
    let version = version(db)?;
    let newer =
        || Error::Postgres(format!("it is version {version}, newer than this program reads"));
    for (migration, reached) in
        MIGRATIONS.get(version..).ok_or_else(newer)?.iter().zip(version + 1..)
    {
        db.script(migration)?;
        db.run("INSERT INTO migrations VALUES ($1)", params![reached as i64])?;
    }
    Ok(())
}

/// What all the processes of a site must have in common.
pub(crate) fn edition(build: Option<&str>) -> String {
    format!("{} {} {}", env!("CARGO_PKG_VERSION"), MIGRATIONS.len(), build.unwrap_or_default())
}
