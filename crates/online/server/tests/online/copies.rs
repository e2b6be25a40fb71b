//! Backing a site up, and moving it to PostgreSQL.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::future::join_all;
use spades_events::Format;
use spades_events::ask::{Ask as EventAsk, Subject, pad_link};
use spades_room::account::{Ask, Career};
use spades_room::*;
use spades_server::operator::{Location, back_up, move_site};

use crate::events::new_event;
use crate::support::*;

#[tokio::test]
async fn a_backup_of_a_large_busy_database_is_whole_and_restores_a_match() {
    let (data, restored) = (Data::sqlite(), Data::sqlite());
    let server = serve(Some(&data), lenient()).await;
    let mut page = server.solo_table().await;
    page.play(20).await;
    data.sql(
        "WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 3000)
         INSERT INTO results SELECT i, NULL, FALSE, '', hex(randomblob(2000)) FROM n",
    )
    .await;
    let (folder, file) = (data.path().to_owned(), restored.path().join("tables.sqlite"));
    let (done, mut busy) = (
        Arc::new(AtomicBool::new(false)),
        server.enter(2, Door::Create(Settings::default())).await,
    );
    let is_done = done.clone();
    let backup = tokio::task::spawn_blocking(move || {
        let size = back_up(&folder, &file);
        done.store(true, Ordering::Relaxed);
        size
    });
    while !is_done.load(Ordering::Relaxed) {
        let lock = !busy.client.lobby().unwrap().locked;
        busy.client.ask(Request::Lock(lock));
        busy.until(|client| client.lobby().unwrap().locked == lock).await;
    }
    assert!(backup.await.unwrap().unwrap() > 12_000_000);

    let server = serve(Some(&restored), lenient()).await;
    let mut again = server.enter(1, Door::Join(page.client.link().unwrap())).await;
    assert_eq!(again.client.play(), page.client.play());
    again.finish().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_site_moves_to_postgresql_whole_and_only_once() {
    let (from, to) = (Data::sqlite(), Data::postgres().await);
    let Location::Postgres(url) = to.location() else { unreachable!() };
    let server = serve_anyone(&from).await;
    let (mut browsers, mut pages) = four_at_a_table(&server).await;
    join_all(pages.iter_mut().map(Page::finish)).await;
    let mut page = server.solo_table().await;
    page.play(20).await;
    let (ann, secret) = (&mut browsers[0], Token::new([7; 16]));
    let event = ann.link(new_event(None, Format::Rotating)).await;
    ann.check_in(event, "Ann").await;
    ann.does(EventAsk::KeepPad {
        secret,
        version: 1,
        record: "{\"hands\": []}".into(),
        table: None,
    })
    .await
    .unwrap();
    let before = (ann.ask::<Career>(Ask::Career).await.unwrap(), ann.page(event).await);
    server.solo_table().await;
    assert!(
        move_site(from.path(), &url, &|_, _| ()).unwrap_err().to_string().contains("stop it first")
    );
    server.stop().await;
    from.sql("UPDATE rooms SET state = '{' WHERE id = 3").await;

    let moved = move_site(from.path(), &url, &|_, _| ()).unwrap();
    assert_eq!(
        (moved.players, moved.matches, moved.tables, moved.events, moved.damaged),
        (4, 1, 2, 1, vec![3])
    );
    let others =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('rooms', 'hands')";
    for table in from.sql(others).await {
        let count = format!("SELECT CAST(count(*) AS TEXT) FROM {table}");
        assert_eq!(from.sql(&count).await, to.sql(&count).await, "{table}");
    }
    assert!(
        move_site(from.path(), &url, &|_, _| ())
            .unwrap_err()
            .to_string()
            .contains("it has a site already")
    );

    let server = serve_anyone(&to).await;
    ann.address = server.address;
    assert_eq!((ann.ask::<Career>(Ask::Career).await.unwrap(), ann.page(event).await), before);
    let watch = EventAsk::Watch { subject: Subject::Pad(pad_link(secret)), seen: None };
    assert_eq!(
        ann.post::<serde_json::Value>("events", &watch).await.unwrap()["page"],
        "{\"hands\": []}"
    );
    let mut again = server.enter(1, Door::Join(page.client.link().unwrap())).await;
    assert_eq!(again.client.play(), page.client.play());
    again.finish().await;
}
