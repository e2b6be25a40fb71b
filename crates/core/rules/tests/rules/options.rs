use serde_json::json;
use spades_rules::{Face, Game, Preset, Rules, Suit};

use crate::support::rules;

fn faces(faces: impl IntoIterator<Item = Face>) -> String {
    faces.into_iter().map(|face| face.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_preset_passes_the_gate_and_reads_back() {
    for &preset in Preset::ALL {
        assert_eq!(Rules::new(preset.options()), Ok(preset.rules()));
        assert_eq!(Preset::of(rules(preset.rules().to_json()).options()), Some(preset));
    }
}

#[test]
fn a_conflict_names_both_options() {
    for (options, names) in [
        (json!({"players": 3}), ["teams", "players"]),
        (json!({"teams": "solo", "nil_pass": 1}), ["nil_pass", "teams"]),
        (json!({"teams": "solo", "blind_nil_pass": 1}), ["blind_nil_pass", "teams"]),
        (json!({"teams": "solo", "min_team_bid": 4}), ["min_team_bid", "teams"]),
        (json!({"teams": "solo", "blind_bid": 6}), ["blind_bid", "teams"]),
        (json!({"teams": "solo", "bidding": "suicide"}), ["bidding", "teams"]),
        (json!({"bidding": "whiz", "min_team_bid": 4}), ["min_team_bid", "bidding"]),
        (json!({"bidding": "mirror", "blind_bid": 6}), ["blind_bid", "bidding"]),
        (json!({"bidding": "suicide", "zero_bid": "plain"}), ["bidding", "zero_bid"]),
        (json!({"bidding": "team"}), ["bidding", "zero_bid"]),
        (json!({"bidding": "mirror", "deck": "jja"}), ["bidding", "deck"]),
        (json!({"preset": "two-player", "first_lead": "lowest-club"}), ["first_lead", "players"]),
    ] {
        let error = Rules::from_json(&options).unwrap_err().to_string();
        assert!(error.contains(&names.join(" cannot go with ")), "{error}");
    }
}

#[test]
fn a_bad_value_names_its_key() {
    for (options, error) in [
        (json!({"target": 49}), "rules: target must be from 50 to 5000, not 49"),
        (json!({"floor": 0}), "rules: floor must be below 0, not 0"),
        (json!({"players": 300}), "rules.players: 300 is out of range"),
        (json!({"target": null}), "rules.target: null is not a whole number"),
        (json!({"teams": "trios"}), "rules.teams: \"trios\" is not one of pairs, solo"),
        (json!({"jokers": true}), "rules: there is no rule called \"jokers\""),
    ] {
        assert_eq!(Rules::from_json(&options).unwrap_err().to_string(), error);
    }
}

#[test]
fn packs_divide_evenly() {
    for (deck, players, size, out) in [
        ("standard", 2, 13, ""),
        ("standard", 3, 17, "2C"),
        ("standard", 5, 10, "2C 2H"),
        ("standard", 6, 8, "2C 2H 2D 2S"),
        ("jja", 2, 13, "2C 2H"),
        ("jja", 3, 18, ""),
        ("jjda", 5, 10, "2C 2H 2D 3C"),
        ("jjdd", 5, 10, "2C 2H 3C 3H"),
        ("deuces", 6, 8, "3C 3H 3D 3S"),
    ] {
        let rules = rules(json!({"deck": deck, "players": players, "teams": "solo"}));
        assert_eq!((rules.hand_size(), faces(rules.taken_out()).as_str()), (size, out));
    }
}

#[test]
fn trumps_rank_from_the_top() {
    for (deck, top, lowest) in [
        ("jja", "BJ LJ AS KS", "2S"),
        ("jjda", "BJ LJ 2S AS", "3S"),
        ("jjdd", "BJ LJ 2D 2S AS", "3S"),
        ("deuces", "2S 2D 2C 2H AS", "3S"),
    ] {
        let rules = rules(json!({"deck": deck}));
        let trumps = faces(
            rules.pack().in_suit(Suit::Spades).into_iter().rev().map(|card| rules.face(card)),
        );
        assert!(trumps.starts_with(top) && trumps.ends_with(lowest), "{trumps}");
    }
}

#[test]
fn a_signal_is_written_only_when_on() {
    let signals = ["high_low", "top_of_sequence", "big_five"];
    for on in signals {
        let game = Game::new(rules(json!({on: true})));
        let stored = serde_json::to_string(game.rules()).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&stored).unwrap(), *game.rules());
        for text in [stored, game.record().write(), game.view(None).to_request().to_string()] {
            assert_eq!(signals.map(|key| text.contains(key)), signals.map(|key| key == on));
        }
    }
}

#[test]
fn signals_are_in_force_only_where_they_can_apply() {
    for (preset, in_play, in_bidding) in [
        ("standard", true, true),
        ("six-player", true, true),
        ("jokers", true, false),
        ("whiz", true, false),
        ("solo", false, false),
    ] {
        let all =
            json!({"preset": preset, "high_low": true, "top_of_sequence": true, "big_five": true});
        let signals = rules(all).signals();
        let found = (signals.high_low, signals.top_of_sequence, signals.big_five);
        assert_eq!(found, (in_play, in_play, in_bidding), "{preset}");
        assert_eq!(rules(json!(preset)).signals(), Default::default());
    }
}
