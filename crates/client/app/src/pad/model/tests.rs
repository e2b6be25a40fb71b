use proptest::prelude::*;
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
fn a_match_played_on_screen_imports_with_its_scores() {
    for &preset in Preset::ALL {
        let (mut game, key) = (Game::new(preset.rules()), DealKey::new("pad"));
        while game.sheet().len() < 2 && game.deal_by(&key).is_ok() {
            while let Some(seat) = game.turn() {
                game.act(seat, game.view(seat).legal[0]).unwrap();
            }
        }
        _ = game.deal_by(&key);
        let mut pad = Pad::import(1, game.record().write().as_bytes()).unwrap();
        assert_eq!(pad.reckon().game.standing(), game.standing(), "{preset:?}");
        // Opening a hand to correct it, and changing nothing, changes nothing.
        for (index, row) in pad.reckon().rows.iter().enumerate() {
            let form = Form::read(&row.setting.rules, &pad.hands()[index]);
            pad.correct(index, form.write(&row.setting, Step::Tricks), &form);
        }
        assert_eq!(pad.reckon().game.standing(), game.standing(), "{preset:?}");
    }
}

#[test]
fn a_draft_with_no_tricks_is_flagged_where_it_stands() {
    let text = r#"{"hands": [{"bids": [3,3,3,3], "tricks": [4,3,3,3]}], "drafts": [{"at": 0}]}"#;
    let pad = Pad::import(1, text.as_bytes()).unwrap();
    let missing = Flag::Refused(HandError::MissingTricks(Seat::new(0)));
    assert_eq!(pad.reckon().rows[0].score, Err(missing));
    assert_eq!(totals(&pad), [(61, 1), (60, 0)]);
}

#[test]
fn a_file_of_endless_drafts_is_refused() {
    let text = format!(r#"{{"hands": [], "drafts": [{}]}}"#, ["{}"; 201].join(","));
    let error = Pad::import(1, text.as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "it has 201 drafts, and a pad takes at most 200");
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
fn names_stay_text_in_a_spreadsheet() {
    let mut pad = two_hands();
    for (typed, name) in pad.typed_names.iter_mut().zip(["<b>x</b>", "a;@b", "\"Q\",\n", " =1+1"]) {
        *typed = name.into();
    }
    pad.form.add_renege(Side::new(1));
    enter(&mut pad, &[0, 3, 4, 3], &[0, 3, 4, 3]);
    let csv = pad.to_csv(&str::to_owned);
    let lines: Vec<&str> = csv.split("\r\n").collect();
    assert!(lines[0].starts_with("\u{feff}Hand,Dealer,\"<b>x</b> bid\""));
    assert!(lines[0].contains(r#","a;'@b tricks","""Q"", bid","""Q"", tricks","'=1+1 bid","#));
    assert_eq!(lines[1], r#"1,"'=1+1",3,5,2,2,2,4,2,2,5,9,54,54,4,4,4,40,40,0,"#);
    assert_eq!(lines[2], r#"2,"<b>x</b>",2,5,1,3,2,5,2,0,4,10,-54,0,0,3,3,30,70,0,"#);
    let notes = "Not scored: 10 tricks, not 13. a;'@b & =1+1: Renege (-3 tricks)";
    assert_eq!(lines[3], format!(r#"3,"a;'@b",nil,0,3,3,4,4,3,3,4,4,,,,6,6,,,,"{notes}""#));
}

#[test]
fn the_chart_puts_each_total_on_its_line() {
    let svg = race_chart(&two_hands().reckon());
    assert!(svg.contains(r#"points="0,1000 250,892 500,1000 ""#), "{svg}");
    assert!(svg.contains(r#"points="0,1000 250,920 500,860 ""#), "{svg}");
}

#[test]
fn stored_pads_still_open() {
    let stored = spades_storage::keys::PADS
        .decode(include_str!("../../../../storage/fixtures/pads-1.json"))
        .unwrap();
    let pad = Pad::open(&stored.pads[0]).unwrap();
    assert_eq!(pad.names(), ["Ann", "West", "Cy", "Di"]);
    assert_eq!(totals(&pad), [(0, 0), (70, 0)]);
    assert_eq!(flags(&pad), ["", "", "12 tricks, not 13"]);
    assert_eq!(
        (pad.form.step(&pad.reckon().next_setting()), pad.form.bid(&pad.rules(), alone(1))),
        (Step::Tricks, Bid::Nil)
    );
    assert_eq!(pad.form.adjustments[0].label, "Renege");
}

/// One tap somewhere on the page.
fn tap(pad: &mut Pad, (kind, which, up): (u8, usize, bool)) {
    let (rules, setting) = (pad.rules(), pad.reckon().next_setting());
    let step = pad.form.step(&setting);
    let tiles = pad.form.tiles(&rules, step);
    let tile = tiles[which % tiles.len()];
    let form = &mut pad.form;
    match (kind, step) {
        (0..8, Step::Bids) => {
            // The page offers only such shares of a pair's bid as leave partner a bid.
            let joint = form.unsplit(&rules, step, tile);
            let is_offered = |bid: &Bid| joint.is_none_or(|joint| bid.tricks() < joint);
            if let Some(bid) = form.next_bid(&setting, tile, up).filter(is_offered) {
                form.set_bid(&rules, tile, bid);
            }
        }
        (0..2, Step::Tricks) => form.set_tricks(&rules, tile, which as u8 % 9),
        (2..8, Step::Tricks) => {
            let others = tiles.iter().filter(|&&t| t != tile).map(|&t| form.tricks(&rules, t));
            let rest = rules.hand_size().saturating_sub(others.sum());
            form.set_tricks(&rules, tile, rest);
            pad.write_hand();
        }
        (8..10, Step::Bids) => form.accept_bids(&rules),
        (8..10, Step::Tricks) => pad.write_hand(),
        (10, _) => form.set_by_side(step, up),
        (11, _) => form.add_renege(rules.side_of(tile.seat)),
        (12, Step::Bids) => {
            if let Some(bid) = setting.least_blind(tile.seat) {
                form.set_bid(&rules, Tile { pair: true, ..tile }, bid);
            }
        }
        (13, _) => pad.remove(which % 8),
        (14, _) => pad.set_stopped(which % 4 == 0),
        _ => form.dealer = tile.seat,
    }
}

/// A look at the form, or a change that is at once taken back. Only steppers on show are tapped.
fn try_and_undo(form: &mut Form, setting: &Setting, (kind, which, up): (u8, usize, bool)) {
    let (rules, step) = (&setting.rules, form.step(setting));
    let tiles = form.tiles(rules, step);
    let tile = tiles[which % tiles.len()];
    let side = rules.side_of(tile.seat);
    match (kind, step) {
        (0..3, _) => form.show(if up { Step::Bids } else { Step::Tricks }),
        (3..6, _) => form.set_by_side(step, up),
        (6, _) => form.bid_apart(side),
        (7, _) => {
            if let Some(least) = setting.least_blind(tile.seat) {
                (0..2).for_each(|_| form.toggle_blind(side, least.tricks()));
            }
        }
        (8, _) => {
            let dealer = std::mem::replace(&mut form.dealer, tile.seat);
            form.set_by_side(step, up);
            form.dealer = dealer;
        }
        _ if form.unsplit(rules, step, tile).is_some() => {}
        (_, Step::Bids) => {
            let mut path = vec![form.bid(rules, tile)];
            while let Some(bid) =
                form.next_bid(setting, tile, up).filter(|_| path.len() <= which % 7)
            {
                form.set_bid(rules, tile, bid);
                path.push(bid);
            }
            path.into_iter().rev().skip(1).for_each(|bid| form.set_bid(rules, tile, bid));
        }
        (_, Step::Tricks) => {
            let count = form.tricks(rules, tile);
            form.set_tricks(rules, tile, which as u8 % 9);
            form.set_tricks(rules, tile, count);
        }
    }
}

fn any_taps(most: usize) -> impl Strategy<Value = Vec<(u8, usize, bool)>> {
    prop::collection::vec((0..16u8, 0..72usize, any::<bool>()), 0..most)
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

    #[test]
    fn view_switches_and_undone_changes_leave_the_record_as_it_was(
        preset in prop::sample::select(Preset::ALL),
        taps in any_taps(80),
        looks in any_taps(30),
        tried in prop::collection::vec(prop::sample::select(Preset::ALL), 0..4),
    ) {
        let mut pad = Pad::new(1, preset.rules());
        taps.into_iter().for_each(|each| tap(&mut pad, each));
        // A number that nobody touched is written as it is shown, so each view is compared.
        let scored = |pad: &Pad| [false, true].map(|by_side| {
            let mut pad = pad.clone();
            pad.form.set_by_side(Step::Bids, by_side);
            pad.form.set_by_side(Step::Tricks, by_side);
            pad.write_hand();
            pad.export()
        });
        let before = scored(&pad);
        for index in 0..pad.hands().len() {
            for run in looks.chunks(10) {
                correct(&mut pad, index, |form, setting| {
                    run.iter().for_each(|&each| try_and_undo(form, setting, each));
                });
            }
        }
        let setting = pad.reckon().next_setting();
        looks.iter().for_each(|&each| try_and_undo(&mut pad.form, &setting, each));
        prop_assert_eq!(&scored(&pad), &before);

        pad.form.accept_bids(&preset.rules());
        let before = scored(&pad);
        let seating = |preset: &Preset| (preset.rules().players(), preset.rules().side_count());
        for other in tried.into_iter().filter(|it| seating(it) == seating(&preset)).chain([preset]) {
            pad.set_rules(other.rules()).unwrap();
            pad = Pad::open(&pad.saved()).unwrap();
        }
        prop_assert_eq!(scored(&pad), before);
    }

    #[test]
    fn whatever_is_tapped_is_kept_and_replays(
        preset in prop::sample::select(Preset::ALL),
        taps in any_taps(120),
    ) {
        let mut pad = Pad::new(1, preset.rules());
        for each in taps {
            tap(&mut pad, each);
        }
        let reckoning = pad.reckon();
        prop_assert_eq!(&Pad::open(&pad.saved()).unwrap(), &pad);
        let replayed = Record::read(pad.export().write().as_bytes()).unwrap().replay().unwrap();
        prop_assert_eq!(replayed.sheet(), reckoning.game.sheet());
        prop_assert_eq!(replayed.outcome(), reckoning.game.outcome());
        prop_assert_eq!(through_a_file(&pad).export(), pad.export());
        for (hand, row) in pad.hands().iter().zip(&reckoning.rows) {
            if row.score.is_ok() {
                prop_assert_eq!(&Form::read(&row.setting.rules, hand).write(&row.setting, Step::Tricks), hand);
            }
        }
        prop_assert_eq!(pad.to_csv(&str::to_owned).lines().count(), pad.hands().len() + 1);
        prop_assert_eq!(race_chart(&reckoning).matches("<polyline").count(), pad.rules().side_count());
    }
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
fn a_stored_blind_contract_is_still_blind() {
    let mut saved = Pad::new(1, Preset::KitchenTable.rules()).saved();
    saved.form = serde_json::json!({"dealer": 3, "step": "bids", "adjustments": [], "tricks": null,
        "bids": [{"Blind": 7}, {"Tricks": 3}, {"Blind": 7}, {"Tricks": 2}, {"Tricks": 3}, {"Tricks": 3}],
        "bids_by_side": false, "tricks_by_side": true, "apart": [false, false, false, false, false, false]});
    let pad = Pad::open(&saved).unwrap();
    assert_eq!(
        [0, 1].map(|seat| pad.form.bid(&pad.rules(), pair(seat))),
        [Bid::Blind(7), Bid::Tricks(5)]
    );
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
