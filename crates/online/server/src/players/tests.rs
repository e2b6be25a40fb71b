use serde_json::json;
use spades_room::account::Reason;
use spades_room::{Batch, QuickGame};

use super::devices::Owner;
use super::*;
use crate::database::Database;
use crate::database::tests::{Data, add_batch, on_both_databases, open};

on_both_databases!(
    a_batch_that_comes_twice_moves_a_rating_and_counts_an_offence_once,
    the_leaderboard_wants_ten_matches_against_five_people_and_no_ban,
    a_code_lasts_ten_minutes_and_works_once,
    an_eleventh_device_takes_the_place_of_the_one_longest_unseen,
    a_block_shows_in_both_profiles_and_reports_have_a_daily_limit,
    a_report_made_again_after_it_was_closed_is_open_again,
    a_player_renames_themselves_once_in_ten_minutes,
    a_phrase_ends_when_another_device_removes_the_one_that_made_it,
);

fn with_players(data: &Data, count: usize) -> (Database, Vec<PlayerId>) {
    let database = open(data);
    let players = (0..count)
        .map(|it| create(&database.connection, 0, &format!("P{it}"), None).unwrap())
        .collect();
    (database, players)
}

/// A rated win of 10 points for `winner`, with an offence by `loser`.
fn win(id: usize, winner: PlayerId, loser: PlayerId, against_people: bool) -> Batch {
    let step = json!({"points": 10.0, "narrowing": 1.0});
    let people = against_people.then_some(&step);
    let change = json!({"all": step, "people": people, "won_from": Vec::from_iter(people.map(|_| json!([loser, 10.0])))});
    let part = json!({"player": winner, "seat": 0, "side": 0, "hands": {"start": 0, "end": 1}, "fate": "won", "scores": [300, 0], "change": change});
    let mode = json!({"game": "standard", "rated": true});
    let result = json!({"id": id.to_string(), "at": id, "mode": mode, "rules": "Standard", "record": "", "parts": [part]});
    let mut batch = Batch::default();
    batch.results.push(serde_json::from_value(result).unwrap());
    batch.offences.push(
        serde_json::from_value(json!({"player": loser, "at": 1 + id, "wait_until": 500})).unwrap(),
    );
    batch
}

async fn a_batch_that_comes_twice_moves_a_rating_and_counts_an_offence_once(data: Data) {
    let (mut database, players) = with_players(&data, 2);
    for _ in 0..2 {
        add_batch(&mut database, &win(0, players[0], players[1], true)).unwrap();
    }
    let read =
        |now, index: usize| profile(&database.connection, now, players[index]).unwrap().unwrap();
    let ratings = read(0, 0).ratings_in(QuickGame::Standard);
    assert_eq!((ratings.all.mean, ratings.people.mean), (1510.0, 1510.0));
    assert_eq!(read(0, 0).won_from[&(QuickGame::Standard, players[1])], 10.0);
    assert_eq!((read(0, 1).offences, read(0, 1).wait_until), (1, 500));
    assert_eq!(read(Offence::MEMORY_MS + 1, 1).offences, 0);
}

async fn the_leaderboard_wants_ten_matches_against_five_people_and_no_ban(data: Data) {
    let (mut database, players) = with_players(&data, 9);
    for (winner, opponents, matches, against_people) in
        [(0, 5, 10, true), (1, 4, 20, true), (2, 5, 9, true), (3, 5, 20, false)]
    {
        for number in 0..matches {
            let batch = win(
                100 * winner + number,
                players[winner],
                players[4 + number % opponents],
                against_people,
            );
            add_batch(&mut database, &batch).unwrap();
        }
    }
    let db = &database.connection;
    let leaders = || {
        Vec::from_iter(
            career::leaders(db, QuickGame::Standard)
                .unwrap()
                .into_iter()
                .map(|it| (it.player.name, it.score)),
        )
    };
    assert_eq!(leaders(), [("P0".into(), 1600 - 400)]);
    let chart =
        career::career(db, Owner { player: players[2], device: 0 }).unwrap().ratings.remove(0);
    assert_eq!(
        (chart.points, chart.towards_rank),
        (Vec::from_iter((1500..=1590).step_by(10)), [9, 5])
    );
    db.run("UPDATE players SET banned = TRUE", &[]).unwrap();
    assert_eq!(leaders(), []);
}

async fn a_code_lasts_ten_minutes_and_works_once(data: Data) {
    let (database, players) = with_players(&data, 1);
    let db = &database.connection;
    let code = Proof::read(&devices::new_code(db, 0, players[0]).unwrap()).unwrap();
    let tries = [600_000, 599_999, 599_999].map(|now| devices::redeem(db, now, &code).ok());
    assert_eq!(tries, [None, Some(players[0]), None]);
}

async fn an_eleventh_device_takes_the_place_of_the_one_longest_unseen(data: Data) {
    let (database, players) = with_players(&data, 1);
    let db = &database.connection;
    let agent = "Mozilla/5.0 (Linux; Android 14) Chrome/130 Safari/537.36";
    let tokens =
        Vec::from_iter((0..11).map(|now| devices::add(db, now, players[0], agent).unwrap()));
    let owners =
        Vec::from_iter(tokens.iter().map(|&token| devices::owner(db, Some(token)).unwrap()));
    assert!(owners[0].is_none() && owners[1..].iter().all(Option::is_some));
    assert_eq!(devices::list(db, owners[1].unwrap()).unwrap()[0].label, "Chrome on Android");
}

async fn a_block_shows_in_both_profiles_and_reports_have_a_daily_limit(data: Data) {
    let (database, players) = with_players(&data, 2);
    let db = &database.connection;
    manners::block(db, players[0], players[1], true).unwrap();
    assert!(profile(db, 0, players[1]).unwrap().unwrap().avoids.contains(&players[0]));
    assert_eq!(me(db, 0, players[1]).unwrap().unwrap().blocked, []);

    let report = |number: u64| {
        manners::report(
            db,
            1,
            [players[0], players[1]],
            Reason::Name,
            Some((number.to_string(), String::new())),
        )
    };
    assert!((0..20).all(|number| report(number).is_ok()));
    assert!(report(20).unwrap_err().to_string().contains("up to 20 reports a day"));
}

async fn a_report_made_again_after_it_was_closed_is_open_again(data: Data) {
    let (database, players) = with_players(&data, 2);
    let db = &database.connection;
    for now in [1, 2] {
        manners::report(db, now, [players[0], players[1]], Reason::Name, Some(Default::default()))
            .unwrap();
        assert_eq!(db.run("UPDATE reports SET closed = TRUE WHERE NOT closed", &[]).unwrap(), 1);
    }
}

async fn a_player_renames_themselves_once_in_ten_minutes(data: Data) {
    let (database, players) = with_players(&data, 1);
    let db = &database.connection;
    let rename = |now, name| rename_self(db, now, players[0], name).map_err(|it| it.to_string());
    assert_eq!([rename(0, "Ann"), rename(1, " Ann ")], [Ok(()), Ok(())]);
    assert!(rename(300_000, "Lead hearts").unwrap_err().ends_with("again in 5 minutes."));
    assert_eq!(rename(600_000, "Bo"), Ok(()));
}

async fn a_phrase_ends_when_another_device_removes_the_one_that_made_it(data: Data) {
    let (database, players) = with_players(&data, 1);
    let db = &database.connection;
    for (by, removed, lasts) in [(0, 0, true), (0, 1, true), (1, 0, false)] {
        let add =
            |()| devices::owner(db, devices::add(db, 0, players[0], "").ok()).unwrap().unwrap();
        let owners = [(); 2].map(add);
        let phrase = Proof::read(&devices::new_phrase(db, owners[0]).unwrap()).unwrap();
        devices::sign_out(db, owners[by], owners[removed].device).unwrap();
        assert_eq!(devices::redeem(db, 0, &phrase).is_ok(), lasts);
    }
}
