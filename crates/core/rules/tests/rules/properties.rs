//! What holds for every match under every valid set of rules.

use proptest::prelude::*;
use serde_json::Value;
use spades_rules::{
    Action, Bid, Card, Cards, DealKey, Fairness, Game, MAX_HANDS, Phase, Record, Rng, Seat, View,
};

use crate::slow::Slow;
use crate::support::{choose, play_out};

fn views(game: &Game) -> Vec<View> {
    game.rules().seats().map(Some).chain([None]).map(|seat| game.view(seat)).collect()
}

fn any_action(rng: &mut Rng) -> Action {
    let card = Card::try_from(rng.below(64) as u8).unwrap();
    let number = choose(rng, &[0, 1, 3, 4, 6, 7, 13, 14, 19, 255]);
    let bids = [Bid::Tricks(number), Bid::Blind(number), Bid::Nil, Bid::BlindNil].map(Action::Bid);
    let announce = Action::Announce { sure: number, possible: number };
    let others =
        [Action::Keep, Action::Look, Action::Misdeal, Action::Pass(card), Action::Play(card)];
    choose(rng, &[&bids[..], &others, &[announce]].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_match_ends_and_every_turn_has_a_legal_action(seed: u64) {
        let game = play_out(seed, usize::MAX, |_, _| {});
        prop_assert!(game.outcome().is_some());
        prop_assert!(game.standing().hands <= MAX_HANDS);
    }

    #[test]
    fn a_record_replays_to_the_live_state_after_every_action(seed: u64) {
        play_out(seed, 3, |game, _| {
            let mut record = game.record();
            record.fairness = Some(Fairness::new(DealKey::new(seed.to_string()), 0));
            let read = Record::read(record.write().as_bytes()).unwrap();
            assert_eq!(read, record);
            let replayed = read.replay().unwrap();
            assert_eq!(views(&replayed), views(game));
            assert_eq!(replayed.sheet(), game.sheet());
            assert_eq!(replayed.record(), game.record());
        });
    }

    #[test]
    fn a_refused_action_changes_nothing_and_the_view_foretells_it(seed: u64) {
        play_out(seed, 3, |game, rng| {
            for seat in game.rules().seats() {
                let (action, mut tried) = (any_action(rng), game.clone());
                let result = tried.act(seat, action);
                assert_eq!(result, game.view(seat).check(action), "{action:?}");
                assert_eq!(result.is_err(), tried == *game);
            }
            assert!(game.clone().act(Seat::new(5), Action::Look).is_err() || game.rules().players() == 6);
        });
    }

    #[test]
    fn a_view_shows_no_card_that_another_seat_holds(seed: u64) {
        play_out(seed, 3, |game, _| {
            let held = game.open_hands();
            for view in views(game) {
                let others = game.rules().seats().filter(|&seat| Some(seat) != view.seat);
                let hidden = others.fold(Cards::EMPTY, |hidden, seat| hidden | held[seat]);
                assert_eq!(hidden - view.unseen(), Cards::EMPTY);
                let may_look = view.legal.contains(&Action::Look);
                assert_eq!(view.hand.is_none(), view.seat.is_none() || may_look);
            }
        });
    }

    #[test]
    fn the_slow_engine_agrees(seed: u64) {
        let mut choices = Vec::new();
        let game = play_out(seed, 12, |game, _| {
            let view = game.view(game.turn());
            if view.phase == Phase::Bidding && view.hand.is_some() {
                let open = view.legal.iter().filter(|action| matches!(action, Action::Bid(_)));
                let open: Vec<Value> = open.map(|action| action.to_json(&view.rules)).collect();
                assert_eq!(Slow::new(view.rules.to_json()).open_bids(&view.to_request()), open);
            }
            if view.phase == Phase::Playing {
                let face = |action: &Action| action.to_json(&view.rules).as_str().unwrap().to_owned();
                let mut legal: Vec<String> = view.legal.iter().map(face).collect();
                legal.sort();
                choices.push((view.turn.unwrap().index(), legal));
            }
        });
        let record: Value = serde_json::from_str(&game.record().write()).unwrap();
        let mut slow = Slow::new(record["rules"].clone());
        let mut pack: Vec<String> = game.rules().pack().into_iter().map(|card| game.rules().face(card).to_string()).collect();
        pack.sort();
        prop_assert_eq!(slow.pack(), pack);
        let mut slow_choices = Vec::new();
        for (hand, row) in record["hands"].as_array().unwrap().iter().zip(game.sheet()) {
            slow_choices.extend(slow.play(hand));
            for side in game.rules().sides() {
                prop_assert_eq!(slow.scores[side.index()], i64::from(row.after.scores[side]));
                prop_assert_eq!(slow.bags[side.index()], i64::from(row.after.bags[side]));
                let lines = row.lines(game.rules(), side);
                prop_assert_eq!(lines.iter().map(|line| line.points).sum::<i32>(), row.points(side));
            }
            prop_assert_eq!(slow.winner, row.outcome.map(|end| end.winner.map(|side| side.index())));
        }
        prop_assert_eq!(slow_choices, choices);
    }

    #[test]
    fn a_request_carries_all_that_the_seat_knows(seed: u64) {
        play_out(seed, 3, |game, _| {
            let Some(seat) = game.turn() else { return };
            let view = game.view_with_earlier(seat);
            assert_eq!(View::from_request(view.to_request().to_string().as_bytes()).unwrap(), view);
        });
    }

    #[test]
    fn rewinding_returns_to_an_earlier_state(seed: u64) {
        let mut earlier = Vec::new();
        let game = play_out(seed, 2, |game, _| earlier.push(game.clone()));
        for state in earlier.iter().step_by(7) {
            let hand = state.hand_count() - 1;
            let rewound = game.rewound(hand, state.actions(hand).len());
            // A deal that was thrown in is not kept.
            // Nor is talk that has not yet led to a contract.
            let same_deal = game.rewound(hand, 0).unwrap().misdeal_count() == state.misdeal_count();
            if same_deal && state.namer().is_none() {
                prop_assert_eq!(rewound.as_ref(), Some(state));
            }
        }
    }

    #[test]
    fn every_card_of_a_set_is_picked_about_equally(bits in 1u64.., sparse: u64) {
        let (cards, mut rng) = (Cards::from_bits(bits & sparse).or(Cards::from_bits(bits)), Rng::new(1));
        let mut picks = [0; 64];
        for _ in 0..400 * u32::from(cards.len()) {
            picks[cards.pick(&mut rng).index()] += 1;
        }
        let fair = cards.into_iter().filter(|card| (280..520).contains(&picks[card.index()]));
        prop_assert_eq!(fair.collect::<Cards>(), cards);
    }
}
