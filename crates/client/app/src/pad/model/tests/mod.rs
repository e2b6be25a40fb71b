//! Entering and scoring hands, and the helpers of the other tests.

mod changes;
mod files;
mod properties;

use spades_rules::{
    Adjustment, Bid, DealKey, Ending, Game, HandError, Preset, Record, Rules, Seat, Side,
};

use super::*;

fn alone(seat: usize) -> Tile {
    Tile { seat: Seat::new(seat), pair: false }
}

fn pair(seat: usize) -> Tile {
    Tile { pair: true, ..alone(seat) }
}

/// Enters a hand by player. A bid of 0 is Nil.
fn enter(pad: &mut Pad, bids: &[u8], tricks: &[u8]) {
    let rules = pad.rules();
    for (seat, &bid) in bids.iter().enumerate() {
        pad.form.set_bid(&rules, alone(seat), if bid == 0 { Bid::Nil } else { Bid::Tricks(bid) });
    }
    pad.form.accept_bids(&rules);
    pad.form.set_by_side(Step::Tricks, false);
    for (seat, &won) in tricks.iter().enumerate() {
        pad.form.set_tricks(&rules, alone(seat), won);
    }
    pad.write_hand();
}

/// Opens a written hand, edits it and closes it.
fn correct(pad: &mut Pad, index: usize, edit: impl FnOnce(&mut Form, &Setting)) {
    let (setting, original) = (pad.reckon().rows[index].setting, pad.hands()[index].clone());
    let mut form = pad.form_of(index, &setting).unwrap();
    edit(&mut form, &setting);
    pad.correct(index, form.corrected(&setting, &original), &form);
}

fn correct_tricks(pad: &mut Pad, index: usize, seat: usize, won: u8) {
    correct(pad, index, |form, setting| form.set_tricks(&setting.rules, alone(seat), won));
}

/// The first two sides' scores and bags.
fn totals(pad: &Pad) -> [(i32, u16); 2] {
    let standing = *pad.reckon().game.standing();
    [0, 1].map(|side| (standing.scores[side], standing.bags[side]))
}

fn flags(pad: &Pad) -> Vec<String> {
    let words = |row: &Row| row.score.as_ref().err().map(|f| f.words(&pad.names(), &str::to_owned));
    pad.reckon().rows.iter().map(|row| words(row).unwrap_or_default()).collect()
}

fn through_a_file(pad: &Pad) -> Pad {
    Pad::import(pad.id, pad.export().write().as_bytes()).unwrap()
}

fn two_hands() -> Pad {
    let mut pad = Pad::new(1, Rules::default());
    enter(&mut pad, &[3, 2, 2, 2], &[5, 2, 4, 2]);
    enter(&mut pad, &[2, 1, 2, 2], &[5, 3, 5, 0]);
    pad
}

#[test]
fn partners_pool_their_tricks_except_for_a_nil() {
    let (rules, mut pad) = (Rules::default(), Pad::new(1, Rules::default()));
    pad.form.set_by_side(Step::Bids, true);
    assert_eq!(pad.form.tiles(&rules, Step::Bids), [pair(0), pair(1)]);
    pad.form.set_bid(&rules, pair(0), Bid::Tricks(7));
    pad.form.bid_apart(Side::new(1));
    pad.form.set_bid(&rules, alone(3), Bid::Nil);
    assert_eq!(pad.form.tiles(&rules, Step::Tricks), [pair(0), alone(1), alone(3)]);
    pad.form.set_tricks(&rules, pair(0), 9);
    pad.form.set_tricks(&rules, alone(1), 4);
    pad.write_hand();
    assert_eq!(totals(&pad), [(72, 2), (131, 1)]);
    assert_eq!(pad.form.tiles(&rules, Step::Bids), [pair(1), pair(2)]);
}

#[test]
fn a_renege_and_a_ruling_are_scored() {
    let mut pad = Pad::new(1, Rules::default());
    pad.form.add_renege(Side::new(0));
    pad.form.add_adjustment(Adjustment { side: Side::new(1), points: -25, ..Default::default() });
    enter(&mut pad, &[3, 3, 3, 2], &[4, 3, 4, 2]);
    assert_eq!(totals(&through_a_file(&pad)), [(-60, 0), (25, 0)]);
}

#[test]
fn the_kitchen_table_bids_itself_then_by_team_and_blind() {
    let (rules, mut pad) =
        (Preset::KitchenTable.rules(), Pad::new(1, Preset::KitchenTable.rules()));
    assert_eq!(pad.form.step(&pad.reckon().next_setting()), Step::Tricks);
    enter(&mut pad, &[], &[6, 1, 6, 0]);
    let setting = pad.reckon().next_setting();
    assert_eq!(setting.ladder(pair(0), false)[0], Bid::Tricks(4));
    assert_eq!([0, 1].map(|s| setting.least_blind(Seat::new(s))), [None, Some(Bid::Blind(6))]);
    pad.form.set_bid(&rules, pair(1), Bid::Blind(6));
    pad.form.set_bid(&rules, pair(0), Bid::Tricks(7));
    pad.write_hand();
    assert_eq!(totals(&pad), [(190, 0), (130, 0)]);

    correct_tricks(&mut pad, 0, 0, 5);
    assert_eq!(flags(&pad), ["12 tricks, not 13", "Waiting for the first hand to be corrected"]);
    correct_tricks(&mut pad, 0, 1, 2);
    assert_eq!(flags(&pad)[1], "West: only a side that is 100 or more behind may bid blind");
}

#[test]
fn the_deal_goes_round_from_whoever_is_chosen() {
    let mut pad = Pad::new(1, Preset::ThreePlayer.rules());
    pad.form.dealer = Seat::new(1);
    enter(&mut pad, &[5, 5, 5], &[6, 6, 5]);
    assert_eq!(pad.form.tiles(&pad.rules(), Step::Bids), [alone(0), alone(1), alone(2)]);
    pad.remove(0);
    assert_eq!(pad.form.dealer, Seat::new(1));
}

#[test]
fn a_match_can_stop_early_and_go_on() {
    let mut pad = two_hands();
    pad.set_stopped(true);
    let outcome = pad.export().replay().unwrap().outcome().unwrap();
    assert_eq!((outcome.winner, outcome.ending), (Some(Side::new(1)), Ending::Stopped));
    pad.set_stopped(false);
    assert_eq!(pad.reckon().game.outcome(), None);
}

#[test]
fn the_rules_can_change_but_not_the_seats() {
    let mut pad = two_hands();
    assert!(pad.set_rules(Preset::Solo.rules()).is_err());
    pad.set_rules(Preset::Casual.rules()).unwrap();
    assert_eq!(totals(&pad), [(100, 0), (70, 0)]);
}

#[test]
fn the_bids_start_at_ones_the_rules_allow() {
    for &preset in Preset::ALL {
        let pad = Pad::new(1, preset.rules());
        let setting = pad.reckon().next_setting();
        // In Mirror and Whiz only the cards can say what the bids are.
        let checked = setting.check(&pad.form.write(&setting, Step::Bids));
        let counts_spades = matches!(checked, Err(Flag::Refused(HandError::SpadeCount { .. })));
        assert!(checked.is_ok() || counts_spades, "{preset:?}: {checked:?}");
    }
}

#[test]
fn the_chart_puts_each_total_on_its_line() {
    let svg = race_chart(&two_hands().reckon());
    assert!(svg.contains(r#"points="0,1000 250,892 500,1000 ""#), "{svg}");
    assert!(svg.contains(r#"points="0,1000 250,920 500,860 ""#), "{svg}");
}

#[test]
fn the_steppers_follow_the_further_options() {
    let rules = serde_json::json!({"dealer_bids_first": true, "min_bid": 2, "min_table_bid": 13});
    let pad = Pad::new(1, Rules::from_json(&rules).unwrap());
    let setting = pad.reckon().next_setting();
    assert_eq!(pad.form.tiles(&pad.rules(), Step::Bids), [3, 0, 1, 2].map(alone));
    assert_eq!(setting.ladder(alone(1), false)[..3], [Bid::BlindNil, Bid::Nil, Bid::Tricks(2)]);
    assert_eq!(setting.check(&pad.form.write(&setting, Step::Bids)), Ok(None));
}
