use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

fn replay(args: &[&str], input: &Value) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_spades"))
        .arg("replay")
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A missing file ends the command before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.to_string().as_bytes());
    child.wait_with_output().unwrap()
}

fn record(tricks: u8) -> Value {
    json!({"start": {"scores": [120, 140], "bags": [0, 0]}, "names": ["Ann\u{1b}[2J", "", "Cy", "Di"], "hands": [
        {"dealer": 2, "bids": [3, 2, 4, "nil"], "tricks": [tricks, 3, 5, 0]},
        {"bids": [4, 3, 3, 2], "plays": "AD 8D", "deal": [
            "KS QS TS 8S 9H 7H 6H AD 5D 8C 6C 5C 4C", "9S 6S 3S AH 3H 2H TD 8D 7D JC 9C 7C 2C",
            "AS 5S 4S 2S JH TH 8H 5H 4H KD QD 4D 2D", "JS 7S KH QH JD 9D 6D 3D AC KC QC TC 3C",
        ]},
    ]})
}

#[test]
fn json_has_the_sheet_and_the_turn() {
    let report: Value =
        serde_json::from_slice(&replay(&["-", "--json"], &record(5)).stdout).unwrap();
    let hand = json!({"dealer": 2, "tricks": [5, 3, 5, 0], "side_tricks": [10, 3], "adjustments": [], "points": [73, 121], "scores": [193, 261], "bags": [3, 1]});
    assert_eq!(
        report,
        json!({
            "hands": [hand], "scores": [193, 261], "bags": [3, 1], "over": false, "winner": null,
            "turn": 2, "legal": ["2D", "4D", "QD", "KD"], "drafts": 0, "commitment": null, "deals_verified": 0,
        })
    );
}

#[test]
fn the_table_names_the_sides_and_keeps_names_as_text() {
    let text = String::from_utf8(replay(&["-"], &record(5)).stdout).unwrap();
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(squeezed.contains("1 Ann [2J & Cy 3, 4 5, 5 +73 193 3 West & Di 2, nil"), "{text}");
    assert!(squeezed.ends_with("To act: Cy. Legal: 2D 4D QD KD"), "{text}");
}

#[test]
fn a_hand_entered_by_side_shows_the_sides_count_and_its_renege() {
    let hand = json!({"by_side": true, "bids": [6, 2, null, 3], "tricks": [8, 2, null, 3],
        "adjustments": [{"side": 0, "label": "Renege", "tricks": 3}]});
    let text = String::from_utf8(replay(&["-"], &json!({"hands": [hand]})).stdout).unwrap();
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let rows = "North 6 8 -60 -60 0 Renege (3 tricks not counted) West & East 2, 3 2, 3 +50";
    assert!(squeezed.contains(rows), "{text}");
}

#[test]
fn bad_input_exits_with_2_and_says_why() {
    for (file, words) in [
        ("-", "hand 1, tricks: they add up to 12, not 13"),
        ("absent.json", "cannot read absent.json"),
    ] {
        let output = replay(&[file], &record(4));
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(words));
    }
}
