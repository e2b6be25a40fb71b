use std::process::{Command, Output};

use serde_json::{Value, json};

fn schedule(args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_spades"))
        .arg("schedule")
        .args(args.split(' '))
        .output()
        .unwrap()
}

#[test]
fn json_lists_each_rounds_tables_from_0() {
    let printed: Value =
        serde_json::from_slice(&schedule("round-robin --entrants 3 --rounds 2 --json").stdout)
            .unwrap();
    let rounds =
        json!([{"tables": [[1, 2]], "sitting_out": [0]}, {"tables": [[2, 0]], "sitting_out": [1]}]);
    assert_eq!(printed, json!({"rounds": rounds}));
}

#[test]
fn the_readable_form_shows_partners_together_from_1() {
    let printed = String::from_utf8(schedule("rotating --entrants 5 --rounds 1").stdout).unwrap();
    assert_eq!(printed, "Round 1\n  Table 1   2 & 5 v 3 & 4\n  Sitting out: 1\n");
}

#[test]
fn what_cannot_be_seated_is_refused_with_the_cause() {
    for (args, cause) in [
        ("rotating --entrants 3", "at least 4 players"),
        ("round-robin --entrants 4 --rounds 4", "all met after round 3"),
        ("round-robin --entrants 129", "2..=128"),
    ] {
        let output = schedule(args);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause), "{args}");
    }
}
