//! Friends' tables, and the limits on sockets.

use std::time::Duration;

use futures_util::SinkExt;
use spades_room::*;
use spades_rules::Seat;
use spades_server::Access;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::support::*;

on_both_databases!(
    a_match_with_bots_goes_on_after_a_restart,
    a_bad_message_is_refused_and_harms_no_table,
    a_socket_that_stops_reading_is_dropped_and_its_table_plays_on,
    a_socket_that_says_too_much_or_nothing_is_told_why_it_is_closed,
);

async fn a_match_with_bots_goes_on_after_a_restart(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let mut page = server.solo_table().await;
    page.play(20).await;
    server.stop().await;
    assert_eq!(dismissal(&mut page.wire).await, Some(Dismissal::Stopping));

    let server = serve(Some(&data), lenient()).await;
    let mut again = server.enter(1, Door::Join(page.client.link().unwrap())).await;
    assert_eq!(again.client.play(), page.client.play());
    again.finish().await;
}

/// Each is a dump of one table, with Ann's turn to come in its second hand. Add one for each release.
#[tokio::test]
async fn every_earlier_database_still_plays() {
    const FIXTURES: &[(&str, &str)] =
        &[(include_str!("../fixtures/tables-1.sql"), "4e9df530e4b5ee3c63a551148e16b972")];
    for &(dump, link) in FIXTURES {
        let data = Data::sqlite();
        rusqlite::Connection::open(data.path().join("tables.sqlite"))
            .unwrap()
            .execute_batch(dump)
            .unwrap();
        let server = serve(Some(&data), lenient()).await;
        let mut page = server.enter(1, Door::Join(Token::parse(link).unwrap())).await;
        let view = &page.client.play().unwrap().snapshot.view;
        assert_eq!((view.turn, view.standing.hands), (Some(Seat::new(0)), 1));
        // The browser has only its secret until it picks a name, and then the seat is its player's.
        let mut ann = server.player("Ann").await;
        ann.secret = 1;
        page = ann.enter(Door::Join(Token::parse(link).unwrap())).await;
        page.finish().await;
        assert_eq!(
            ann.ask::<account::Career>(account::Ask::Career).await.unwrap().matches.len(),
            1
        );
    }
}

async fn a_bad_message_is_refused_and_harms_no_table(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let mut page = server.solo_table().await;
    for (message, expected) in [
        (Message::text("x".repeat(5000)), "A message was larger than the limit of 4096 bytes."),
        (Message::binary(vec![1]), "The server could not read a message: it must be text."),
        (
            Message::text(r#""Leave""#),
            "The server could not read a message: the first must be a greeting.",
        ),
        (
            Message::text("{"),
            "The server could not read a message: EOF while parsing an object at line 1 column 1.",
        ),
    ] {
        let mut wire = server.wire(None).await.unwrap();
        wire.send(message).await.unwrap();
        assert_eq!(dismissal(&mut wire).await.unwrap().to_string(), expected);
    }
    page.finish().await;
}

async fn a_socket_that_stops_reading_is_dropped_and_its_table_plays_on(data: Data) {
    let server = serve(Some(&data), Access { idle: Duration::from_secs(3), ..lenient() }).await;
    let mut page = server.solo_table().await;
    let mut deaf = server.enter(1, Door::Join(page.client.link().unwrap())).await;
    // Each asks for everything again, until the buffers are full and the server hangs up.
    let flood = tokio::spawn(async move {
        while deaf.wire.send(Message::text(Request::Ping { shown: 0 }.write())).await.is_ok() {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    });
    page.finish().await;
    timeout(2 * PATIENCE, flood).await.unwrap().unwrap();
}

async fn a_socket_that_says_too_much_or_nothing_is_told_why_it_is_closed(data: Data) {
    let access = Access { messages_per_second: 5, ..Access::default() };
    let server = serve(Some(&data), access).await;
    let mut page = server.enter(1, Door::Create(Settings::default())).await;
    for _ in 0..100 {
        page.wire.feed(Message::text(Request::Lock(true).write())).await.unwrap();
    }
    page.wire.flush().await.unwrap();
    assert_eq!(dismissal(&mut page.wire).await, Some(Dismissal::TooFast(5)));
    server.stop().await;

    let server = serve(Some(&data), Access { idle: Duration::from_secs(1), ..lenient() }).await;
    assert_eq!(dismissal(&mut server.wire(None).await.unwrap()).await, Some(Dismissal::Idle(1)));
}

#[tokio::test]
async fn a_forwarded_address_is_not_believed_from_just_anyone() {
    let data = Data::sqlite();
    let server = serve(Some(&data), Access { sockets_per_address: 1, ..lenient() }).await;
    let _first = server.solo_table().await;
    let mut second = server.wire(Some(("x-forwarded-for", "192.0.2.7"))).await.unwrap();
    assert_eq!(dismissal(&mut second).await, Some(Dismissal::TooManySockets));
}

#[tokio::test]
async fn other_sites_and_unknown_names_are_refused() {
    let data = Data::sqlite();
    let server = serve(Some(&data), lenient()).await;
    let refused = server.wire(Some(("origin", "https://other.example"))).await;
    assert!(matches!(refused, Err(Error::Http(reply)) if reply.status() == 403));
    assert!(server.wire(Some(("origin", &format!("http://{}", server.address)))).await.is_ok());
    assert!(
        server
            .get("/api/venue", "other.example")
            .await
            .starts_with("403 This server does not go by")
    );
    assert!(
        server
            .get("/health", "other.example")
            .await
            .starts_with(r#"200 {"status":"ok","tables":0"#)
    );
}

#[tokio::test]
async fn the_page_is_told_where_friends_can_reach_the_server_and_whether_it_has_tables() {
    let server = serve(None, lenient()).await;
    assert_eq!(server.get("/", "localhost").await, "200 solo");
    assert_eq!(
        server.get("/api/venue", "localhost:1").await,
        r#"200 {"open":false,"reach":"Loopback"}"#
    );
    assert_eq!(
        server.get("/api/venue", "den.local").await,
        r#"200 {"open":false,"reach":"AsAsked"}"#
    );
    assert!(matches!(server.wire(None).await, Err(Error::Http(reply)) if reply.status() == 503));

    let server =
        serve(None, Access { public_url: "https://cards.example".parse().ok(), ..lenient() }).await;
    let venue = server.get("/api/venue", "cards.example").await;
    assert_eq!(venue, r#"200 {"open":false,"reach":{"At":"https://cards.example/"}}"#);
}

#[tokio::test]
async fn connections_that_ask_for_nothing_are_limited_too() {
    let server = serve(None, Access { sockets_per_address: 7, ..Access::default() }).await;
    let mut idle = Vec::new();
    for _ in 0..6 * 7 {
        idle.push(TcpStream::connect(server.address).await.unwrap());
    }
    let refusal = server.get("/", "localhost").await;
    assert!(refusal.starts_with("503 The server has too many connections"), "{refusal}");
    idle[0].write_all(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n").await.unwrap();
    idle[0].read_to_end(&mut Vec::new()).await.unwrap();
    assert_eq!(server.get("/", "localhost").await, "200 solo");
}

#[cfg(unix)]
#[tokio::test]
async fn only_its_owner_can_read_the_database() {
    use std::os::unix::fs::PermissionsExt;
    let data = Data::sqlite();
    let server = serve(Some(&data), lenient()).await;
    server.solo_table().await;
    for file in ["tables.sqlite", "tables.sqlite-wal"] {
        let mode = data.path().join(file).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{file}");
    }
}
