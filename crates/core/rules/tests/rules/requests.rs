use serde_json::{Value, json};
use spades_rules::{Phase, Seat, View};

use crate::support::{hand, replay};

fn request(changes: Value) -> Result<View, String> {
    let mut request = json!({
        "rules": {"preset": "standard"}, "seat": 0, "dealer": 3, "scores": [0, 0], "bags": [0, 0],
        "hand": "AS KS 2S KH 2H AD KD 2D AC KC 4C 3C", "bids": [4, 2, 4, 2], "plays": "AH 8H 5H 3H",
    });
    request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    View::from_request(request.to_string().as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_minimal_request_is_the_seats_view() {
    let game = replay(json!({"hands": [hand(json!([4, 2, 4, 2]), "AH 8H 5H 3H")]}));
    assert_eq!(request(json!({})), Ok(game.view(Seat::new(0))));
}

#[test]
fn an_impossible_request_says_why() {
    for (changes, words) in [
        (json!({"seat": 1}), "it is not seat 1's turn"),
        (json!({"seat": 4}), "seat: 4 is not a whole number from 0 to 3"),
        (json!({"hand": "AS"}), "hand: it has 1 cards, not 12"),
        (json!({"plays": "AS 8H 5H 3H"}), "AS is dealt twice"),
        (json!({"bids": [4, 2, 4, null]}), "not all have bid"),
        (json!({"discards": "QH"}), "discards: there are only 0 draws"),
        (json!({"passes": [{"from": 0, "cards": "QH"}]}), "seat 0 passes only 0 cards"),
        (json!({"hand": null}), "hand: it is missing"),
        (json!({"legal": ["QH"]}), "legal: none of these is allowed"),
    ] {
        let error = request(changes).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn bids_on_offer_show_that_a_hand_does_not_bid_itself() {
    let opening = |legal: Value| {
        let hand = "BJ KS 2S AH KH 3H AD KD 2D AC KC 4C 3C";
        let changes =
            json!({"rules": "jokers", "hand": hand, "bids": null, "plays": "", "legal": legal});
        request(changes).unwrap().phase
    };
    assert_eq!(opening(json!([0, 1, 2])), Phase::Bidding);
    assert_eq!(opening(json!(["AH", "KH"])), Phase::Playing);
}
