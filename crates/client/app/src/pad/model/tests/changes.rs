//! Correcting a hand, and changing the rules or one's mind.

use super::*;

#[test]
fn correcting_a_hand_rescores_all_that_follows() {
    let mut pad = two_hands();
    assert_eq!(totals(&pad), [(0, 0), (70, 0)]);
    correct_tricks(&mut pad, 0, 0, 4);
    assert_eq!(flags(&pad), ["12 tricks, not 13", ""]);
    assert_eq!(pad.export().drafts[0].tricks, [4, 2, 4, 2].map(Some));
    pad = through_a_file(&pad);
    correct_tricks(&mut pad, 0, 1, 3);
    assert_eq!(totals(&pad), [(99, 9), (71, 1)]);
}

#[test]
fn a_correction_can_end_a_match_sooner_or_open_it_again() {
    let mut pad = Pad::new(1, Preset::Short.rules());
    enter(&mut pad, &[0, 1, 10, 1], &[1, 1, 10, 1]);
    enter(&mut pad, &[3, 3, 3, 3], &[3, 3, 3, 4]);
    assert_eq!(pad.reckon().game.outcome(), None);
    correct_tricks(&mut pad, 0, 0, 0);
    correct_tricks(&mut pad, 0, 1, 2);
    assert_eq!(pad.reckon().game.outcome().unwrap().winner, Some(Side::new(0)));
    assert_eq!(flags(&pad), ["", "Played after the match ended"]);
    pad = through_a_file(&pad);
    pad.remove(0);
    assert_eq!((totals(&pad), pad.reckon().game.outcome()), ([(60, 0), (61, 1)], None));
}

#[test]
fn a_zero_means_the_same_before_and_after_a_reload_when_the_rules_change() {
    let plain = Rules::from_json(&serde_json::json!({"zero_bid": "plain"})).unwrap();
    let mut pad = Pad::new(1, Rules::default());
    enter(&mut pad, &[0, 4, 4, 4], &[0, 4, 5, 4]);
    for (rules, score) in [(plain, 41), (Rules::default(), 141)] {
        pad.set_rules(rules).unwrap();
        assert_eq!(totals(&pad)[0], (score, 1));
        assert_eq!(totals(&Pad::open(&pad.saved()).unwrap()), totals(&pad));
    }
}

#[test]
fn a_nil_stepped_up_and_back_keeps_its_tricks() {
    let mut pad = Pad::new(1, Rules::default());
    let rules = pad.rules();
    pad.form.set_bid(&rules, alone(0), Bid::Nil);
    pad.form.set_bid(&rules, alone(2), Bid::Tricks(4));
    for (tile, count) in [(alone(0), 2), (alone(2), 5), (pair(1), 6)] {
        pad.form.set_tricks(&rules, tile, count);
    }
    pad.write_hand();
    for bid in [Bid::Tricks(1), Bid::Nil] {
        correct(&mut pad, 0, |form, _| form.set_bid(&rules, alone(0), bid));
    }
    assert_eq!(totals(&pad)[0], (-57, 3));
}

#[test]
fn a_nil_on_a_side_counted_as_one_waits_for_that_players_tricks() {
    let mut pad = Pad::new(1, Rules::default());
    let rules = pad.rules();
    pad.form.set_bid(&rules, alone(0), Bid::Tricks(1));
    pad.form.set_tricks(&rules, pair(0), 7);
    pad.write_hand();
    correct(&mut pad, 0, |form, _| {
        form.set_bid(&rules, alone(0), Bid::Nil);
        assert_eq!(form.uncounted_nil(&rules), Some(Seat::new(0)));
    });
    assert_eq!(flags(&pad), ["South: enter this player’s own tricks"]);
    pad = through_a_file(&pad);
    correct_tricks(&mut pad, 0, 0, 2);
    assert_eq!(pad.hands()[0].tricks, [Some(2), Some(6), Some(5), None]);
    assert_eq!(totals(&pad)[0], (-66, 4));
}

#[test]
fn bids_in_play_outlast_a_look_at_other_rules() {
    let mut pad = Pad::new(1, Rules::default());
    let bids = [Bid::Tricks(6), Bid::Nil, Bid::Tricks(1), Bid::Tricks(4)];
    bids.iter()
        .enumerate()
        .for_each(|(seat, &bid)| pad.form.set_bid(&Rules::default(), alone(seat), bid));
    let before = pad.clone();
    for preset in [Preset::Jokers, Preset::KitchenTable, Preset::Suicide, Preset::Standard] {
        pad.set_rules(preset.rules()).unwrap();
    }
    assert_eq!(pad, before);
}

#[test]
fn a_renege_tapped_twice_is_one() {
    let mut form = Form::new(&Rules::default(), Seat::new(0));
    [0, 0, 1].into_iter().for_each(|side| form.add_renege(Side::new(side)));
    assert_eq!(form.adjustments.len(), 2);
}

#[test]
fn a_pairs_number_corrected_and_corrected_back_gives_back_each_players() {
    let mut pad = two_hands();
    let before = pad.hands()[1].clone();
    let step = |pad: &mut Pad, index, by: i8| {
        correct(pad, index, |form, Setting { rules, .. }| {
            let bid = form.bid(rules, pair(0)).tricks().saturating_add_signed(by);
            form.set_bid(rules, pair(0), Bid::Tricks(bid));
            form.set_tricks(rules, pair(0), form.tricks(rules, pair(0)).saturating_add_signed(by));
        });
    };
    step(&mut pad, 1, 1);
    assert!(pad.hands()[1].tricks.contains(&None) && pad.hands()[1].bids.contains(&None));
    pad.remove(0);
    pad = Pad::open(&pad.saved()).unwrap();
    step(&mut pad, 0, -1);
    assert_eq!(pad.hands(), [before]);
}
