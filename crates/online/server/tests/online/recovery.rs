//! A database that cannot be used, in whole or in part.

use spades_room::*;

use crate::support::*;

#[tokio::test]
async fn a_damaged_table_is_set_aside_as_it_is_and_the_others_play_on() {
    for damage in [
        "UPDATE rooms SET state = CAST(x'ff' AS TEXT) WHERE id = 2",
        "UPDATE hands SET hand = CAST(x'ff' AS TEXT) WHERE room = 2",
        "DELETE FROM hands WHERE room = 2 AND number = 0",
        "DELETE FROM hands WHERE room = 2 AND number = 1",
        r#"UPDATE rooms SET state = replace(state, '"seat":0', '"seat":5') WHERE id = 2"#,
    ] {
        let data = Data::sqlite();
        let server = serve(Some(&data), lenient()).await;
        let (whole, mut damaged) = (server.solo_table().await, server.solo_table().await);
        damaged.play(16).await;
        server.stop().await;
        let db = rusqlite::Connection::open(data.path().join("tables.sqlite")).unwrap();
        assert!(db.execute(damage, []).unwrap() > 0);
        let state = || {
            db.query_one("SELECT hex(state) FROM rooms WHERE id = 2", [], |row| {
                row.get::<_, String>(0)
            })
            .unwrap()
        };
        let before = state();

        let server = serve(Some(&data), lenient()).await;
        assert!(
            server
                .get("/health", "localhost")
                .await
                .starts_with(r#"200 {"status":"ok","tables":1,"#),
            "{damage}"
        );
        server.enter(1, Door::Join(whole.client.link().unwrap())).await.play(1).await;
        server.solo_table().await;
        assert_eq!(state(), before);
    }
}

#[tokio::test]
async fn health_is_503_until_a_damaged_database_is_replaced() {
    let data = Data::sqlite();
    let file = data.path().join("tables.sqlite");
    let server = serve(Some(&data), lenient()).await;
    let link = server.solo_table().await.client.link().unwrap();
    server.stop().await;
    let whole = std::fs::read(&file).unwrap();

    // Its header, and then its last page.
    for at in [0, whole.len() - 4096] {
        let mut damaged = whole.clone();
        damaged[at..at + 100].fill(b'x');
        std::fs::write(&file, damaged).unwrap();
        let server = serve_anyone(&data).await;
        assert_eq!(server.get("/health", "localhost").await, r#"503 {"status":"cannot-store"}"#);
        assert!(server.get("/api/venue", "localhost").await.contains(r#""open":false"#));
        assert_eq!(server.get("/", "localhost").await, "200 solo");

        std::fs::write(&file, &whole).unwrap();
        server.get_until("/health", "200").await;
        assert!(server.enter(1, Door::Join(link)).await.client.play().is_some());
        server.stop().await;
    }
}
