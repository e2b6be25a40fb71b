//! `spades review`, and the commands that must agree with it, as a user runs them.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;

/// South trumps partner's winner at trick 12, which costs a bag.
const RECORD: &str = include_str!("../../client/storage/fixtures/hand.json");

fn review(record: &str, args: &[&str]) -> Output {
    run("review", record, args)
}

fn run(command: &str, record: &str, args: &[&str]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, record).unwrap();
    Command::new(env!("CARGO_BIN_EXE_spades"))
        .arg(command)
        .arg(file.path())
        .args(args)
        .output()
        .unwrap()
}

#[test]
fn choices_are_priced_in_order_and_forced_ones_left_out() {
    let output = review(RECORD, &["--json", "--seed", "3"]);
    assert_eq!(output.stdout, review(RECORD, &["--json", "--seed", "3", "--seat", "0"]).stdout);
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    let decisions = json["decisions"].as_array().unwrap();
    let actions: Vec<String> =
        decisions.iter().map(|each| each["action"].to_string().replace('"', "")).collect();
    assert_eq!(actions.join(" "), "4 AD 5C 8S 5D 8C QS 6H 9H 6C TS KS");
    let last = decisions.last().unwrap();
    assert_eq!(
        (&last["hand"], &last["best"], &last["mistake"]),
        (&0.into(), &"4C".into(), &true.into())
    );
    assert!(last["loss"].as_f64().unwrap() > 5.0);
    assert!(last["reason"].as_str().unwrap().contains("With partner winning"), "{last}");
    assert_eq!((&last["grade"], &last["theme"]), (&"blunder".into(), &"cutting".into()));
    assert!((10.0..70.0).contains(&json["accuracy"].as_f64().unwrap()));
    assert!(
        json["hands"][0]["causes"][0].as_str().unwrap().contains("at trick 12, 4♣ makes the bid")
    );
}

#[test]
fn a_hint_gives_the_reviews_choice_reason_and_prices() {
    let json = |output: Output| serde_json::from_slice::<Value>(&output.stdout).unwrap();
    let reviewed = json(review(RECORD, &["--json", "--seed", "7"]));
    let mut record: Value = serde_json::from_str(RECORD).unwrap();
    let plays =
        Vec::from_iter(record["hands"][0]["plays"].as_str().unwrap().split(' ').map(String::from));
    for decision in &reviewed["decisions"].as_array().unwrap()[1..] {
        let at = plays.iter().position(|card| decision["action"] == *card).unwrap();
        record["hands"][0]["plays"] = plays[..at].join(" ").into();
        let hint = json(run("hint", &record.to_string(), &["--json", "--seed", "7"]));
        assert_eq!(
            [&hint["action"], &hint["reason"], &hint["choices"]],
            [&decision["best"], &decision["reason"], &decision["choices"]]
        );
    }
}

#[test]
fn a_listed_puzzles_record_gets_its_answer_as_a_hint() {
    let output = Command::new(env!("CARGO_BIN_EXE_spades")).args(["puzzles", "--json"]).output();
    let listed: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let puzzles = listed["puzzles"].as_array().unwrap();
    assert!(puzzles.len() >= 1000);
    for puzzle in puzzles.iter().step_by(200) {
        assert!(
            puzzle["id"].is_string()
                && puzzle["rating"].is_u64()
                && puzzle["themes"][0].is_string()
        );
        let hint = run("hint", &puzzle["record"].to_string(), &["--json"]);
        let hint: Value = serde_json::from_slice(&hint.stdout).unwrap();
        assert!(puzzle["accept"].as_array().unwrap().contains(&hint["action"]), "{puzzle}");
    }
}

#[test]
fn the_table_puts_the_costliest_first() {
    let text = String::from_utf8(review(RECORD, &[]).stdout).unwrap();
    let (costliest, every) = text.split_once("\nEvery choice\n").unwrap();
    let last_choice = every.lines().take_while(|row| !row.is_empty()).last().unwrap();
    let rows: Vec<&str> = costliest.lines().skip(2).collect();
    assert!(rows.len() > 1 && rows[0] == last_choice, "{text}");
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let real_cards = r#"{"hands": [{"bids": [3, 3, 3, 3], "tricks": [4, 3, 3, 3]}]}"#;
    for (output, cause) in [
        (review(RECORD, &["--seat", "4"]), "seats 0 to 3"),
        (review(real_cards, &[]), "needs the cards"),
    ] {
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
