use serde_json::{Value, json};
use spades_rules::{Refusal, Seat, Side, Word};

use crate::support::{assert_refused, hand, replay};

/// South and West have announced, and North is next.
fn record(norths_bid: Value, talk: Value) -> Value {
    let mut hand = hand(json!([3, 1, norths_bid, null]), "");
    hand["talk"] = talk;
    json!({"rules": {"bidding": "team", "zero_bid": "plain", "min_team_bid": 4}, "hands": [hand]})
}

#[test]
fn the_last_word_makes_the_second_partners_bid() {
    let mut game = replay(record(Value::Null, json!([])));
    let [south, west, north] = [0, 1, 2].map(Seat::new);
    let holds = Word::Holds { sure: 4, possible: 1 };
    assert_eq!(game.say(south, holds), Err(Refusal::NotYourTurn));
    assert_eq!(game.say(north, Word::Proposes(7)), Err(Refusal::WrongPhase));
    game.say(north, holds).unwrap();
    assert_eq!(game.say(west, Word::Proposes(7)), Err(Refusal::NotYourTurn));
    assert_eq!(game.say(north, Word::Proposes(3)), Err(Refusal::Board(4)));
    game.say(north, Word::Proposes(7)).unwrap();
    assert_eq!(game.say(north, Word::Settles(7)), Err(Refusal::NotYourTurn));
    game.say(south, Word::Settles(8)).unwrap();
    assert_eq!(game.view(None).auction.contract(game.rules(), Side::new(0)), Some(8));

    let written: Value = serde_json::from_str(&game.record().write()).unwrap();
    let talk = json!([
        {"seat": 2, "holds": 4, "possible": 1}, {"seat": 2, "proposes": 7}, {"seat": 0, "settles": 8},
    ]);
    assert_eq!(written["hands"][0]["bids"], json!([3, 1, 8, null]));
    assert_eq!(written["hands"][0]["talk"], talk);
}

#[test]
fn talk_that_cannot_have_happened_is_refused() {
    let settled =
        json!([{"seat": 2, "holds": 4}, {"seat": 2, "proposes": 7}, {"seat": 0, "settles": 8}]);
    assert_refused(record(json!(7), settled.clone()), "it is not the side’s bid");
    assert_refused(record(Value::Null, settled), "it is not the side’s bid");
    assert_refused(record(Value::Null, json!([{"seat": 3, "holds": 4}])), "another player's turn");
    assert_refused(record(Value::Null, json!([{"seat": 2}])), "one of holds, proposes and settles");
}
