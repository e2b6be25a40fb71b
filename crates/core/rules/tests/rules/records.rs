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

fn refusal(bytes: &[u8]) -> String {
    Record::read(bytes).unwrap_err().to_string()
}

#[test]
fn a_file_that_is_no_record_says_what_to_do() {
    let huge = vec![b' '; Record::MAX_BYTES + 1];
    let other = "it is not a match record; choose the .json file";
    for (bytes, words) in [
        (&huge[..], "over 2 MB"),
        (b"", "it is empty; export"),
        (b"\xef\xbb\xbf \r\n", "it is empty; export"),
        (b"Hand,Side,Bid\r\n1,Ann,4\r\n", other),
        (b"\"Hand\";\"Side\"\r\n1;Ren\xe9\r\n", other),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", other),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", other),
        (b"\0\0\0\x18ftypheic", other),
        (b"[]", other),
        (b"{}", "it has no “hands”"),
        (br#"{"name": "x", "version": "1.0.0", "rules": 7}"#, "it has no “hands”"),
        (br#"{"version": "1.0.0", "hands": []}"#, "\"1.0.0\" is not a version"),
        (br#"{"version": 0, "hands": []}"#, "0 is not a version"),
        (br#"{"version": 2, "kind": "spades-progress"}"#, "open it with “Import progress”"),
        (b"\n  {\"names\": [\"Ren\xe9\"]}", "save it again as UTF-8"),
        (br#"{"version": 2, "rules": {"new": 1}}"#, "version 2, newer"),
    ] {
        assert!(refusal(bytes).contains(words), "{}", refusal(bytes));
    }
}

#[test]
fn a_record_cut_at_any_byte_is_called_cut_short() {
    let text = r#"{"names": ["René", "♠", "", ""], "stopped": true, "start": {"scores": [-10, 0]},
        "hands": []}"#;
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert!(Record::read(bytes).is_ok());
        for end in 1..bytes.len() {
            let words = refusal(&bytes[..end]);
            assert!(words.starts_with("it is cut short"), "{end}: {words}");
        }
    }
}

#[test]
fn a_slip_in_typed_json_is_given_its_line_and_column() {
    assert!(refusal(b"{\"hands\": [\n,]}").contains("line 2 column 1"));
    assert!(refusal(b"// Friday\n{\"hands\": []}").contains("line 1 column 1"));
    assert!(refusal(b"{\"hands\": [\n{}]\n").contains("line 2, column 3"));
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
