//! What only several processes on one database can meet. The other tests run on three as well.

use futures_util::future::join_all;
use spades_room::account::{Ask, Career, Me};
use spades_room::*;
use spades_server::Audience;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

const OWNER: &str = "SELECT owner::TEXT FROM directory";

async fn count(data: &Data, rows: &str) -> String {
    data.sql(&format!("SELECT count(*) FROM {rows}")).await.concat()
}

/// As a page does, however many tries it takes.
async fn rejoin(browser: &Browser, door: Door) -> Page {
    let mut joined = None;
    let join = async || {
        let mut page = browser.enter(door).await;
        while page.client.shown() == 0 {
            let Some(notice) = notice(&mut page.wire).await else { return false };
            page.client.receive(0, notice);
        }
        joined.replace(page).is_none()
    };
    eventually("a seat", join).await;
    joined.unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_process_whose_lease_has_ended_stores_and_shows_no_more_actions() {
    let data = Data::postgres().await;
    let server = serve(Some(&data), lenient()).await;
    let mut page = server.solo_table().await;
    page.play(5).await;
    let (before, owner) = (page.client.play().cloned(), data.sql(OWNER).await);
    // As another does to one that is paused.
    data.sql("DELETE FROM processes WHERE id = (SELECT owner FROM directory)").await;
    page.client.act(0, before.as_ref().unwrap().snapshot.view.legal[0]);
    page.send().await;
    assert_eq!(notice(&mut page.wire).await, Some(Notice::Dismissed(Dismissal::Stopping)));

    let door = Door::Join(page.client.link().unwrap());
    let mut again = rejoin(&Browser { secret: 1, ..server.browser() }, door).await;
    assert_eq!(again.client.play(), before.as_ref());
    assert_ne!(data.sql(OWNER).await, owner);
    again.finish().await;
    eventually("a new lease", async || count(&data, "processes").await == "3").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn the_tables_of_a_process_that_renews_no_more_are_shared_out_with_nobody_asking() {
    let data = Data::postgres().await;
    let server = serve(Some(&data), lenient()).await;
    for _ in 0..20 {
        server.enter(1, Door::Create(Settings::default())).await;
    }
    server.stop().await;
    data.sql(
        "INSERT INTO processes (edition, address, secret, renewed) VALUES ('', '127.0.0.1:1', repeat('0', 32), 'infinity');
         UPDATE directory SET owner = (SELECT id FROM processes)",
    )
    .await;
    let server = Running::of(vec![
        Process::run(Some(data.tables(None, Audience::Friends).await.0), lenient()).await,
    ]);
    assert_eq!(server.get("/health", "localhost").await, r#"503 {"status":"cannot-store"}"#);
    data.sql("UPDATE processes SET renewed = now()").await;
    server.get_until("/health", r#"200 {"status":"ok","tables":20,"#).await;

    // The same again, now of this version.
    server.stop().await;
    let server = serve(Some(&data), lenient()).await;
    data.sql(
        "WITH dead AS (INSERT INTO processes (edition, address, secret)
         SELECT edition, '127.0.0.1:1', secret FROM processes LIMIT 1 RETURNING id)
         UPDATE directory SET owner = (SELECT id FROM dead)",
    )
    .await;
    let living = "directory JOIN processes ON id = owner WHERE address <> '127.0.0.1:1'";
    eventually("new owners", async || count(&data, living).await == "20").await;
    assert!(data.sql("SELECT DISTINCT owner FROM directory").await.len() > 1);
    server.stop().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_rated_match_outlasts_its_process_and_every_connection_and_is_rated() {
    let data = Data::postgres().await;
    let mut server = serve_anyone(&data).await;
    let (mut browsers, mut pages) = four_at_a_table(&server).await;
    let second_hand =
        |play: &Play| play.snapshot.sheet.len() == 1 && play.snapshot.view.turn.is_some();
    join_all(pages.iter_mut().map(|page| page.play_to(second_hand))).await;
    let index = count(&data, "processes WHERE id < (SELECT owner FROM directory)").await;
    server.servers.remove(index.parse().unwrap()).stop().await;
    data.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'spades'").await;

    for (browser, page) in browsers.iter_mut().zip(&mut pages) {
        browser.address = server.browser().address;
        // A search leads back to the seat, wherever that now is.
        let again = rejoin(browser, RATED).await;
        assert_eq!(
            again.client.play().unwrap().snapshot.view.hand,
            page.client.play().unwrap().snapshot.view.hand
        );
        *page = again;
    }
    let over = |play: &Play| play.snapshot.view.outcome.is_some();
    join_all(pages.iter_mut().map(|page| page.play_to(over))).await;
    for browser in &mut browsers {
        let Career { ratings, matches, .. } = browser.ask(Ask::Career).await.unwrap();
        assert_eq!((ratings[0].matches, matches.len()), (1, 1));
        assert_eq!(browser.ask::<Me>(Ask::Me).await.unwrap().tables, []);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn quick_play_has_one_queue_and_its_tables_go_to_several_processes() {
    let data = Data::postgres().await;
    let server = serve_anyone(&data).await;
    let mut tables = Vec::new();
    for _ in 0..14 {
        tables.push(four_at_a_table(&server).await);
    }
    assert_eq!(count(&data, "rooms").await, "14");
    assert!(data.sql("SELECT DISTINCT owner FROM directory").await.len() > 1);
    server.get_until("/api/lobby", r#"200 {"playing":56,"#).await;

    let mut ann = server.player("Ann").await;
    let mut first = ann.enter(RATED).await;
    first.until(|client| client.waiting().is_some()).await;
    ann.address = server.browser().address;
    let _second = ann.enter(RATED).await;
    assert_eq!(dismissal(&mut first.wire).await, Some(Dismissal::SearchMoved));
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_damaged_table_does_not_keep_its_players_from_the_queue() {
    let data = Data::postgres().await;
    let server = serve_anyone(&data).await;
    let (mut browsers, _pages) = four_at_a_table(&server).await;
    server.stop().await;
    data.sql("UPDATE rooms SET state = '{'").await;
    let server = serve_anyone(&data).await;
    browsers[0].address = server.address;
    browsers[0].enter(RATED).await.until(|client| client.waiting().is_some()).await;
    assert_eq!(data.sql("SELECT state FROM rooms").await, ["{"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_new_version_waits_for_the_old_to_stop_and_then_has_its_tables() {
    let data = Data::postgres().await;
    let old = serve(Some(&data), lenient()).await;
    old.solo_table().await;
    let (tables, failure) = data.tables(Some("new"), Audience::Friends).await;
    assert!(failure.unwrap().to_string().starts_with("another version of Spades is running"));
    let new = Running::of(vec![Process::run(Some(tables), lenient()).await]);
    assert!(new.get("/health", "localhost").await.starts_with("503"));
    old.stop().await;
    new.get_until("/health", r#"200 {"status":"ok","tables":1,"#).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_process_answers_only_a_caller_that_has_its_secret() {
    let data = Data::postgres().await;
    let _server = serve(Some(&data), lenient()).await;
    let row = data.sql("SELECT address || ' ' || secret FROM processes").await;
    let (address, secret) = row[0].split_once(' ').unwrap();
    for (secret, expected) in [(secret, "null\n"), (&"0".repeat(32), "")] {
        let (mut stream, mut answer) = (TcpStream::connect(address).await.unwrap(), String::new());
        let call =
            serde_json::json!({"secret": secret, "from": 1, "purpose": {"Evidence": [1, 2]}});
        stream.write_all(format!("{call}\n").as_bytes()).await.unwrap();
        stream.read_to_string(&mut answer).await.unwrap();
        assert_eq!(answer, expected);
    }
}
