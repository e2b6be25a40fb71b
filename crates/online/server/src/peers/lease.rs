//! A process's right to write its rooms: a row of `processes`, which any other may delete once it
//! has not been renewed for a while. Only the database's clock is used for that.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use spades_room::Overview;

use super::Peers;
use crate::database::{self, Connection, Error, Result, as_json, params, schema, transact};

pub(crate) type ProcessId = i64;

const LEASE: Duration = Duration::from_secs(5);
/// How long a process's own renewals must have worked before it judges others'. After the database
/// has been away, everyone's are late.
const STEADY: Duration = Duration::from_secs(3);

pub(crate) struct Lease {
    pub(crate) id: ProcessId,
    renewed: Instant,
    steady_since: Instant,
}

impl Lease {
    /// Migrates the database too, once no other version is using it.
    pub(crate) fn take(db: &mut Connection, peers: &Peers, edition: &str) -> Result<Lease> {
        let id = transact(db, |db| {
            if schema::version(db)? > 0 {
                let sql = "DELETE FROM processes WHERE id = $3
                           OR edition <> $1 AND renewed < clock_timestamp() - $2 * interval '1 s'";
                db.run(sql, params![edition, LEASE.as_secs_f64(), peers.own()])?;
                let sql = "SELECT count(*) FROM processes WHERE edition <> $1";
                if db.number(sql, params![edition])? > 0 {
                    let why = "another version of Spades is running on it; this one takes over when that stops";
                    return Err(Error::Postgres(why.into()));
                }
            }
            schema::migrate(db)?;
            database::note_start(db)?;
            let sql =
                "INSERT INTO processes (edition, address, secret) VALUES ($1, $2, $3) RETURNING id";
            db.number(sql, params![edition, peers.address.to_string(), peers.secret.reveal()])
        })?;
        peers.own.store(id, Ordering::Relaxed);
        Ok(Lease { id, renewed: Instant::now(), steady_since: Instant::now() })
    }

    /// Ends any that have run out, and gives those that stand, oldest first.
    pub(crate) fn renew(&mut self, db: &Connection, lobby: &Overview) -> Result<Vec<ProcessId>> {
        let sql = "UPDATE processes SET renewed = clock_timestamp(), overview = $2 WHERE id = $1";
        match db.run(sql, params![self.id, as_json(lobby)]) {
            Ok(1..) => {}
            Err(error) if self.renewed.elapsed() < LEASE => return Err(error),
            // Cut off for that long, it cannot know whether others have its tables.
            _ => return Err(Error::LeaseEnded),
        }
        if std::mem::replace(&mut self.renewed, Instant::now()).elapsed() > LEASE / 2 {
            self.steady_since = self.renewed;
        }
        if self.is_steady() {
            let sql = "DELETE FROM processes WHERE id IN (SELECT id FROM processes
                       WHERE renewed < clock_timestamp() - $1 * interval '1 s' FOR UPDATE SKIP LOCKED) RETURNING address";
            for address in db.all(sql, params![LEASE.as_secs_f64()], |row| row.get::<String>(0))? {
                tracing::warn!(
                    address,
                    "a process has stopped renewing its lease; its tables move"
                );
            }
        }
        db.all("SELECT id FROM processes ORDER BY id", &[], |row| row.get(0))
    }

    pub(crate) fn is_steady(&self) -> bool {
        self.steady_since.elapsed() >= STEADY
    }

    /// Before a transaction's writes. The lease cannot then be ended until the transaction is.
    pub(crate) fn hold(&self, db: &Connection) -> Result<()> {
        let sql = "SELECT id FROM processes WHERE id = $1 FOR KEY SHARE";
        db.first(sql, params![self.id], |_| Ok(()))?.ok_or(Error::LeaseEnded)
    }

    /// So that its tables move now.
    pub(crate) fn give_up(&self, db: &Connection) -> Result<usize> {
        db.run("DELETE FROM processes WHERE id = $1", params![self.id])
    }
}

/// Of every process together.
pub(crate) fn overview(db: &Connection) -> Result<Overview> {
    let sql = "SELECT overview FROM processes WHERE overview IS NOT NULL ORDER BY id";
    Ok(Overview::of_all(&db.all(sql, &[], |row| row.json(0))?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::tests::{Data, open};
    use crate::database::transact_apart;

    #[tokio::test]
    #[ignore = "needs PostgreSQL; scripts/test runs it"]
    async fn a_lease_that_has_run_out_is_ended_between_its_commits_and_then_holds_no_more() {
        let data = Data::postgres().await;
        let [(mut own, paused), (other, mut judge)] = [(); 2].map(|()| {
            let mut db = open(&data).connection;
            let lease =
                Lease::take(&mut db, &Peers::new("127.0.0.1:1".parse().unwrap()), "").unwrap();
            (db, lease)
        });
        data.sql("UPDATE processes SET renewed = '2000-01-01'").await;
        let mut judge_has_ended_it = |steady_for| {
            (judge.renewed, judge.steady_since) = (Instant::now(), Instant::now() - steady_for);
            !judge.renew(&other, &Overview::default()).unwrap().contains(&paused.id)
        };
        assert!(!judge_has_ended_it(Duration::ZERO), "the database may have just come back");
        let in_a_commit = |db: &Connection| paused.hold(db).map(|()| judge_has_ended_it(STEADY));
        assert!(!transact_apart(&mut own, in_a_commit).unwrap());
        assert!(judge_has_ended_it(STEADY));
        assert!(matches!(transact_apart(&mut own, |db| paused.hold(db)), Err(Error::LeaseEnded)));
    }
}
