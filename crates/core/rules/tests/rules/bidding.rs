use serde_json::{Value, json};
use spades_rules::{Action, Bid, Game, Refusal, Seat};

use crate::support::{assert_refused, hand, legal, replay};

fn bidding(rules: Value, bids: Value) -> Game {
    replay(json!({"rules": rules, "hands": [hand(bids, "")]}))
}

fn face_down(rules: Value, scores: [i32; 2]) -> Game {
    let mut hand = hand(json!([]), "");
    hand["face_down"] = json!([0, 1, 2, 3]);
    replay(json!({"rules": rules, "start": {"scores": scores}, "hands": [hand]}))
}

#[test]
fn a_bid_that_is_no_bid_is_refused_and_the_same_player_still_bids() {
    for bid in [json!(-1), json!(14), json!(2.5), json!("four"), json!(""), json!([3])] {
        assert_refused(
            json!({"hands": [hand(json!([bid, null, null, null]), "")]}),
            "hand 1, bids: ",
        );
    }
    assert_refused(
        json!({"hands": [hand(json!([null, 3, null, null]), "")]}),
        "seat 0 has not bid",
    );
    let mut game = bidding(json!({}), json!([]));
    let refusal = game.act(Seat::new(0), Action::Bid(Bid::Tricks(14)));
    assert_eq!(refusal, Err(Refusal::BidRange { least: 1, most: 13 }));
    assert_eq!(game.turn(), Some(Seat::new(0)));
}

#[test]
fn blind_nil_is_open_until_the_seat_looks() {
    let mut game = face_down(json!({}), [0, 0]);
    assert_eq!((legal(&game).as_str(), game.view(Seat::new(0)).hand), ("look blind-nil", None));
    game.act(Seat::new(1), Action::Look).unwrap();
    game.act(Seat::new(0), Action::Bid(Bid::BlindNil)).unwrap();
    assert_eq!(game.act(Seat::new(1), Action::Bid(Bid::BlindNil)), Err(Refusal::AlreadyLooked));
}

#[test]
fn blind_nil_may_need_a_deficit() {
    assert_eq!(legal(&face_down(json!("tournament"), [0, 100])), "look blind-nil");
    assert!(legal(&face_down(json!("tournament"), [1, 100])).starts_with("nil 1 "));
}

#[test]
fn either_partner_takes_a_blind_contract_before_either_looks() {
    let mut game = face_down(json!({"blind_bid": 7, "blind_nil": false}), [0, 100]);
    assert_eq!(legal(&game), "look blind-7 blind-8 blind-9 blind-10 blind-11 blind-12 blind-13");
    let blind = Action::Bid(Bid::Blind(7));
    let mut looked = game.clone();
    looked.act(Seat::new(2), Action::Look).unwrap();
    assert_eq!(looked.act(Seat::new(0), blind), Err(Refusal::AlreadyLooked));
    game.act(Seat::new(2), blind).unwrap();
    assert_eq!(game.record().replay().unwrap().actions(0), [(Seat::new(2), blind)]);
    game.act(Seat::new(1), Action::Bid(Bid::Nil)).unwrap();
    assert_eq!(game.turn(), Some(Seat::new(3)));
}

#[test]
fn the_second_partner_must_reach_the_board() {
    let after =
        |first: Value| legal(&bidding(json!({"min_team_bid": 4}), json!([first, 3, null, null])));
    assert!(after(json!(1)).starts_with("3 4 "));
    assert!(after(json!("nil")).starts_with("4 5 "));
    assert!(after(json!(4)).starts_with("nil 1 "));
}

#[test]
fn zero_is_nil_plain_or_forbidden() {
    for (zero, lowest) in [("nil", "nil 1 "), ("plain", "0 1 "), ("forbidden", "1 2 ")] {
        assert!(legal(&bidding(json!({"zero_bid": zero}), json!([]))).starts_with(lowest));
    }
}

#[test]
fn mirror_whiz_and_suicide_bind_the_bid() {
    assert_eq!(legal(&bidding(json!("mirror"), json!([]))), "3");
    assert_eq!(legal(&bidding(json!("mirror"), json!([3, null, null, null]))), "nil");
    assert_eq!(legal(&bidding(json!("whiz"), json!([]))), "nil 3");
    assert_eq!(legal(&bidding(json!("suicide"), json!([4, "nil", null, null]))), "nil");
    assert!(legal(&bidding(json!("suicide"), json!([4, "nil", "nil", null]))).starts_with("4 5 "));
    let real_cards = json!({"bids": [3, 3, 3, 3], "tricks": [4, 3, 3, 3]});
    assert_refused(json!({"rules": "mirror", "hands": [real_cards]}), "there are 13 spades");
}

#[test]
fn a_hand_with_no_spades_may_be_thrown_in_to_the_same_dealer() {
    let rules = json!({"misdeal": "no-spades"});
    assert!(!legal(&bidding(rules.clone(), json!([]))).contains("misdeal"));
    let mut game = bidding(rules, json!([3, null, null, null]));
    game.act(Seat::new(1), Action::Misdeal).unwrap();
    assert_eq!((game.is_misdealt(), game.next_dealer()), (true, Some(Seat::new(3))));
}
