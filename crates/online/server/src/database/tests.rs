#[path = "../../tests/online/data.rs"]
mod data;

use spades_room::{Batch, StoredRoom, Write};

pub(crate) use self::data::{Data, on_both_databases};
use super::*;

on_both_databases!(
    deleting_a_room_leaves_nothing_for_the_next_with_its_id,
    a_transaction_that_fails_or_panics_stores_nothing_and_the_next_works,
);

pub(crate) fn open(data: &Data) -> Database {
    let Some(url) = &data.postgres else {
        return Database::open(&Location::Folder(data.path().into())).unwrap();
    };
    let mut database = Database::open(&Location::Postgres(url.parse().unwrap())).unwrap();
    transact(&mut database.connection, schema::migrate).unwrap();
    database
}

pub(crate) fn add_batch(database: &mut Database, batch: &Batch) -> Result<()> {
    transact(&mut database.connection, |db| rooms::add_batch(db, batch, |room| Some(room.into())))
}

fn commit(database: &mut Database, writes: &[Write]) -> Result<()> {
    let mut batch = Batch::default();
    batch.writes = writes.into();
    add_batch(database, &batch)
}

fn room(database: &Database) -> StoredRoom {
    rooms::read(&database.connection, 1, 1).unwrap().unwrap()
}

fn state(json: &str) -> Write {
    Write::State { room: 1, json: json.into() }
}

#[test]
fn a_full_disk_fails_the_whole_group_and_a_retry_succeeds() {
    let data = Data::sqlite();
    let mut database = open(&data);
    commit(&mut database, &[state("before")]).unwrap();
    let group = [state("after"), Write::Hand { room: 1, number: 0, json: "x".repeat(50_000) }];

    database.connection.script("PRAGMA max_page_count = 1").unwrap();
    assert_eq!(commit(&mut database, &group).unwrap_err().to_string(), "database or disk is full");
    assert_eq!((room(&database).state.as_str(), room(&database).hands.len()), ("before", 0));

    database.connection.script("PRAGMA max_page_count = 1000").unwrap();
    commit(&mut database, &group).unwrap();
    assert_eq!((room(&database).state.as_str(), room(&database).hands.len()), ("after", 1));
}

async fn deleting_a_room_leaves_nothing_for_the_next_with_its_id(data: Data) {
    let mut database = open(&data);
    let hand = Write::Hand { room: 1, number: 0, json: "hand".into() };
    let last = Write::LastMatch { room: 1, json: "match".into() };
    commit(&mut database, &[state(""), hand, last, Write::Delete { room: 1 }, state("")]).unwrap();
    assert_eq!(room(&database), StoredRoom { id: 1, ..StoredRoom::default() });
}

async fn a_transaction_that_fails_or_panics_stores_nothing_and_the_next_works(data: Data) {
    let mut database = open(&data);
    commit(&mut database, &[state("before")]).unwrap();
    let of_no_room = Write::Hand { room: 2, number: 0, json: String::new() };
    assert!(commit(&mut database, &[state("failed"), of_no_room]).is_err());
    let panics = std::panic::AssertUnwindSafe(|| {
        transact(&mut database.connection, |db| -> Result<()> {
            db.run("UPDATE rooms SET state = 'panicked'", &[])?;
            panic!("on purpose")
        })
    });
    assert!(std::panic::catch_unwind(panics).is_err());
    assert_eq!(room(&database).state, "before");
    commit(&mut database, &[state("after")]).unwrap();
    assert_eq!(room(&database).state, "after");
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_transaction_whose_error_was_ignored_does_not_seem_to_commit() {
    let data = Data::postgres().await;
    let ignoring = |db: &Connection| -> Result<()> {
        _ = db.number("SELECT 1 / 0", &[]);
        Ok(())
    };
    assert!(transact(&mut open(&data).connection, ignoring).is_err());
}

#[test]
fn a_folder_in_use_or_from_a_newer_version_is_refused() {
    let data = Data::sqlite();
    let (database, location) = (open(&data), Location::Folder(data.path().into()));
    assert!(matches!(Database::open(&location), Err(DataError::InUse)));
    database.connection.script("PRAGMA user_version = 99").unwrap();
    drop(database);
    assert!(matches!(Database::open(&location), Err(DataError::Newer(99))));
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgresql_has_every_table_and_column_of_sqlite_and_a_newer_one_is_refused() {
    let (sqlite, postgres) = (Data::sqlite(), Data::postgres().await);
    let (_open, mut database) = (open(&sqlite), open(&postgres));
    let sql = "SELECT t.name || ' ' || (cid + 1) || ' ' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'";
    let wanted = sqlite.sql(sql).await;
    let sql = "SELECT concat_ws(' ', table_name, ordinal_position, column_name) FROM information_schema.columns";
    let found = postgres.sql(sql).await;
    assert!(wanted.len() > 50 && wanted.iter().all(|column| found.contains(column)));

    postgres.sql("INSERT INTO migrations VALUES (99)").await;
    let error = transact(&mut database.connection, schema::migrate).unwrap_err();
    assert_eq!(error.to_string(), "it is version 99, newer than this program reads");
}

#[test]
fn a_database_address_is_shown_and_refused_without_its_password() {
    let url: DatabaseUrl =
        " postgresql://ann:hush@db.internal:6543/cards?sslmode=verify-full ".parse().unwrap();
    assert_eq!(format!("{url:?}"), "the database cards at db.internal:6543");
    for bad in [
        "mysql://ann:hush@db/cards",
        "postgres://ann:hush@db:x/cards",
        "postgres:///cards",
        "tables.sqlite",
    ] {
        let error = bad.parse::<DatabaseUrl>().unwrap_err();
        assert!(error.starts_with("expected an address") && !error.contains("hush"), "{error}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_database_that_is_not_in_utf8_is_refused_before_any_name_fails() {
    let data = Data::postgres().await;
    let url = format!("{}_latin", data.postgres.as_ref().unwrap());
    let name = url.rsplit('/').next().unwrap();
    data.sql(&format!("CREATE DATABASE {name} ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0"))
        .await;
    let mut db = Location::Postgres(url.parse().unwrap()).connect().unwrap();
    assert!(
        transact(&mut db, schema::migrate).unwrap_err().to_string().ends_with("ENCODING 'UTF8'")
    );
}
