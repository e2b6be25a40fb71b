use serde_json::{Value, json};
use spades_rules::{Ending, Side};

use crate::support::{assert_refused, replay};

fn end(record: Value) -> Option<(Option<usize>, Ending)> {
    replay(record).outcome().map(|outcome| (outcome.winner.map(Side::index), outcome.ending))
}

fn both_set() -> Value {
    json!({"bids": [4, 4, 4, 4], "tricks": [4, 3, 3, 3]})
}

#[test]
fn a_tied_lead_outlasts_the_hand_limit_and_is_a_draw_at_200_hands() {
    let record = |hands| json!({"rules": {"floor": null, "hand_limit": 2}, "hands": vec![both_set(); hands]});
    assert_eq!(end(record(199)), None);
    assert_eq!(end(record(200)), Some((None, Ending::HandLimit)));
    assert_refused(record(201), "hand 201, after the end");
}

#[test]
fn a_side_set_too_often_cannot_win_unless_all_are() {
    let record = |hand: Value| json!({"rules": {"sets_to_lose": 2}, "start": {"scores": [400, 0]}, "hands": [hand, hand]});
    let first_set = json!({"bids": [4, 3, 4, 3], "tricks": [4, 3, 3, 3]});
    assert_eq!(end(record(first_set)), Some((Some(1), Ending::Sets)));
    assert_eq!(end(record(both_set())), Some((Some(0), Ending::Sets)));
}

#[test]
fn a_boston_wins_from_behind() {
    let hand = json!({"bids": [3, 1, 3, 1], "tricks": [7, 0, 6, 0]});
    let record = json!({"rules": {"boston": true}, "start": {"scores": [0, 400]}, "hands": [hand]});
    assert_eq!(end(record), Some((Some(0), Ending::Boston)));
}

#[test]
fn a_stopped_match_goes_to_the_leader() {
    let hand = json!({"bids": [3, 3, 3, 3], "tricks": [3, 4, 3, 3]});
    assert_eq!(end(json!({"hands": [hand], "stopped": true})), Some((Some(1), Ending::Stopped)));
}

#[test]
fn a_side_that_is_out_stays_out_while_the_others_are_tied() {
    let tied = json!({"bids": [6, 6, 6], "tricks": [5, 6, 6]});
    let decider = json!({"bids": [5, 6, 5], "tricks": [5, 6, 6]});
    let rules = json!({"preset": "three-player", "sets_to_lose": 2});
    let record =
        json!({"rules": rules, "start": {"scores": [400, 0, 0]}, "hands": [tied, tied, decider]});
    assert_eq!(end(record), Some((Some(1), Ending::Sets)));
}
