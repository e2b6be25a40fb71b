use spades_coach::{Coach, Wording, Yardstick, chance_after, chance_before, turns};
use spades_rules::{Preset, Record, Side};

use crate::support::{one_hand, position, positions, quick_coach};

#[test]
fn wrong_cards_are_mistakes_and_right_ones_are_not() {
    for (name, game, right) in positions() {
        let view = game.view(game.turn());
        for &action in &view.legal {
            let verdict = Coach::default().judge(&view, action, 0).unwrap();
            assert_eq!(verdict.mistake, !right.contains(&action), "{name}: {verdict:?}");
            assert!(right.contains(&verdict.advice.best), "{name}");
        }
    }
}

#[test]
fn near_the_end_a_choice_is_judged_by_the_match() {
    let game = position("miss the contract to bag the winners");
    let view = game.view(game.turn());
    let verdicts =
        view.legal.iter().map(|&action| Coach::default().judge(&view, action, 0).unwrap());
    let wrong = verdicts.into_iter().find(|verdict| verdict.mistake).unwrap();
    assert_eq!(wrong.advice.yardstick, Yardstick::Match);
    assert!(wrong.chance_loss > 0.03);
}

#[test]
fn every_choice_gets_a_hint_and_a_verdict_under_every_preset() {
    for preset in Preset::ALL {
        let (game, coach) = (one_hand(preset.rules(), 1), quick_coach());
        let wording = Wording::new(preset.rules(), Vec::new());
        for turn in turns(&game, 0).iter().filter(|turn| turn.seat.index() < 2) {
            let hint = coach.hint(&turn.view, 0).unwrap();
            assert_eq!(turn.view.check(hint.best), Ok(()), "{preset:?}");
            let verdict = coach.judge(&turn.view, turn.action, 0).unwrap();
            assert!(
                verdict.loss >= 0.0 && (verdict.advice.best != turn.action || verdict.loss == 0.0)
            );
            assert!(
                [hint.reason, verdict.advice.reason]
                    .iter()
                    .all(|reason| wording.reason(reason).ends_with(['.', '?']))
            );
        }
    }
}

#[test]
fn the_chance_follows_the_score_and_ends_in_certainty() {
    let text = r#"{"start": {"scores": [460, 300]}, "hands": [{"bids": [3, 3, 3, 3], "tricks": [4, 3, 3, 3]}]}"#;
    let game = Record::read(text.as_bytes()).unwrap().replay().unwrap();
    let (hand, us) = (&game.sheet()[0], Side::new(0));
    assert!((0.8..1.0).contains(&chance_before(game.rules(), &hand.before, us)));
    assert_eq!([us, Side::new(1)].map(|side| chance_after(game.rules(), hand, side)), [1.0, 0.0]);
}
