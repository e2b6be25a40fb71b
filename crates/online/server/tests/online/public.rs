//! A rated match, and all that follows from it.

use futures_util::future::join_all;
use serde_json::Value;
use spades_room::account::{Ask, Career, Me, Reason};
use spades_room::*;
use spades_rules::Record;
use spades_server::operator::Operator;

use crate::support::*;

on_both_databases!(
    a_rated_match_reaches_each_profile_and_outlives_a_player_who_deletes_themselves,
    no_route_shows_a_card_or_the_key_of_a_hand_in_play,
    an_operator_reads_a_report_and_renames_and_bans_while_the_server_runs,
    a_rename_made_while_the_server_is_stopped_reaches_the_players_table,
);

async fn career(browser: &mut Browser) -> Career {
    browser.ask(Ask::Career).await.unwrap()
}

async fn a_rated_match_reaches_each_profile_and_outlives_a_player_who_deletes_themselves(
    data: Data,
) {
    let server = serve_anyone(&data).await;
    let (mut browsers, mut pages) = four_at_a_table(&server).await;
    server.get_until("/api/lobby", r#"200 {"playing":4,"waiting":[]"#).await;
    join_all(pages.iter_mut().map(Page::finish)).await;
    for (browser, page) in browsers.iter_mut().zip(&mut pages) {
        let (rating, moved) = page.client.lobby().unwrap().me().unwrap().rating.unwrap();
        let Career { ratings, matches, partners, .. } = career(browser).await;
        assert_eq!(
            (&ratings[0].points[..], matches[0].change),
            (&[1500, rating.points][..], Some(moved))
        );
        assert_eq!(
            (partners.len(), partners[0].won, matches[0].others.len()),
            (1, u32::from(moved > 0), 3)
        );
    }

    let match_id = career(&mut browsers[0]).await.matches[0].id.clone();
    let ask = Ask::Record { match_id, first_hand: 0 };
    assert_eq!(browsers[0].ask::<String>(ask.clone()).await.ok(), pages[0].finished);
    assert!(server.player("Eve").await.ask::<String>(ask.clone()).await.is_err());
    let export: Value = browsers[1].ask(Ask::Export).await.unwrap();
    assert!(
        Record::read(export["matches"][0]["record"].to_string().as_bytes())
            .unwrap()
            .replay()
            .is_ok()
    );

    browsers[2].ask::<Me>(Ask::Rename("Cyrus".into())).await.unwrap();
    assert_eq!(browsers[1].ask::<Option<Me>>(Ask::Delete).await, Ok(None));
    assert_eq!(dismissal(&mut pages[1].wire).await, Some(Dismissal::SignedOut));
    let mut names =
        Record::read(browsers[0].ask::<String>(ask).await.unwrap().as_bytes()).unwrap().names;
    names.sort();
    assert_eq!(names, ["Ann", "Cyrus", "Di", "Former player"]);
}

async fn no_route_shows_a_card_or_the_key_of_a_hand_in_play(data: Data) {
    let server = serve_anyone(&data).await;
    let (mut browsers, mut pages) = four_at_a_table(&server).await;
    join_all(pages.iter_mut().map(|page| {
        page.play_to(|play| play.snapshot.sheet.len() == 1 && play.snapshot.view.turn.is_some())
    }))
    .await;
    let match_id = pages[0].client.play().unwrap().snapshot.match_id.clone();
    let player = browsers[1].ask::<Me>(Ask::Me).await.unwrap().id;
    let mut replies = String::new();
    for ask in [
        Ask::Report { player, match_id: None, reason: Reason::Cheating },
        Ask::Record { match_id, first_hand: 0 },
        Ask::Me,
        Ask::Career,
        Ask::Export,
    ] {
        replies += &format!("{:?}", browsers[0].ask::<Value>(ask).await);
    }
    for route in ["/api/lobby", "/api/leaders/standard", "/api/venue", "/health"] {
        replies += &server.get(route, "localhost").await;
    }
    replies += &Operator::open(&data.location()).unwrap().record(1).unwrap();

    let stored = async |sql| serde_json::from_str::<Value>(&data.sql(sql).await[0]).unwrap();
    let shows = |secret: &Value| replies.contains(secret.as_str().unwrap());
    let first = stored("SELECT hand FROM hands WHERE number = 0").await;
    assert!(
        first["deal"].as_array().unwrap().iter().all(shows),
        "the report has the finished hand"
    );
    let second = stored("SELECT hand FROM hands WHERE number = 1").await;
    assert!(!second["deal"].as_array().unwrap().iter().any(shows));
    assert!(!shows(&stored("SELECT state FROM rooms").await["room"]["key"]));
}

async fn an_operator_reads_a_report_and_renames_and_bans_while_the_server_runs(data: Data) {
    let server = serve_anyone(&data).await;
    let (mut browsers, mut pages) = four_at_a_table(&server).await;
    let player = browsers[1].ask::<Me>(Ask::Me).await.unwrap().id;
    let report = Ask::Report { player, match_id: None, reason: Reason::Name };
    assert!(
        server
            .player("Eve")
            .await
            .ask::<Me>(report.clone())
            .await
            .unwrap_err()
            .contains("at a table with")
    );
    for _ in 0..2 {
        browsers[0].ask::<Me>(report.clone()).await.unwrap();
    }

    let mut operator = Operator::open(&data.location()).unwrap();
    let [report] = &operator.reports().unwrap()[..] else { panic!("not one report") };
    assert_eq!(
        (report.name.as_str(), report.reason, report.player),
        ("Bob", "An offensive name", player.0)
    );
    operator.rename(player.0, "Guest").unwrap();
    pages[0]
        .until(|client| client.play().unwrap().snapshot.players.iter().any(|it| it.name == "Guest"))
        .await;
    operator.set_banned(player.0, true).unwrap();
    assert_eq!(dismissal(&mut pages[1].wire).await, Some(Dismissal::Banned));
    operator.close(report.id).unwrap();
    assert!(operator.reports().unwrap().is_empty() && operator.find("GUE").unwrap()[0].banned);
}

async fn a_rename_made_while_the_server_is_stopped_reaches_the_players_table(data: Data) {
    let server = serve_anyone(&data).await;
    let mut ann = server.player("Rude").await;
    let mut page = ann.enter(Door::Create(Default::default())).await;
    page.until(|client| client.lobby().is_some()).await;
    let (player, link) = (ann.ask::<Me>(Ask::Me).await.unwrap().id, page.client.link().unwrap());
    server.stop().await;
    Operator::open(&data.location()).unwrap().rename(player.0, "Guest").unwrap();

    let server = serve_anyone(&data).await;
    let mut friend = server.player("Bo").await.enter(Door::Join(link)).await;
    friend.until(|client| client.lobby().is_some()).await;
    assert_eq!(friend.client.lobby().unwrap().members[0].name.as_str(), "Guest");
}
