use spades_coach::{
    Accuracy, Coach, Grade, Split, Theme, Verdict, Wording, Yardstick, chance_after, chance_before,
    daily_deal, turns,
};
use spades_rules::{Action, Bid, Game, Preset, Record, Rules, Seat, Side, View};

use crate::support::{one_hand, play_hand, position, positions, quick_coach, view};

fn play(view: &View, card: &str) -> Action {
    Action::Play(view.rules.card(card.parse().unwrap()).unwrap())
}

#[test]
fn a_hint_and_every_verdict_on_the_position_agree() {
    let mut game = one_hand(Rules::default(), 3);
    play_hand(&mut game, 4);
    for turn in turns(&game, 1).iter().filter(|turn| turn.seat == Seat::new(0)) {
        let live = game.rewound(1, turn.step).unwrap().view_with_earlier(turn.seat);
        let verdict = quick_coach().judge(&turn.view, turn.action, 5).unwrap();
        assert_eq!(quick_coach().hint(&live, 5), Some(verdict.advice));
    }
}

#[test]
fn equal_cards_get_one_price_and_neither_is_accepted_where_one_is_a_mistake() {
    let view = view(
        r#"{"dealer": 2, "bids": ["nil", 3, 5, 3], "plays": "7H",
            "hand": "4S 2S JH TH 5H 2H 6D 4D 3D 8C 5C 3C 2C"}"#,
    );
    let advice = Coach::default().hint(&view, 0).unwrap();
    let [jack, ten] = ["JH", "TH"].map(|card| advice.choice(play(&view, card)).unwrap());
    assert_eq!((jack.loss, advice.best), (ten.loss, play(&view, "5H")));
    assert!(advice.grade(jack) >= Grade::Mistake && !advice.accepts(jack) && !advice.accepts(ten));
    assert_eq!(Theme::of(&view, &advice, ten.action), [Theme::PlayingNil]);
}

#[test]
fn a_bid_further_off_than_a_mistake_is_not_accepted() {
    let view = view(r#"{"dealer": 3, "hand": "AS KS QS 4S AH 8H 3H AD 9D 5D 9C 6C 2C"}"#);
    let advice = Coach::default().hint(&view, 0).unwrap();
    let is_accepted = |bid| advice.accepts(advice.choice(Action::Bid(Bid::Tricks(bid))).unwrap());
    assert_eq!([2, 3, 9].map(is_accepted), [false; 3]);
    assert!(is_accepted(5) || is_accepted(6));
    assert_eq!(Theme::of(&view, &advice, Action::Bid(Bid::Tricks(2))), [Theme::Underbidding]);
}

#[test]
fn a_high_card_thrown_away_gets_a_note_unless_it_sheds_a_nils_danger() {
    let note = |bids: &str, plays: &str, card: &str| {
        let hand = "AS JS TS 6S KH 8H 5H 3H 2H 9D 7D 4D 2D";
        let view = view(&format!(
            r#"{{"dealer": 0, "bids": {bids}, "plays": "{plays}", "hand": "{hand}"}}"#
        ));
        let verdict = quick_coach().judge(&view, play(&view, card), 0).unwrap();
        Wording::new(view.rules, Vec::new()).note(&verdict).filter(|it| it.contains("thrown away"))
    };
    let cut = note("[3, 3, 3, 3]", "AC 3C 5C", "AS").unwrap();
    assert!(cut.starts_with("A♠ is thrown away: 6♠ does the same job."), "{cut}");
    assert!(note("[3, 3, 3, 3]", "AH 4H 6H", "KH").is_some());
    assert_eq!(note("[3, 3, 3, 3]", "AC 3C 5C", "6S"), None);
    assert_eq!(note(r#"["nil", 3, 3, 3]"#, "AH 4H 6H", "KH"), None);
}

#[test]
fn the_last_hand_of_a_daily_deal_is_played_for_points() {
    let yardstick = |rules| {
        let mut game = Game::new(rules);
        (0..4).for_each(|seed| play_hand(&mut game, seed));
        quick_coach().hint(&turns(&game, 3)[0].view, 0).unwrap().yardstick
    };
    let mut four_hands = *Rules::default().options();
    (four_hands.hand_limit, four_hands.floor) = (Some(4), None);
    assert_eq!(yardstick(daily_deal("2026-12-25").rules), Yardstick::Points);
    assert_eq!(yardstick(Rules::new(four_hands).unwrap()), Yardstick::Match);
}

#[test]
fn the_best_choices_score_100_and_give_up_nothing_and_the_worst_do() {
    let game = one_hand(Rules::default(), 2);
    let own = turns(&game, 0).into_iter().filter(|it| it.seat == Seat::new(0) && it.is_choice());
    let hints = Vec::from_iter(own.map(|turn| quick_coach().hint(&turn.view, 0).unwrap()));
    let [best, worst] = [false, true].map(|is_worst| {
        let pick = |advice: &spades_coach::Advice| {
            let at = if is_worst { advice.choices.len() - 1 } else { 0 };
            Verdict::new(advice.clone(), advice.choices[at].action)
        };
        let verdicts = Vec::from_iter(hints.iter().map(pick));
        (
            Accuracy::of(&verdicts).rounded(),
            Split::of(game.rules(), &game.sheet()[0], Side::new(0), &verdicts),
        )
    });
    assert_eq!((best.0, best.1.choices), (100, 0));
    assert!(worst.0 < 40 && worst.1.choices < -100, "{worst:?}");
    assert_eq!((best.1.dealt, best.1.result()), (worst.1.dealt, worst.1.result()));
}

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
            let is_priced = |action: &Action| hint.choices.iter().any(|it| it.action == *action);
            assert!(!turn.is_choice() || turn.view.legal.iter().all(is_priced), "{preset:?}");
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

#[test]
fn a_contract_is_reviewed_as_the_choice_of_whoever_changed_it() {
    use spades_rules::{Bid, DealKey, Game, Word};
    let rules = serde_json::json!({"bidding": "team", "zero_bid": "plain"});
    let mut game = Game::new(spades_rules::Rules::from_json(&rules).unwrap());
    game.deal_by(&DealKey::new("talk")).unwrap();
    let order = Vec::from_iter(game.view(None).auction.order(game.rules()));
    order[..2].iter().for_each(|&seat| game.act(seat, Action::Bid(Bid::Tricks(3))).unwrap());
    for (place, settled) in [(2, 9), (3, 6)] {
        game.say(order[place], Word::Holds { sure: 3, possible: 0 }).unwrap();
        game.say(order[place], Word::Proposes(6)).unwrap();
        game.say(order[place - 2], Word::Settles(settled)).unwrap();
    }
    let turns = spades_coach::turns(&game, 0);
    assert_eq!(
        Vec::from_iter(turns.iter().map(|turn| turn.seat)),
        [0, 1, 0, 3].map(|place| order[place])
    );
    assert!(turns[2].is_choice() && turns[2].view.legal.contains(&turns[2].action));
    assert_eq!(turns[2].view.hand, game.view(order[0]).hand);

    let players = vec![spades_table::Player { name: "P".into(), bot: None }; 4];
    for turn in &turns {
        let excerpt = spades_coach::excerpt(&game, 0, turn.step, turn.seat, &players).unwrap();
        let asked = excerpt.replay().unwrap().view(spades_rules::Seat::new(0)).legal;
        assert_eq!(asked.contains(&turn.action), turn.can_be_set_again());
    }
}
