//! A PostgreSQL of the run's own, with its usual, durable settings.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tokio_postgres::{Client, NoTls};

pub(crate) struct Database {
    folder: PathBuf,
    pub(crate) url: String,
}

fn control(action: &str, folder: &Path) -> Result<String> {
    let output = Command::new("scripts/postgres").arg(action).arg(folder).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

impl Database {
    pub(crate) fn start(folder: &Path) -> Result<Database> {
        Ok(Database { url: control("start", folder)?, folder: folder.into() })
    }

    /// As after a crash.
    pub(crate) async fn restart(&self) -> Result<()> {
        let folder = self.folder.clone();
        tokio::task::spawn_blocking(move || control("restart", &folder).map(drop)).await?
    }

    pub(crate) fn pid(&self) -> Result<u32> {
        let text = std::fs::read_to_string(self.folder.join("cluster/postmaster.pid"))?;
        Ok(text.lines().next().context("no process id")?.parse()?)
    }

    async fn connect(&self) -> Result<Client> {
        let (client, wire) = tokio_postgres::connect(&self.url, NoTls).await?;
        tokio::spawn(wire);
        Ok(client)
    }

    /// So far: the transactions that have written, and the bytes of its log.
    pub(crate) async fn writes(&self) -> Result<[f64; 2]> {
        let sql = "SELECT txid_snapshot_xmax(txid_current_snapshot())::FLOAT8, (pg_current_wal_lsn() - '0/0')::FLOAT8";
        let row = self.connect().await?.query_one(sql, &[]).await?;
        Ok([row.get(0), row.get(1)])
    }

    /// A stale write by a paused process would soon be overwritten, so the database notes any hand
    /// that gets shorter. A bid not yet made is written as `null`.
    pub(crate) async fn watch_for_stale_writes(&self) -> Result<()> {
        let sql = "CREATE TABLE stale_writes (room BIGINT);
            CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN INSERT INTO stale_writes VALUES (NEW.room); RETURN NULL; END';
            CREATE TRIGGER note AFTER UPDATE ON hands FOR EACH ROW
                WHEN (length(replace(NEW.hand, 'null', '')) < length(replace(OLD.hand, 'null', '')))
                EXECUTE FUNCTION note()";
        Ok(self.connect().await?.batch_execute(sql).await?)
    }

    pub(crate) async fn stale_writes(&self) -> Result<i64> {
        Ok(self.connect().await?.query_one("SELECT count(*) FROM stale_writes", &[]).await?.get(0))
    }

    pub(crate) async fn owned_tables(&self) -> Result<Vec<i64>> {
        let sql = "SELECT count(room) FROM processes LEFT JOIN directory ON owner = id GROUP BY id ORDER BY id";
        Ok(self.connect().await?.query(sql, &[]).await?.iter().map(|row| row.get(0)).collect())
    }

    /// How many of these matches have no result, and how many ratings are not what their players'
    /// results, each taken once, add up to.
    pub(crate) async fn miscounts(&self, finished: &[String]) -> Result<[i64; 2]> {
        let sql = "SELECT (SELECT count(*) FROM unnest($1::TEXT[]) seen WHERE seen NOT IN (SELECT id FROM results)),
            (SELECT count(*) FROM ratings FULL JOIN
                (SELECT player, count(DISTINCT result) AS results, sum((change::JSON #>> '{all,points}')::FLOAT8) AS points
                 FROM parts WHERE change IS NOT NULL GROUP BY player) sums USING (player)
             WHERE matches IS DISTINCT FROM results OR abs(mean - $2 - points) > 0.001)";
        let start = spades_room::Ratings::default().all.mean;
        let row = self.connect().await?.query_one(sql, &[&finished, &start]).await?;
        Ok([row.get(0), row.get(1)])
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        _ = control("stop", &self.folder);
    }
}
