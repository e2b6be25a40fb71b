//! Choices that are plainly wrong, one of each kind. The answers are model-labelled.

use serde_json::{Value, json};
use spades_bots::{Bot, Level};
use spades_rules::View;

use crate::situations::{SOUND, expect_answer};

#[test]
fn every_sound_level_gets_each_choice_right_whatever_the_seed() {
    let mut cases = 0;
    for line in include_str!("../cases/choices.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let view = View::from_request(case["request"].to_string().as_bytes()).unwrap();
        for (&level, seed) in SOUND.iter().flat_map(|level| (0..4).map(move |seed| (level, seed))) {
            let action = Bot::new(level).act(&view, seed).unwrap().to_json(&view.rules);
            let accepted = case["accept"].as_array().unwrap();
            assert!(accepted.contains(&action), "{level} chose {action} in {}", case["name"]);
        }
        cases += 1;
    }
    assert_eq!(cases, 17);
}

const NINE_TRICKS: &str = "TH 3H 4H 5H 9H 2D 6H 3D 8H 4D 7H 5D 6D 7D 8D 9D TD 2S JD QD 3S AS 4S 5S \
                           KS 6S 7S 8S QS 9S TS JS 3C 8C 4C 5C";

#[test]
fn a_king_is_thrown_under_partners_ace_where_it_would_block_the_suit() {
    let plays = format!("{NINE_TRICKS} AC 6C 7C 9C AH TC");
    let fields = json!({"dealer": 3, "bids": [4, 2, 5, 2], "hand": "KH 2H 2C", "plays": plays});
    expect_answer(SOUND, fields, json!(["KH"]));
}

#[test]
fn a_long_shot_is_bid_when_nothing_else_can_win() {
    let fields = json!({
        "rules": {"hand_limit": 2, "set": "zero", "zero_bid": "plain"}, "hand_number": 1,
        "scores": [0, 95], "bids": [null, 2, 3, 2], "hand": "AS KS 8S 4S AH 7H 5H KD 7D 3D 9C 6C 2C",
    });
    expect_answer(&[Level::Hard, Level::Expert], fields, json!([6, 7]));
}

#[test]
fn a_pass_that_the_play_belies_still_gets_an_answer() {
    let fields = json!({
        "rules": {"nil_pass": 4}, "dealer": 3, "bids": ["nil", 2, 5, 2], "hand": "KH 2H 2C KC",
        "plays": format!("{NINE_TRICKS} AC 6C"), "passes": [{"from": 0, "cards": "QH JH AH AD"}],
    });
    expect_answer(SOUND, fields, json!(["2C", "KC"]));
}
