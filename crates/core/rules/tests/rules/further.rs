//! The options that a record leaves out at their first value.

use serde_json::{Value, json};
use spades_rules::{Ending, Rules, Seat, Side};

use crate::scoring::totals;
use crate::support::{assert_refused, hand, legal, replay, rules};

#[test]
fn every_case() {
    for line in include_str!("../cases/further.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (game, expect) = (replay(case["record"].clone()), &case["expect"]);
        let Some(choices) = expect["legal"].as_array() else {
            assert_eq!(&totals(&game), expect, "{}", case["name"]);
            continue;
        };
        let mut expected: Vec<_> =
            choices.iter().map(|it| it.to_string().replace('"', "")).collect();
        let mut found: Vec<_> = legal(&game).split(' ').map(String::from).collect();
        expected.sort();
        found.sort();
        assert_eq!(
            (json!(game.turn()), found),
            (expect["turn"].clone(), expected),
            "{}",
            case["name"]
        );
    }
}

#[test]
fn each_is_written_only_when_it_is_not_at_its_first_value() {
    let all = json!({
        "twos_out": ["clubs-hearts", "clubs-diamonds"], "sets_in_a_row": [true, false],
        "ten_value": [200, 150], "boston_bonus": [0, 200], "boston_must_be_bid": [false, true],
        "first_hand_board": [false, true], "min_bid": [1, 2], "min_table_bid": [0, 11],
        "dealer_bids_first": [false, true], "high_bidder_leads": [false, true],
        "blind_bid_behind": [100, 0], "blind_bid_doubles_set": [false, true],
    });
    let standard = Rules::default().to_json();
    assert_eq!(standard.as_object().unwrap().len(), 29);
    assert_eq!(serde_json::from_value::<Rules>(standard.clone()).unwrap(), Rules::default());
    for (key, values) in all.as_object().unwrap() {
        assert_eq!(rules(json!({key: values[0]})).to_json(), standard);
        let changed = rules(json!({key: values[1]}));
        assert_eq!(changed.to_json()[key], values[1]);
        assert_eq!(serde_json::from_value::<Rules>(changed.to_json()).unwrap(), changed);
    }
}

#[test]
fn what_cannot_go_together_is_refused_by_name() {
    for (rules, words) in [
        (
            json!({"first_hand_board": true, "players": 6}),
            "first_hand_board cannot go with players",
        ),
        (
            json!({"first_hand_board": true, "teams": "solo"}),
            "first_hand_board cannot go with teams",
        ),
        (
            json!({"high_bidder_leads": true, "first_lead": "lowest-club"}),
            "high_bidder_leads cannot go with first_lead",
        ),
        (json!({"ten_value": 120}), "ten_value must be from 130 to 500"),
        (json!({"min_bid": 3}), "min_bid must be from 1 to 2"),
    ] {
        assert_refused(json!({"rules": rules, "hands": []}), words);
    }
}

#[test]
fn a_blind_contract_leads_for_whoever_named_it() {
    let leader = |bids| {
        let rules = json!({"high_bidder_leads": true, "blind_bid": 6, "blind_bid_behind": 0});
        replay(json!({"rules": rules, "hands": [hand(bids, "")]})).turn().map(Seat::index)
    };
    assert_eq!(leader(json!(["blind-6", 3, "blind-6", 3])), Some(0));
    assert_eq!(leader(json!([null, 6, "blind-6", 3])), Some(2));
    assert_eq!(leader(json!([null, 3, "blind-6", 7])), Some(3));
}

#[test]
fn a_missed_blind_contract_can_cost_double() {
    let rules = json!({"blind_bid": 6, "blind_bid_behind": 0, "blind_bid_doubles_set": true});
    let hand = json!({"bids": ["blind-6", 5, null, 5], "tricks": [2, 4, 3, 4]});
    assert_eq!(
        totals(&replay(json!({"rules": rules, "hands": [hand]})))["scores"],
        json!([-120, -100])
    );
}

#[test]
fn a_boston_has_its_line_and_a_side_under_board_its_ending() {
    let rules =
        json!({"preset": "jokers", "boston": false, "boston_bonus": 300, "first_hand_board": true});
    let game = replay(json!({"rules": rules, "hands": [{"tricks": [7, 0, 6, 0]}]}));
    let lines = game.sheet()[0].lines(game.rules(), Side::new(0));
    assert_eq!((lines[1].text.as_str(), lines[1].points), ("Boston: every trick", 300));
    assert_eq!(game.outcome().unwrap().ending, Ending::Board);
}

#[test]
fn bids_by_side_meet_the_minimums_too() {
    let record = |rules, bids| json!({"rules": rules, "hands": [{"by_side": true, "bids": bids, "tricks": [3, 3, 3, 4]}]});
    let eleven = || json!({"min_table_bid": 11});
    replay(record(eleven(), json!([1, 8, 2, null])));
    assert_refused(record(eleven(), json!([5, 5, null, null])), "bring the table’s total to 11");
    assert_refused(record(json!({"min_bid": 2}), json!([3, 5, null, null])), "from 4 to 26");
}
