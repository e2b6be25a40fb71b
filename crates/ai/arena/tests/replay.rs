//! Replaying each hand from every side.

use std::sync::{Arc, Mutex};

use serde_json::json;
use spades_arena::{Arena, Entrant};
use spades_bots::{Bot, Level};
use spades_rules::{Action, Bid, Phase, Preset, Rules, View};

#[test]
fn equal_bots_gain_nothing_on_each_other_whatever_the_deals() {
    for preset in [Preset::Standard, Preset::KitchenTable, Preset::TwoPlayer, Preset::ThreePlayer] {
        let arena = Arena::new(preset.rules()).matches(12).replaying();
        let report = arena.run(&Level::Normal.into(), &Level::Normal.into()).unwrap();
        let ends = report.points_ci95().unwrap();
        assert!(ends.iter().all(|end| end.abs() < 1e-6), "{preset:?}: {ends:?}");
    }
}

#[test]
fn from_an_even_score_the_margin_agrees_with_that_of_plain_matches() {
    let rules = Rules::from_json(&json!({"hand_limit": 1, "bag_limit": null})).unwrap();
    let (arena, bots) = (Arena::new(rules), [Level::Normal, Level::Easy].map(Into::into));
    let [plain, replayed] = [arena.clone().matches(8000), arena.matches(4000).replaying()]
        .map(|arena| arena.run(&bots[0], &bots[1]).unwrap().points_ci95().unwrap());
    assert!(replayed[0] > 0.0, "{replayed:?}");
    assert!(replayed[0] < plain[1] && plain[0] < replayed[1], "{replayed:?} and {plain:?}");
}

#[test]
fn a_bot_is_shown_only_earlier_hands_that_it_played_from_its_seat() {
    // It alone always bids 13, so its own bids can be told from Normal's.
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let bold = Entrant::new("bold", move || {
        let log = Arc::clone(&log);
        move |view: &View, seed| {
            let seat = view.seat?;
            log.lock().unwrap().extend(view.earlier.iter().map(|hand| hand.auction.bid(seat)));
            let all = Action::Bid(Bid::Tricks(13));
            let bids = view.phase == Phase::Bidding && view.legal.contains(&all);
            if bids { Some(all) } else { Bot::new(Level::Easy).act(view, seed) }
        }
    });
    let arena = Arena::new(Preset::Solo.rules()).matches(4).replaying();
    arena.run(&bold, &Level::Normal.into()).unwrap();
    let seen = seen.lock().unwrap();
    assert!(!seen.is_empty() && seen.iter().all(|&bid| bid == Some(Bid::Tricks(13))));
}
