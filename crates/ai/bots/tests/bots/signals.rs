//! The conventions: given when they are on and cost nothing, and read in partner's play.

use serde_json::{Value, json};
use spades_bots::{Aim, Bot, Level, Part};
use spades_rules::{Action, Bid};

use crate::situations::{answer, view};

const SEARCHING: [Level; 2] = [Level::Hard, Level::Expert];

fn with(signal: &str, mut fields: Value) -> Value {
    fields["rules"] = json!({signal: true});
    fields
}

#[test]
fn a_doubleton_is_played_high_then_low() {
    let first = json!({
        "dealer": 1, "bids": [3, 3, 4, 3], "plays": "AH 5H",
        "hand": "KS 8S 4S 8H 7H AD 9D 6D 3D QC 9C 6C 2C",
    });
    for level in SEARCHING {
        assert_eq!(answer(level, &first), "7H");
        assert_eq!(answer(level, &with("high_low", first.clone())), "8H");
    }
}

#[test]
fn three_cards_are_not_played_high_then_low() {
    let second = json!({
        "dealer": 1, "bids": [3, 3, 4, 3], "plays": "AH 5H 8H 2H KH 3H",
        "hand": "KS 8S 4S 9H 7H AD 9D 6D 3D QC 9C 6C",
    });
    for level in SEARCHING {
        assert_eq!(answer(level, &second), "7H");
        assert_eq!(answer(level, &with("high_low", second.clone())), "9H");
    }
}

#[test]
fn the_lead_from_touching_honours_is_the_one_that_signals() {
    for (hearts, lead) in [("AH KH 4H", "KH"), ("KH QH JH", "KH"), ("QH JH TH", "QH")] {
        let fields = json!({
            "dealer": 3, "bids": [3, 3, 4, 3], "legal": hearts.replace(" 4H", ""),
            "hand": format!("KS 8S 4S {hearts} 9D 6D 3D QC 9C 6C 2C"),
        });
        for level in SEARCHING {
            assert_eq!(answer(level, &with("top_of_sequence", fields.clone())), lead, "{hearts}");
        }
    }
}

#[test]
fn partners_big_five_makes_a_nil_with_a_high_spade_likelier() {
    let hand = "QS 6S 3S 8H 6H 3H 2H 9D 4D 2D 7C 5C 3C";
    let fields = with("big_five", json!({"dealer": 1, "bids": [null, null, 5, 3], "hand": hand}));
    let mut view = view(&fields);
    view.legal.retain(|&action| action == Action::Bid(Bid::Nil));
    let made = |bot: Bot| {
        let chance =
            |seed| bot.analyse(&view, seed).unwrap().estimates[0].chance_of(Aim::Nil).unwrap();
        (0..4).map(chance).sum::<f32>() / 4.0
    };
    let expert = Bot::new(Level::Expert);
    let (reading, ignoring) = (made(expert.clone()), made(expert.without(Part::Signals)));
    assert!(reading > ignoring + 0.02, "{reading} against {ignoring}");
}
