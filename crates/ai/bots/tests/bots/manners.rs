//! What a searching level never does without a reason.

use serde_json::json;
use spades_bots::{Aim, Bot, Budget, Finding, Level};
use spades_rules::{Action, Bid, Card, Cards};

use crate::situations::{NORTH, SOUTH, Table, Turn, view};

const SEARCHING: [Level; 2] = [Level::Hard, Level::Expert];

fn losers(turn: &Turn) -> Cards {
    turn.legal().into_iter().filter(|&card| turn.loses(card)).collect()
}

#[test]
fn a_live_nil_that_ducks_plays_its_highest_loser() {
    let follows = |turn: &Turn| turn.legal().lowest().map(Card::suit) == turn.tricks.led();
    let when = |turn: &Turn| turn.won(SOUTH) == 0 && follows(turn) && losers(turn).len() > 1;
    for (turn, view) in (Table { nil: Some(SOUTH), ..Table::default() }).positions(60, when) {
        for level in SEARCHING {
            let Some(Action::Play(card)) = Bot::new(level).act(&view, 0) else { panic!("no card") };
            assert!(
                turn.wins(card) || Some(card) == losers(&turn).highest(),
                "{}",
                view.to_request()
            );
        }
    }
}

#[test]
fn partners_winner_is_taken_only_for_a_gain_that_the_reason_names() {
    let when = |turn: &Turn| {
        let top = |(seat, card)| seat == NORTH && turn.unseen().above(card).is_empty();
        let has_it = turn.last_under(NORTH) || turn.tricks.winning().is_some_and(top);
        has_it && turn.can_win() && turn.can_lose()
    };
    let mut taken = 0;
    for (turn, view) in Table::default().positions(120, when) {
        for level in SEARCHING {
            let decision = Bot::new(level).decide(&view, 0).unwrap();
            if matches!(decision.action, Action::Play(card) if turn.wins(card)) {
                let is_named =
                    decision.gain.is_some_and(|gain| !matches!(gain.finding, Finding::Signal(_)));
                assert!(is_named, "{level}: {}\n{}", decision.reason, view.to_request());
                taken += 1;
            }
        }
    }
    assert!(taken > 0, "no position tested the reason");
}

#[test]
fn a_side_that_is_far_behind_does_not_bluff() {
    let hands = [
        "JS 5S 3S JH 9H 4H TD 9D 8D QC 9C 7C 5C",
        "QS 7S 2S KH 8H 5H 3H JD 9D 4D TC 8C 6C",
        "AS 9S 4S TH 9H 8H QD 7D 5D 2D JC TC 4C",
    ];
    for (hand, scores) in hands.iter().flat_map(|hand| [(hand, [355, 462]), (hand, [300, 440])]) {
        let view =
            view(&json!({"hand": hand, "dealer": 1, "bids": [null, null, 3, 1], "scores": scores}));
        for (level, seed) in SEARCHING.into_iter().flat_map(|level| [(level, 0), (level, 1)]) {
            let action = Bot::new(level).act(&view, seed).unwrap();
            let analysis =
                Bot::new(level).with_budget(Budget::new(600_000)).analyse(&view, 9).unwrap();
            let estimate = analysis.estimates.iter().find(|each| each.action == action).unwrap();
            let aim = if action == Action::Bid(Bid::Nil) { Aim::Nil } else { Aim::Contract };
            assert!(estimate.chance_of(aim) > Some(0.1), "{level}: {estimate:?} with {hand}");
        }
    }
}
