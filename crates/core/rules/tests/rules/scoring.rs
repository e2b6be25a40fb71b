use serde_json::{Value, json};
use spades_rules::{Game, Side};

use crate::support::{assert_refused, replay};

pub(crate) fn totals(game: &Game) -> Value {
    let sides = game.rules().side_count();
    json!({
        "scores": game.standing().scores[..sides],
        "bags": game.standing().bags[..sides],
        "over": game.outcome().is_some(),
        "winner": game.outcome().and_then(|outcome| outcome.winner),
    })
}

fn scores(rules: Value, hand: Value) -> Value {
    let start = json!({"scores": [0, 100], "bags": [0, 0]});
    totals(&replay(json!({"rules": rules, "start": start, "hands": [hand]})))["scores"].take()
}

#[test]
fn every_scoring_case() {
    for line in include_str!("../cases/scoring.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        assert_eq!(totals(&replay(case["record"].clone())), case["expect"], "{}", case["name"]);
    }
}

#[test]
fn a_blind_contract_doubles_and_its_set_is_ordinary() {
    let hand = |tricks| json!({"bids": ["blind-6", 3, null, 3], "tricks": tricks});
    assert_eq!(scores(json!({"blind_bid": 6}), hand([4, 3, 3, 3])), json!([121, 160]));
    assert_eq!(scores(json!({"blind_bid": 6}), hand([2, 4, 3, 4])), json!([-60, 162]));
}

#[test]
fn in_team_bidding_only_the_second_partner_binds() {
    let rules = json!({"bidding": "team", "zero_bid": "plain"});
    let hand = |dealer| json!({"dealer": dealer, "bids": [2, 3, 7, 5], "tricks": [4, 3, 3, 3]});
    assert_eq!(scores(rules.clone(), hand(3)), json!([70, 151]));
    assert_eq!(scores(rules, hand(1)), json!([25, 133]));
}

#[test]
fn the_hand_that_bids_itself_pays_ten_a_trick() {
    assert_eq!(scores(json!("jokers"), json!({"tricks": [5, 1, 4, 3]})), json!([90, 140]));
    let bid = json!({"bids": [3, 3, 3, 3], "tricks": [5, 1, 4, 3]});
    assert_refused(json!({"rules": "jokers", "hands": [bid]}), "hand 1, bids: under these rules");
}

#[test]
fn a_side_may_be_entered_as_one() {
    let hand = json!({"by_side": true, "bids": [7, 4, null, "nil"], "tricks": [8, 4, null, 1]});
    assert_eq!(scores(json!({}), hand), json!([71, 41]));
    let pooled_nil =
        json!({"by_side": true, "bids": [7, 4, null, 0], "tricks": [8, 5, null, null]});
    assert_refused(json!({"hands": [pooled_nil]}), "no count for seat 3");
}

#[test]
fn a_renege_strikes_three_tricks_and_each_line_is_explained() {
    let game = replay(json!({"start": {"bags": [0, 9]}, "hands": [{
        "bids": [3, 3, 3, "nil"], "tricks": [4, 4, 4, 1],
        "adjustments": [{"side": 0, "label": "Renege", "tricks": 3}, {"side": 0, "label": "Table talk", "points": -5}],
    }]}));
    let lines = |side| -> Vec<String> {
        let lines = game.sheet()[0].lines(game.rules(), Side::new(side));
        lines.iter().map(|line| format!("{} {}", line.text, line.points)).collect()
    };
    assert_eq!(
        lines(0),
        ["Bid 6, took 5: set -60", "Renege (3 tricks not counted) 0", "Table talk -5"]
    );
    assert_eq!(
        lines(1),
        [
            "Bid 3, took 4 30",
            "Nil failed, took 1 -100",
            "1 bag 1",
            "1 bag from a failed Nil 1",
            "Penalty for 10 bags -100"
        ]
    );
    assert_eq!(totals(&game)["scores"], json!([-65, -168]));
}
