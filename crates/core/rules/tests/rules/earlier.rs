use serde_json::{Value, json};
use spades_rules::{Action, Bid, DealKey, Game, Seat, View};

use crate::support::{replay, rules};

/// Plays `hands` more hands with bids of 3 where it can, and deals the next.
fn play_on(mut game: Game, hands: usize) -> Game {
    let (key, three) = (DealKey::new("earlier"), Action::Bid(Bid::Tricks(3)));
    for _ in 0..hands {
        game.deal_by(&key).unwrap();
        while let Some(seat) = game.turn() {
            let legal = game.view(seat).legal;
            let action = if legal.contains(&three) { three } else { legal[legal.len() - 1] };
            game.act(seat, action).unwrap();
        }
    }
    game.deal_by(&key).unwrap();
    game
}

fn request(options: Value, hands: usize) -> Value {
    let game = play_on(Game::new(rules(options)), hands);
    game.view_with_earlier(game.turn()).to_request()
}

fn endless() -> Value {
    json!({"target": 5000, "floor": null, "blind_nil": false})
}

fn read(request: &Value) -> Result<View, String> {
    View::from_request(request.to_string().as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn a_view_holds_the_last_twelve_finished_hands_oldest_first() {
    let game = play_on(Game::new(rules(endless())), 14);
    let earlier = game.view_with_earlier(Seat::new(0)).earlier;
    assert_eq!(earlier.len(), 12);
    for (hand, index) in earlier.iter().zip(2..) {
        let row = &game.sheet()[index];
        assert_eq!((hand.standing, hand.auction), (row.before, row.auction));
        let plays = hand.plays.iter().map(|&(seat, card)| (seat, Action::Play(card)));
        assert_eq!(plays.collect::<Vec<_>>(), game.actions(index)[4..]);
    }
}

#[test]
fn a_hand_played_with_real_cards_is_left_out() {
    let hands = json!([{"dealer": 2, "bids": [3, 3, 3, 3], "tricks": [4, 3, 3, 3]}]);
    let game = play_on(replay(json!({"rules": endless(), "hands": hands})), 1);
    let earlier = game.view_with_earlier(None).earlier;
    assert_eq!(earlier.iter().map(|hand| hand.standing.hands).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_plain_view_and_its_request_do_not_mention_earlier_hands() {
    let game = play_on(Game::new(rules(endless())), 2);
    let view = game.view(game.turn());
    assert_eq!(view.to_request().get("earlier"), None);
    let stored = serde_json::to_value(&view).unwrap();
    assert_eq!(stored.get("earlier"), None);
    assert_eq!(serde_json::from_value::<View>(stored).unwrap(), view);
}

#[test]
fn an_entry_needs_only_its_dealer_bids_and_plays() {
    let mut request = request(endless(), 1);
    let (whole, entry) = (read(&request).unwrap(), request["earlier"][0].take());
    request["earlier"][0] =
        json!({"dealer": entry["dealer"], "bids": entry["bids"], "plays": entry["plays"]});
    assert_eq!(read(&request), Ok(whole));
}

#[test]
fn an_impossible_entry_is_named_with_its_cause() {
    let good = request(endless(), 2);
    let entry = &good["earlier"][1];
    let cards: Vec<&str> = entry["plays"].as_str().unwrap().split(' ').collect();
    let twice = [&cards[..51], &cards[..1]].concat();
    let mut spade_led = cards.clone();
    spade_led.swap(0, cards.iter().position(|&card| card == "AS").unwrap());
    for (key, value, words) in [
        ("plays", json!(cards[..48]), "plays: there are 48 cards, but a whole hand has 52"),
        ("plays", json!(twice), "is dealt twice"),
        ("plays", json!(spade_led), "cannot play AS"),
        ("plays", json!(null), "plays: it is missing"),
        ("bids", json!([3, 3, 3, 14]), "bids: seat 3 cannot bid 14"),
        ("bids", json!([]), "has not bid"),
        ("leader", entry["dealer"].clone(), "leader: seat"),
        ("dealer", json!(4), "dealer: 4 is not a whole number from 0 to 3"),
        ("scores", json!([1]), "scores: it has 1 entries for 2 sides"),
    ] {
        let mut request = good.clone();
        request["earlier"][1][key] = value;
        let error = read(&request).unwrap_err();
        assert!(error.starts_with("earlier[1]: ") && error.contains(words), "{error}");
    }
    for (earlier, error) in [
        (json!(vec![entry; 13]), "earlier: it has 13 hands; the most is 12"),
        (json!([entry, 7]), "earlier[1]: 7 is not an object in { }"),
        (json!(7), "earlier: 7 is not a list in [ ]"),
    ] {
        let mut request = good.clone();
        request["earlier"] = earlier;
        assert_eq!(read(&request).unwrap_err(), error);
    }
}

#[test]
fn an_entry_is_held_to_the_house_rules() {
    for (options, key, value, words) in [
        (json!("mirror"), "bids", json!([3, 3, 3, 3]), "cannot bid 3"),
        (json!("jokers"), "bids", json!([3, 3, 3, 3]), "the first hand has none"),
        (
            json!({"first_lead": "lowest-club", "blind_nil": false}),
            "leader",
            json!(null),
            "missing",
        ),
    ] {
        let mut request = request(options, 1);
        assert!(read(&request).is_ok());
        request["earlier"][0][key] = value;
        let error = read(&request).unwrap_err();
        assert!(error.starts_with("earlier[0]: ") && error.contains(words), "{error}");
    }
}
