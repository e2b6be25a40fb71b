//! `spades review`, as a user runs it.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;

/// South trumps partner's winner at trick 12, which costs a bag.
const RECORD: &str = include_str!("../../client/storage/fixtures/hand.json");

fn review(record: &str, args: &[&str]) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, record).unwrap();
    Command::new(env!("CARGO_BIN_EXE_spades"))
        .arg("review")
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
    assert!(last["reason"].as_str().unwrap().starts_with("Seat 2's card is winning"), "{last}");
}

#[test]
fn the_table_puts_the_costliest_first() {
    let text = String::from_utf8(review(RECORD, &[]).stdout).unwrap();
    let (costliest, every) = text.split_once("\nEvery choice\n").unwrap();
    let last_choice = every.lines().rfind(|row| row.starts_with(' ')).unwrap();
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
