use std::collections::BTreeSet;

use spades_coach::{Wording, causes, turns};
use spades_rules::{Game, LineKind, Preset, Record, Seat, Standing};

use crate::support::{play_hand, quick_coach};

fn said(game: &Game) -> Vec<String> {
    let turns = turns(game, 0);
    let own = Vec::from_iter(turns.iter().filter(|it| it.seat == Seat::new(0) && it.is_choice()));
    let verdicts =
        Vec::from_iter(own.iter().map(|it| quick_coach().judge(&it.view, it.action, 0).unwrap()));
    let judged = Vec::from_iter(own.into_iter().zip(&verdicts));
    let wording =
        Wording::new(*game.rules(), ["You", "Riley", "Sam", "Jordan"].map(String::from).into());
    causes(game, 0, &turns, &judged).iter().map(|cause| wording.cause(cause)).collect()
}

#[test]
fn every_set_failed_nil_and_bag_penalty_gets_one_sentence() {
    let mut kinds = BTreeSet::new();
    for (preset, seed) in [Preset::Standard, Preset::KitchenTable, Preset::Solo]
        .into_iter()
        .flat_map(|it| (0..15).map(move |seed| (it, seed)))
    {
        let (rules, mut start) = (preset.rules(), Standing::default());
        start.bags[0] = 9 * u16::from(rules.options().bag_limit.is_some());
        let mut game = Game::starting_at(rules, start);
        play_hand(&mut game, seed);
        let lines = rules.sides().flat_map(|side| game.sheet()[0].lines(&rules, side));
        let openings = lines.filter_map(|line| match line.kind {
            LineKind::Set => Some("Set for "),
            LineKind::NilFailed => Some("Failed Nil for "),
            LineKind::Penalty => Some("Bag penalty for "),
            _ => None,
        });
        let (openings, said) = (Vec::from_iter(openings), said(&game));
        assert_eq!(openings.len(), said.len(), "{said:?}");
        for (opening, words) in openings.into_iter().zip(said) {
            assert!(words.starts_with(opening) && words.matches('.').count() == 1, "{words}");
            kinds.insert(opening);
        }
    }
    assert_eq!(kinds.len(), 3);
}

#[test]
fn a_cut_ace_is_bad_luck_and_a_nil_that_cuts_high_is_not() {
    // Riley holds every spade, and Sam every diamond.
    let suit =
        |suit: char| Vec::from_iter("AKQJT98765432".chars().map(|rank| format!("{rank}{suit}")));
    let [hearts, spades, diamonds, clubs] = ['H', 'S', 'D', 'C'].map(suit);
    let trick =
        |at: usize, order: [&Vec<String>; 4]| order.map(|cards| cards[at].clone()).join(" ");
    let rest = (1..13).map(|at| trick(at, [&spades, &diamonds, &clubs, &hearts]));
    let plays =
        Vec::from_iter([trick(0, [&hearts, &spades, &diamonds, &clubs])].into_iter().chain(rest));
    let deal = [&hearts, &spades, &diamonds, &clubs].map(|cards| cards.join(" "));
    let record = serde_json::json!({"hands": [{"dealer": 3, "deal": deal, "bids": [1, "nil", "nil", 1], "plays": plays.join(" ")}]});
    let said = said(&Record::read(record.to_string().as_bytes()).unwrap().replay().unwrap());
    assert!(
        said.contains(&"Set for you and Sam: bad luck, as A♥ was cut by Riley at trick 1.".into()),
        "{said:?}"
    );
    assert!(
        said.contains(&"Failed Nil for Riley: A♠ won trick 1, with 2♠ still in hand.".into()),
        "{said:?}"
    );
}
