//! A blocking connection to PostgreSQL. It sends statements in groups, and connects again by itself
//! between transactions.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::LazyLock;

use futures_executor::block_on;
use futures_util::TryStreamExt;
use futures_util::future::try_join_all;
use rusqlite::types::{Value, ValueRef};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::types::{IsNull, ToSql, Type, private::BytesMut, to_sql_checked};
use tokio_postgres::{Client, Row, Statement};

use super::url::explain;
use super::{Bind, DatabaseUrl, Error, Result};

/// A process that is paused inside a transaction soon loses it, and so its locks. Nobody waits for
/// those long enough to lose a lease.
const SETTINGS: &str = "SET idle_in_transaction_session_timeout = '3s'; SET lock_timeout = '2s';
                        SET default_transaction_isolation = 'read committed'";

/// Carries every connection's bytes, so that a caller may block any other thread.
static WIRES: LazyLock<Runtime> = LazyLock::new(|| {
    let runtime =
        Builder::new_multi_thread().worker_threads(1).thread_name("postgres").enable_all().build();
    runtime.expect("a thread can be started")
});

#[derive(Debug)]
pub(crate) struct Postgres(Box<RefCell<Session>>);

#[derive(Debug)]
struct Session {
    url: DatabaseUrl,
    client: Client,
    prepared: HashMap<String, Statement>,
    /// These go with the next statement that is waited for.
    unsent: Vec<(Statement, Vec<Parameter>)>,
    transaction: Transaction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Transaction {
    None,
    Open,
    /// PostgreSQL would answer its `COMMIT` by rolling back, with no error.
    Failed,
}

#[derive(Default)]
pub(super) struct Answer {
    pub(super) rows: Vec<Row>,
    pub(super) changed: usize,
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Error {
        Error::Postgres(explain(&error))
    }
}

fn connect(url: DatabaseUrl) -> Result<Session> {
    let session = WIRES.spawn(async {
        let (client, mut wire) = url.connect().await?;
        // Awaiting it would log each of the server's notices.
        tokio::spawn(async move {
            while let Some(Ok(_)) = poll_fn(|it| wire.poll_message(it)).await {}
        });
        client.batch_execute(SETTINGS).await?;
        let (prepared, unsent) = Default::default();
        Ok(Session { url, client, prepared, unsent, transaction: Transaction::None })
    });
    block_on(session).expect("connecting does not panic")
}

impl Postgres {
    pub(super) fn connect(url: &DatabaseUrl) -> Result<Postgres> {
        Ok(Postgres(Box::new(RefCell::new(connect(url.clone())?))))
    }

    pub(super) fn send(&self, sql: &str, values: &[&dyn Bind]) -> Result<()> {
        self.with(|session| session.add(sql, values))
    }

    pub(super) fn query(&self, sql: &str, values: &[&dyn Bind]) -> Result<Answer> {
        self.with(|session| session.add(sql, values).and_then(|()| session.exchange()))
    }

    pub(super) fn script(&self, sql: &str) -> Result<()> {
        self.with(|session| {
            session.exchange()?;
            Ok(block_on(session.client.batch_execute(sql))?)
        })
    }

    pub(super) fn begin(&self) -> Result<()> {
        self.send("BEGIN", &[]).map(|()| self.0.borrow_mut().transaction = Transaction::Open)
    }

    pub(super) fn commit(&self) -> Result<()> {
        self.query("COMMIT", &[]).map(|_| self.0.borrow_mut().transaction = Transaction::None)
    }

    pub(super) fn roll_back(&self) {
        let mut session = self.0.borrow_mut();
        if std::mem::replace(&mut session.transaction, Transaction::None) != Transaction::None {
            session.unsent.clear();
            // It fails only with the connection, and that ends the transaction too.
            _ = block_on(session.client.batch_execute("ROLLBACK"));
        }
    }

    fn with<T>(&self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let session = &mut *self.0.borrow_mut();
        match session.transaction {
            Transaction::None if session.client.is_closed() => {
                *session = connect(session.url.clone())?;
                work(session)
            }
            Transaction::None => work(session),
            Transaction::Open => {
                work(session).inspect_err(|_| session.transaction = Transaction::Failed)
            }
            Transaction::Failed => Err(Error::Postgres("an earlier statement failed".into())),
        }
    }
}

impl Session {
    fn add(&mut self, sql: &str, values: &[&dyn Bind]) -> Result<()> {
        if !self.prepared.contains_key(sql) {
            self.prepared.insert(sql.into(), block_on(self.client.prepare(sql))?);
        }
        let values = values.iter().map(|each| each.value().try_into().map(Parameter));
        let values = values.collect::<Result<_, _>>().map_err(Error::unreadable)?;
        self.unsent.push((self.prepared[sql].clone(), values));
        Ok(())
    }

    /// Sends what is unsent, in order and in one round trip, and gives the last answer.
    fn exchange(&mut self) -> Result<Answer> {
        let (unsent, client) = (std::mem::take(&mut self.unsent), &self.client);
        // The server never hears of a value that cannot be sent, so no `COMMIT` may follow one.
        let has_failed = &Cell::new(false);
        let answers = unsent.into_iter().map(|(statement, values)| async move {
            if has_failed.get() {
                return Ok(Answer::default());
            }
            let stream = client.query_raw(&statement, values).await;
            let mut stream = pin!(stream.inspect_err(|_| has_failed.set(true))?);
            let rows = stream.as_mut().try_collect().await?;
            Ok::<_, Error>(Answer { rows, changed: stream.rows_affected().unwrap_or(0) as usize })
        });
        Ok(block_on(try_join_all(answers))?.pop().unwrap_or_default())
    }
}

/// A value as SQLite has it, which takes the type that PostgreSQL wants in its place.
#[derive(Debug)]
struct Parameter(Value);

impl ToSql for Parameter {
    fn to_sql(
        &self,
        wanted: &Type,
        out: &mut BytesMut,
    ) -> Result<IsNull, Box<dyn std::error::Error + Sync + Send>> {
        match (&self.0, wanted) {
            (Value::Null, _) => Ok(IsNull::Yes),
            (&Value::Integer(it), &Type::BOOL) => (it != 0).to_sql_checked(wanted, out),
            (&Value::Integer(it), &Type::INT4) => i32::try_from(it)?.to_sql_checked(wanted, out),
            (Value::Integer(it), _) => it.to_sql_checked(wanted, out),
            (Value::Real(it), _) => it.to_sql_checked(wanted, out),
            // PostgreSQL's text cannot hold this one character.
            (Value::Text(it), _) => it.replace('\0', "\u{fffd}").to_sql_checked(wanted, out),
            (Value::Blob(it), _) => it.to_sql_checked(wanted, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

/// A column, as SQLite would have it.
pub(super) fn value(row: &Row, at: usize) -> Result<ValueRef<'_>> {
    Ok(match row.columns().get(at).map(|column| column.type_()) {
        Some(&Type::BOOL) => {
            row.try_get::<_, Option<bool>>(at)?.map(|it| ValueRef::Integer(it.into()))
        }
        Some(&Type::INT8) => row.try_get::<_, Option<i64>>(at)?.map(ValueRef::Integer),
        Some(&Type::FLOAT8) => row.try_get::<_, Option<f64>>(at)?.map(ValueRef::Real),
        _ => row.try_get::<_, Option<&str>>(at)?.map(ValueRef::from),
    }
    .unwrap_or(ValueRef::Null))
}
