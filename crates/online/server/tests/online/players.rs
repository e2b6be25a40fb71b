//! Being known, on one device and on several.

use serde_json::Value;
use spades_room::account::{Ask, Career, Me};
use spades_room::*;

use crate::support::*;

on_both_databases!(
    a_browser_is_known_by_a_cookie_that_no_script_reads_and_the_database_lacks,
    a_code_adds_a_device_that_finds_the_table_and_loses_it_when_removed,
    a_phrase_recovers_a_player_and_guessing_is_cut_off,
    a_private_server_has_no_lobby_and_does_not_mark_its_pages,
);

async fn a_browser_is_known_by_a_cookie_that_no_script_reads_and_the_database_lacks(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let mut ann = server.browser();
    assert_eq!(ann.ask::<Option<Me>>(Ask::Me).await, Ok(None));
    for (name, why) in [("\u{2800}", "400 Type a name"), ("YOU", "400 “YOU” would read as")] {
        assert!(
            ann.ask::<Me>(Ask::SignUp { name: name.into(), portrait: None })
                .await
                .unwrap_err()
                .starts_with(why)
        );
    }
    let sign_up = Ask::SignUp { name: " Zoe\u{308} ".into(), portrait: Some(2) };
    let me: Me = ann.ask(sign_up.clone()).await.unwrap();
    assert_eq!((me.name.as_str(), me.portrait), ("Zoë", Some(2)));
    assert_eq!(
        ann.ask(sign_up.clone()).await,
        Ok(me.clone()),
        "a second tap makes no second player"
    );
    assert!(
        ann.cookie.ends_with("; HttpOnly; SameSite=Strict; Max-Age=34560000"),
        "{}",
        ann.cookie
    );
    let body = serde_json::to_string(&sign_up).unwrap();
    let secure = server.post(&format!("{JSON}Origin: https://localhost\r\n"), &body).await;
    assert!(secure.cookie.contains("; Secure"));

    let phrase: String = ann.ask(Ask::NewPhrase).await.unwrap();
    let code: String = ann.ask(Ask::NewCode).await.unwrap();
    server.stop().await;
    let stored = match data.postgres {
        Some(_) => data.sql("SELECT row(p, d)::TEXT FROM players p, devices d").await.concat(),
        None => String::from_utf8_lossy(&std::fs::read(data.path().join("tables.sqlite")).unwrap())
            .into(),
    };
    assert!(stored.contains("Zoë"));
    for secret in [&ann.cookie[16..48], &phrase, &code, &code.replace('-', "")] {
        assert!(!stored.contains(secret));
    }
    let server = serve(Some(&data), lenient()).await;
    ann.address = server.address;
    assert_eq!(ann.ask::<Me>(Ask::Me).await.unwrap().id, me.id);
}

async fn a_code_adds_a_device_that_finds_the_table_and_loses_it_when_removed(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let (mut laptop, mut phone) = (server.player("Ann").await, server.browser());
    let mut table = laptop.enter(Door::Create(Settings::default())).await;
    table.until(|client| client.lobby().is_some()).await;

    let code: String = laptop.ask(Ask::NewCode).await.unwrap();
    let me: Me = phone.ask(Ask::SignIn(code.to_lowercase())).await.unwrap();
    let mut same = phone.enter(Door::Join(me.tables[0].link)).await;
    same.until(|client| client.lobby().is_some_and(Lobby::is_host)).await;

    let devices = laptop.ask::<Career>(Ask::Career).await.unwrap().devices;
    let other = devices.iter().find(|device| !device.is_this).unwrap();
    let mut bob = server.player("Bob").await;
    bob.ask::<Me>(Ask::RemoveDevice(other.id)).await.unwrap();
    assert!(phone.ask::<Me>(Ask::Me).await.is_ok(), "only its owner can remove it");
    laptop.ask::<Me>(Ask::RemoveDevice(other.id)).await.unwrap();
    assert_eq!(dismissal(&mut same.wire).await, Some(Dismissal::SignedOut));
    assert_eq!(
        phone.ask::<Value>(Ask::Export).await,
        Err("400 This device is no longer signed in.".into())
    );
}

async fn a_phrase_recovers_a_player_and_guessing_is_cut_off(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    let mut ann = server.player("Ann").await;
    let old: String = ann.ask(Ask::NewPhrase).await.unwrap();
    let phrase: String = ann.ask(Ask::NewPhrase).await.unwrap();
    for _ in 0..12 {
        assert_eq!(
            server.browser().ask::<Me>(Ask::SignIn(phrase.clone())).await.unwrap().name.as_str(),
            "Ann"
        );
    }
    let mut guesser = server.browser();
    for guess in [old, "0000-0000".into()].iter().cycle().take(10) {
        assert!(
            guesser.ask::<Me>(Ask::SignIn(guess.clone())).await.unwrap_err().starts_with("400")
        );
    }
    let refusal = guesser.ask::<Me>(Ask::SignIn(phrase)).await.unwrap_err();
    assert!(
        refusal.starts_with("429 Too many wrong tries from your address. Try again in"),
        "{refusal}"
    );
}

#[tokio::test]
async fn a_form_from_another_site_and_bad_requests_are_refused() {
    let data = Data::sqlite();
    let server = serve(Some(&data), lenient()).await;
    let long = format!(r#"{{"Rename":"{}"}}"#, "x".repeat(3000));
    for (headers, body, status) in
        [("Content-Type: text/plain\r\n", r#""Delete""#, 415), (JSON, &long, 413), (JSON, "{", 400)]
    {
        assert_eq!(server.post(headers, body).await.status, status);
    }
}

async fn a_private_server_has_no_lobby_and_does_not_mark_its_pages(data: Data) {
    let server = serve(Some(&data), lenient()).await;
    for route in ["/api/lobby", "/api/leaders/standard"] {
        assert!(
            server.get(route, "localhost").await.starts_with("404 This server has no public play")
        );
    }
    let mut page = server.player("Ann").await.enter(Door::Quick(Search::default())).await;
    assert_eq!(dismissal(&mut page.wire).await, Some(Dismissal::NoPublicPlay));
    assert_eq!(request(server.address, "GET /", "Host: localhost\r\n", "").await.cookie, "");
}
