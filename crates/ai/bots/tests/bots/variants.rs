//! Choices that only house rules offer.

use serde_json::json;

use crate::situations::{NORMAL, SOUND, WELL_MEANING, expect_answer};

#[test]
fn the_draw_keeps_spades_and_aces_and_throws_small_cards() {
    for (offered, action) in [("3S", "keep"), ("AH", "keep"), ("6D", "discard")] {
        let fields = json!({"rules": "two-player", "dealer": 1, "hand": "", "offered": offered});
        expect_answer(WELL_MEANING, fields, json!([action]));
    }
}

#[test]
fn jokers_and_promoted_deuces_count_as_top_trumps() {
    let hand = "BJ LJ 2D 2S 8H 6H 4H 9D 5D 3D 9C 6C 4C";
    let fields = json!({"rules": "jokers", "hand": hand, "bids": [null, 2, 3, 3]});
    expect_answer(SOUND, fields, json!([4, 5]));
}

#[test]
fn the_second_partner_adds_the_announcement_to_its_own_hand() {
    let hand = "BJ LJ 7S AH 6H 4H 9D 5D 3D 9C 7C 6C 4C";
    for (sure, contract) in [(1, [4, 4]), (4, [6, 7])] {
        let bids = json!([null, 2, sure, 9 - sure - 1]);
        let fields = json!({"rules": "kitchen-table", "hand": hand, "bids": bids});
        expect_answer(NORMAL, fields, json!(contract));
    }
}

#[test]
fn nine_tricks_are_stretched_to_ten_only_for_the_bonus() {
    let hand = "AS KS QS 8S 4S AH KH 5H AD 7D 9C 6C 2C";
    let under =
        |bonus| json!({"rules": {"ten_for_200": bonus}, "hand": hand, "bids": [null, 1, 3, 1]});
    expect_answer(NORMAL, under(true), json!([7]));
    expect_answer(NORMAL, under(false), json!([5, 6]));
}

#[test]
fn only_a_weak_hand_is_thrown_in() {
    let holding = |hand| json!({"rules": {"misdeal": "no-spades", "zero_bid": "plain"}, "hand": hand, "bids": [null, 3, 3, 3]});
    expect_answer(SOUND, holding("QH 9H 7H 4H KD 8D 6D 3D JC 9C 8C 6C 4C"), json!(["misdeal"]));
    expect_answer(NORMAL, holding("AH KH 7H 4H AD KD 6D 3D AC KC 8C 6C 4C"), json!([3, 4, 5]));
}

#[test]
fn a_blind_six_is_for_a_side_that_is_about_to_lose() {
    let at = |scores| json!({"rules": "kitchen-table", "dealer": 3, "hand": null, "face_down": [2], "scores": scores});
    expect_answer(NORMAL, at([330, 440]), json!(["blind-6"]));
}

#[test]
fn whiz_and_suicide_give_the_nil_to_the_hand_that_suits_it() {
    let weak = "5S 4S 2S 8H 6H 3H 2H 9D 4D 2D 7C 5C 3C";
    let strong = "AS KS 9S AH KH 7H 2H AD 8D 4D QC 9C 3C";
    for (rules, number) in [("whiz", json!([3])), ("suicide", json!([5, 6, 7, 8]))] {
        expect_answer(SOUND, json!({"rules": rules, "dealer": 3, "hand": weak}), json!(["nil"]));
        expect_answer(SOUND, json!({"rules": rules, "dealer": 3, "hand": strong}), number);
    }
}
