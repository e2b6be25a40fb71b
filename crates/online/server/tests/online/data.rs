//! An empty database of either kind. The unit tests use this file too.

use std::path::Path;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_postgres::{NoTls, SimpleQueryMessage};

/// So that a machine with many cores stays within PostgreSQL's connections.
static PLACES: Semaphore = Semaphore::const_new(8);

pub(crate) struct Data {
    folder: tempfile::TempDir,
    pub(crate) postgres: Option<String>,
    _place: Option<SemaphorePermit<'static>>,
}

impl Data {
    pub(crate) fn sqlite() -> Data {
        Data { folder: tempfile::tempdir().unwrap(), postgres: None, _place: None }
    }

    /// A new database on the throwaway server that `scripts/test` starts.
    pub(crate) async fn postgres() -> Data {
        let url = std::env::var("SPADES_TEST_DATABASE").expect("scripts/test sets it");
        let _place = PLACES.acquire().await.ok();
        let mut data = Data { postgres: Some(url.clone()), _place, ..Data::sqlite() };
        let name = format!("test_{}", getrandom::u64().unwrap());
        data.sql(&format!("CREATE DATABASE {name}")).await;
        data.postgres = Some(format!("{}/{name}", url.rsplit_once('/').unwrap().0));
        data
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The first column of each row, which must be text.
    pub(crate) async fn sql(&self, sql: &str) -> Vec<String> {
        let Some(url) = &self.postgres else {
            let db = rusqlite::Connection::open(self.path().join("tables.sqlite")).unwrap();
            let mut statement = db.prepare(sql).unwrap();
            return statement
                .query_map([], |row| row.get(0))
                .unwrap()
                .map(Result::unwrap)
                .collect();
        };
        let (client, wire) = tokio_postgres::connect(url, NoTls).await.unwrap();
        tokio::spawn(wire);
        let first = |message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(String::from),
            _ => None,
        };
        client.simple_query(sql).await.unwrap().into_iter().filter_map(first).collect()
    }
}

/// Makes two tests of each function that takes a [`Data`].
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $test() {
                super::$test(super::Data::sqlite()).await;
            })+
        }

        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL; scripts/test runs it"]
            async fn $test() {
                super::$test(super::Data::postgres().await).await;
            })+
        }
    };
}
pub(crate) use on_both_databases;
