//! `spades arena`, `spades bot` and `spades hint`, as a user runs them.

use std::fs;
use std::io::{Seek, Write};
use std::process::{Command, Output};

use serde_json::{Value, json};
use spades_bots::{Bot, Explanation, Level, Speaker};
use spades_rules::{DealKey, Game, Rules};

const SPADES: &str = env!("CARGO_BIN_EXE_spades");
const DEAL: [&str; 4] = [
    "KS QS TS 8S 9H 7H 6H AD 5D 8C 6C 5C 4C",
    "9S 6S 3S AH 3H 2H TD 8D 7D JC 9C 7C 2C",
    "AS 5S 4S 2S JH TH 8H 5H 4H KD QD 4D 2D",
    "JS 7S KH QH JD 9D 6D 3D AC KC QC TC 3C",
];
/// South then holds the king of spades and a club, and is last to a trick that North is winning.
const PLAYS: &str = "AD 8D KD 3D 5C 7C 5S AC 4S 7S 8S 3S 5D TD 2D 6D 2C 4D QC 8C JS QS 9S 2S \
    6H 3H TH QH KH 9H 2H JH 3C 6C 9C 5H 6S AS JD TS 4H KC 7H AH 7D QD 9D";

fn spades(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    Command::new(SPADES).args(args).stdin(file).output().unwrap()
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn lines(output: Output) -> Vec<Value> {
    printed(output).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_refused(output: Output, causes: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{message}");
    causes.iter().for_each(|cause| assert!(message.contains(cause), "no {cause:?} in: {message}"));
}

/// An arena's report, less what depends on the clock or on the bots' names.
fn arena(args: &[&str]) -> Value {
    let mut report = lines(spades(&[&["arena", "--json"], args].concat(), "")).remove(0);
    let fields = report.as_object_mut().unwrap();
    assert!(fields.remove("ms_per_decision").unwrap()[1].as_f64().unwrap() > 0.0);
    fields.remove("bots");
    report
}

fn request() -> Value {
    json!({
        "rules": {"preset": "standard"}, "seat": 0, "dealer": 3, "scores": [120, 140], "bags": [0, 0],
        "hand": "KS 4C", "bids": [4, 3, 3, 2], "plays": PLAYS, "legal": ["KS", "4C"],
    })
}

#[test]
fn a_seed_gives_one_result_at_any_thread_count() {
    let run = |seed, threads| {
        arena(&["normal", "easy", "--matches", "30", "--seed", seed, "--threads", threads])
    };
    let report = run("5", "1");
    assert_eq!(report, run("5", "7"));
    assert_ne!(report["points_per_hand"], run("6", "1")["points_per_hand"]);
    let [low, rate, high] =
        [&report["ci95"][0], &report["win_rate"], &report["ci95"][1]].map(|n| n.as_f64().unwrap());
    assert!(low < rate && rate <= high && report["matches"] == 30, "{report}");
}

#[test]
fn equal_bots_come_out_exactly_even() {
    for (rules, even) in [("standard", 0.5), ("three-player", 1.0 / 3.0), ("five-player", 0.2)] {
        let report = arena(&["random", "random", "--matches", "30", "--rules", rules]);
        assert!((report["win_rate"].as_f64().unwrap() - even).abs() < 1e-9, "{report}");
        assert!(report["points_per_hand"].as_f64().unwrap().abs() < 1e-9, "{report}");
    }
}

#[test]
fn matches_are_rounded_up_to_whole_rounds() {
    assert_eq!(arena(&["easy", "easy", "--matches", "4", "--rules", "three-player"])["matches"], 6);
}

#[test]
fn the_sequential_test_stops_early_at_the_same_match_on_any_threads() {
    let run = |threads| {
        arena(&["normal", "random", "--matches", "9000", "--sequential", "--threads", threads])
    };
    let report = run("1");
    assert_eq!((&report["verdict"], &report["matches"]), (&json!("better"), &json!(40)));
    assert_eq!(report, run("3"));
}

#[test]
fn a_level_plays_the_same_through_the_protocol() {
    let outside = format!("cmd:'{SPADES}' bot normal");
    let passing = r#"{"nil_pass": 2, "nil_value": 300, "first_lead": "lowest-club"}"#;
    for rules in ["standard", "kitchen-table", "two-player", "six-player", passing] {
        let run = |a| arena(&[a, "easy", "--matches", "2", "--rules", rules, "--timeout", "100"]);
        assert_eq!(run("normal"), run(&outside), "{rules}");
    }
}

#[test]
fn saved_matches_replay_to_the_result_and_overwrite_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["easy+normal", "easy", "--matches", "4", "--save", folder.path().to_str().unwrap()];
    let report = arena(&args);
    let mut wins = 0;
    for (number, normals_seat) in [(1, 2), (2, 3), (3, 0), (4, 1)] {
        let record = fs::read(folder.path().join(format!("match-0000{number}.json"))).unwrap();
        assert_eq!(
            serde_json::from_slice::<Value>(&record).unwrap()["names"][normals_seat],
            "normal"
        );
        let replay = lines(spades(&["replay", "-", "--json"], record)).remove(0);
        wins += i32::from(replay["winner"] == normals_seat % 2);
    }
    assert_eq!(report["win_rate"], f64::from(wins) / 4.0);
    arena(&args);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 8);
}

#[test]
fn the_table_shows_each_sides_habits() {
    let table = printed(spades(&["arena", "normal", "easy", "--matches", "2"], ""));
    for label in ["A wins", "Contract, on average", "Contracts set", "Nils made", "Bags a hand"] {
        assert!(table.contains(label), "{table}");
    }
}

#[test]
fn a_bad_arena_is_refused_with_its_cause() {
    for (args, cause) in [
        (&["normal", "genius"][..], "no level \"genius\""),
        (&["normal", "cmd:"], "followed by a program"),
        (&["normal", "cmd:./no-such-program"], "cannot start cmd:./no-such-program"),
        (&["normal+easy", "easy", "--rules", "solo"], "everyone plays alone"),
        (&["normal", "easy", "--rules", "bridge"], "bridge"),
        (&["normal", "easy", "--rules", r#"{"targit": 1}"#], "targit"),
        (&["normal", "easy", "--matches", "0"], "--matches"),
        (&["normal", "easy", "--threads", "0"], "--threads"),
        (&["normal", "easy", "--timeout", "NaN"], "--timeout"),
        (&["normal", "easy", "--save", SPADES], "cannot save into"),
    ] {
        assert_refused(spades(&[&["arena"], args].concat(), ""), &[cause]);
    }
}

#[cfg(unix)]
#[test]
fn an_outside_bot_that_fails_stops_the_arena_and_shows_the_request() {
    for (bot, timeout, cause) in [
        ("cmd:true", "100", "without answering"),
        ("cmd:sleep 1000", "0.2", "no answer within 200ms"),
        ("cmd:echo hello", "100", "not one line of JSON"),
        ("cmd:cat", "100", "has no action"),
        (r#"cmd:yes '{"action": 99}'"#, "100", "illegal move"),
    ] {
        let output = spades(&["arena", "normal", bot, "--timeout", timeout], "");
        assert_refused(output, &[bot, cause, "\"legal\":["]);
    }
}

#[test]
fn the_bot_answers_a_minimal_request_and_reads_on_after_a_bad_one() {
    let with = |key: &str, value: Value| {
        let mut request = request();
        request[key] = value;
        request.to_string().into_bytes()
    };
    let bad = [
        b"not json".to_vec(),
        Vec::new(),
        vec![0xc3, 0x28],
        vec![b'['; 3 << 20],
        with("seat", json!(1)),
        with("seat", json!(4)),
        with("hand", json!("KS")),
        with("hand", json!("KS AD")),
        with("hand", Value::Null),
        with("bids", json!([4, 3, 14, 2])),
        with("bids", json!([4, 3, null, 2])),
        with("legal", json!(["AH"])),
        with("rules", json!({"players": 9})),
    ];
    let good = request().to_string().into_bytes();
    let answers = lines(spades(&["bot", "normal"], [bad.join(&b'\n'), good].join(&b'\n')));
    let (last, errors) = answers.split_last().unwrap();
    assert_eq!((last, errors.len()), (&json!({"action": "4C"}), bad.len()));
    errors.iter().for_each(|answer| assert!(answer["error"].is_string(), "{answer}"));
}

#[test]
fn the_bot_reads_windows_text() {
    let text = format!("\u{feff}{0}\r\n{0}\r\n", request());
    let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    for input in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(lines(spades(&["bot", "normal"], input)), vec![json!({"action": "4C"}); 2]);
    }
}

#[test]
fn the_bot_looks_at_a_face_down_hand() {
    let request = r#"{"seat": 0, "dealer": 3, "hand": null, "legal": ["look", "blind-nil"]}"#;
    assert_eq!(lines(spades(&["bot", "normal"], request)), [json!({"action": "look"})]);
}

#[test]
fn a_hint_gives_an_action_and_its_reason() {
    let hand = json!({"dealer": 3, "deal": DEAL, "bids": [4, 3, 3, 2], "plays": PLAYS});
    let record = json!({"version": 1, "hands": [hand]}).to_string();
    let hint = lines(spades(&["hint", "-", "--bot", "normal", "--json"], &record)).remove(0);
    assert_eq!(hint["action"], "4C");
    assert!(hint["reason"].as_str().unwrap().contains("With partner winning"), "{hint}");
    assert!(printed(spades(&["hint", "-"], &record)).starts_with("Seat 0: play 4C.\n"));
}

#[test]
fn a_bots_hint_learns_from_the_earlier_hands_as_a_bot_at_the_table_does() {
    let rules = Rules::from_json(&json!({"blind_nil": false})).unwrap();
    let (mut game, key) = (Game::new(rules), DealKey::new("hint".to_owned()));
    while game.deal_by(&key).is_ok() && game.sheet().len() < 3 {
        while let Some(seat) = game.turn() {
            game.act(seat, Bot::new(Level::Easy).act(&game.view(seat), 0).unwrap()).unwrap();
        }
    }
    let seat = game.turn().unwrap();
    let [learned, unlearned] = [game.view_with_earlier(seat), game.view(seat)].map(|view| {
        let decision = Bot::new(Level::Expert).decide(&view, 0).unwrap();
        Speaker::new(rules, Vec::new()).explain(&Explanation::new(&view, decision))
    });
    assert_ne!(learned, unlearned);
    let hint =
        lines(spades(&["hint", "-", "--bot", "expert", "--json"], game.record().write())).remove(0);
    assert_eq!(hint["reason"], learned);
}

#[test]
fn a_hint_needs_a_seat_to_act_and_its_cards() {
    for (hand, cause) in [
        (json!({"bids": [4, 3, 3, 2], "tricks": [4, 3, 3, 3]}), "no hand is in play"),
        (json!({"dealer": 3, "bids": [4, null, null, null]}), "needs the cards"),
        (json!({"bids": ["nil", 13, 13, 13], "tricks": [0, 0, 13, 0]}), "the match is over"),
    ] {
        let record = json!({"version": 1, "hands": [hand]}).to_string();
        assert_refused(spades(&["hint", "-"], record), &[cause]);
    }
}
