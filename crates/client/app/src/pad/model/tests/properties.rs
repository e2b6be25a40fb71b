//! What holds after any run of taps.

use proptest::prelude::*;

use super::*;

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
        let seating = |preset: &Preset| preset.rules().seating();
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
