use std::{fs, path::Path};

use serde_json::{Value, json};
use spades_rules::{Record, Seat};

use crate::support::{assert_refused, hand, replay};

fn tidy() -> Value {
    json!({"version": 1, "rules": {"preset": "casual", "target": 300, "boston": true}, "hands": [
        {"dealer": 2, "bids": [3, 2, "blind-nil", "nil"], "tricks": [5, 3, 5, 0]},
        hand(json!([4, "nil", 4, 2]), "AH TH 5H 3H"),
    ]})
}

#[test]
fn what_people_type_reads_the_same() {
    let mut typed = hand(json!(["4", 0, 4.0, " 2 "]), "");
    typed["plays"] = json!(["a♥\u{fe0f}", "10h, 5H", " 3♡ "]);
    typed["deal"][0] = json!("as,ks,2s  A♥ kH 2h\nAD KD 2D AC KC 4C 3C,");
    typed["dealer"] = json!("3");
    let typed = json!({"Version": "1", "RULES": {"Preset": "Casual", "target": "300", "boston": "TRUE"}, "hands": [
        {"Dealer": 2, "bids": [3, 2, "Blind Nil", "NIL"], "tricks": "5, 3, 5, 0"},
        typed,
    ]});
    assert_eq!(replay(typed), replay(tidy()));
}

#[test]
fn any_usual_encoding_reads_the_same() {
    let text = serde_json::to_string_pretty(&tidy()).unwrap().replace('\n', "\r\n");
    let expected = Record::read(tidy().to_string().as_bytes());
    for text in [format!("\u{feff}{text}"), text] {
        assert_eq!(Record::read(text.as_bytes()), expected);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(
                Record::read(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()),
                expected
            );
        }
    }
}

#[test]
fn a_file_that_is_no_record_says_why() {
    let huge = vec![b' '; Record::MAX_BYTES + 1];
    for (bytes, words) in [
        (&huge[..], "over 2 MB"),
        (b" \n", "it is empty"),
        (b"{\"names\": [\"Ren\xe9\"]}", "not text in UTF-8"),
        (b"{\"hands\": [\n,]}", "line 2 column 1"),
        (b"[]", "the record: [] is not an object"),
        (b"{}", "hands: it is missing"),
        (b"{\"version\": 2, \"rules\": {\"new\": 1}}", "version 2, newer"),
    ] {
        let error = Record::read(bytes).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_wrong_hand_is_refused_with_its_place_and_cause() {
    let twice = "AS KS 2S AH KH 2H AD KD 2D AC KC 4C 2C";
    for (pointer, value, words) in [
        ("/hands/0/tricks/0", json!(4), "hand 1, tricks: they add up to 12, not 13"),
        ("/hands/0/tricks", json!([13]), "hand 1, tricks: it has 1 entries for 4 seats"),
        ("/hands/0/tricks", Value::Null, "hand 1, unfinished"),
        ("/hands/0/bids/1", Value::Null, "hand 1, bids: seat 1 has not bid"),
        ("/hands/1/deal/0", json!(twice), "hand 2, deal: 2C is dealt twice"),
        ("/hands/1/deal/0", json!("AS"), "hand 2, deal: seat 0 has 1 cards, not 13"),
        ("/hands/1/deal", Value::Null, "hand 2, deal: a hand with plays"),
        ("/hands/1/plays", json!("BJ"), "hand 2, plays: BJ is not in the pack"),
        ("/hands/1/plays", json!("AH 1H"), "hand 2, plays: \"1H\" is not a card"),
        ("/hands/1/dealer", json!(4), "hand 2, dealer: 4 is not"),
        ("/hands", json!([{"deal": hand(json!([]), "")["deal"]}]), "hand 1, dealer"),
    ] {
        let mut record = tidy();
        *record.pointer_mut(pointer).unwrap() = value;
        assert_refused(record, words);
    }
}

#[test]
fn passes_must_be_the_ones_due() {
    let with = |passes: Value, plays| {
        let mut hand = hand(json!([0, 3, 4, 3]), plays);
        hand["passes"] = passes;
        json!({"rules": {"nil_pass": 2}, "hands": [hand]})
    };
    let pass = |from, cards| json!({"from": from, "cards": cards});
    assert_refused(with(json!([]), "AH"), "passes: seat 0 has yet to pass");
    assert_refused(with(json!([pass(2, "7S 8S")]), ""), "seat 2 has no pass to make");
    assert_refused(with(json!([pass(0, "AS"), pass(2, "7S")]), ""), "passes 1 cards, not 2");
    assert_refused(with(json!([pass(0, "AS QS")]), ""), "seat 0 cannot pass QS");
}

#[test]
fn a_last_hand_with_only_bids_has_a_turn() {
    let record =
        Record::read(br#"{"rules": "suicide", "hands": [{"bids": [null, 4, 0, null]}]}"#).unwrap();
    let (seat, legal) = record.turn(&record.replay().unwrap()).unwrap();
    assert_eq!((seat, legal.len()), (Seat::new(3), 1));
}

/// `tests/saved` is only ever added to. Each record states the scores that it must replay to.
#[test]
fn every_saved_record_still_opens_whole() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved");
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let record = Record::read(text.as_bytes()).unwrap();
        let game = record.replay().unwrap();
        let scores = &game.standing().scores[..record.rules.side_count()];
        assert_eq!(record.extra["expected_scores"], json!(scores), "{file:?}");
        let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        assert_eq!(json(&record.write()), json(&text), "{file:?}");
    }
}

#[test]
fn a_slip_in_a_key_is_refused_and_a_stranger_is_let_be() {
    assert_refused(json!({"rule": "casual", "hands": []}), "rules: there is a field \"rule\"");
    assert_refused(json!({"start": {"score": [1, 2]}, "hands": []}), "start.scores: ");
    assert_refused(
        json!({"hands": [{"bids": [3, 3, 3, 3], "trciks": [4, 3, 3, 3]}]}),
        "hand 1, tricks: ",
    );
    let noted = json!({"name": "Friday", "hands": [{"note": "close", "bids": [3, 3, 3, 3], "tricks": [4, 3, 3, 3]}]});
    assert_eq!(replay(noted).sheet().len(), 1);
}

#[test]
fn misdeals_need_the_rule() {
    let mut record = tidy();
    record["hands"][1]["misdeals"] = json!([0]);
    assert_refused(record, "hand 2, misdeals: ");
}
