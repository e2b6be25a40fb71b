//! A reason is true.

use spades_bots::{Aim, Bot, Budget, Finding, Level, Reason as Why};
use spades_coach::{Account, Answer, Coach, Comparison, Question, Wording, turns};
use spades_rules::{Game, Record, Rules, Seat};
use spades_table::Notes;

use crate::support::{one_hand, position, quick_coach, view};

#[test]
fn a_quoted_chance_is_found_again_on_fresh_deals() {
    let checker = Bot::new(Level::Expert).with_budget(Budget::EXPERT);
    let (mut quoted, mut confirmed) = (0, 0);
    for turn in (0..2).flat_map(|seed| turns(&one_hand(Rules::default(), seed), 0)) {
        let advice = Coach::default().hint(&turn.view, 1).unwrap();
        let explanation = advice.reason.explanation().unwrap();
        let mut claims = match explanation.reason {
            Why::Found(Finding::Nil(made)) => vec![(Aim::Nil, advice.best, made)],
            Why::Found(Finding::Bid(_, made)) => vec![(Aim::Contract, advice.best, made)],
            _ => Vec::new(),
        };
        if let Some(gain) = explanation.gain
            && let Finding::Aim(aim, its, other) = gain.finding
        {
            assert!(its > other);
            claims.extend([(aim, advice.best, its), (aim, gain.rival, other)]);
        }
        for (aim, action, percent) in claims {
            let again = checker.analyse(&turn.view, 2).unwrap();
            let estimate = again.estimates.iter().find(|each| each.action == action).unwrap();
            quoted += 1;
            confirmed += u32::from(
                (estimate.chance_of(aim).unwrap() * 100.0 - f32::from(percent)).abs() <= 15.0,
            );
        }
    }
    assert!(quoted >= 15 && confirmed * 10 >= quoted * 9, "{confirmed} of {quoted}");
}

#[test]
fn a_bid_is_counted_card_by_card() {
    let view = view(r#"{"dealer": 3, "hand": "AS KS 7S 4S AH 8H 3H KD 9D 5D 9C 6C 2C"}"#);
    let words =
        Wording::new(view.rules, Vec::new()).reason(&quick_coach().hint(&view, 0).unwrap().reason);
    assert!(
        words.starts_with("The count is 4½: A♠, K♠ and the fourth spade; A♥; half for K♦."),
        "{words}"
    );
}

#[test]
fn a_hint_names_the_player() {
    let view = position("cover partner's nil").view(Seat::new(0));
    let advice = Coach::default().hint(&view, 0).unwrap();
    let wording =
        Wording::new(view.rules, ["You", "Riley", "Patrick", "Jordan"].map(String::from).into());
    let words = wording.with_books(true).reason(&advice.reason);
    let start =
        "Covering Patrick's Nil. The Nil is winning this book, so overtake it. It saves the Nil ";
    assert!(words.starts_with(start), "{words}");
}

#[test]
fn equal_cards_are_said_to_be_equal() {
    let text = r#"{"hands": [{"dealer": 2, "bids": [7, 1, 1, 2], "plays": "8H", "deal": [
        "AS KS 3S 2S AH KH QH JH AC KC 2C AD KD", "6S 5S 4S 4H 3H 2H 5C 4C 3C 5D 4D 3D 2D",
        "9S 8S 7S 7H 6H 5H 8C 7C 6C 9D 8D 7D 6D", "QS JS TS TH 9H 8H QC JC TC 9C QD JD TD"]}]}"#;
    let view = Record::read(text.as_bytes()).unwrap().replay().unwrap().view(Seat::new(0));
    let advice = quick_coach().hint(&view, 0).unwrap();
    let words = Wording::new(view.rules, Vec::new()).reason(&advice.reason);
    assert!(words.ends_with("The playable cards are equals, so any will do."), "{words}");
    for &action in &view.legal {
        let verdict = quick_coach().judge(&view, action, 0).unwrap();
        assert!(verdict.loss == 0.0 && verdict.comparison() != Some(Comparison::Worse));
    }
}

#[test]
fn a_bot_gives_its_own_reason_for_every_action() {
    use spades_table::Level as Seated;
    let bot = |level| {
        Bot::new(if level == Seated::Expert { Level::Expert } else { Level::Hard })
            .with_budget(Budget::new(500))
    };
    let Answer::Par(text) =
        Question::Par(spades_coach::daily_deal("2026-12-25").write()).answer(&bot)
    else {
        panic!()
    };
    let record = Record::read(text.as_bytes()).unwrap();
    let mut forced = 0;
    for turn in turns(&record.replay().unwrap(), 0).iter().filter(|turn| turn.seat != Seat::new(0))
    {
        let Answer::Why(Account::Own(reason)) =
            Question::why(turn, Notes::of(&record).as_ref()).answer(&bot)
        else {
            panic!("{turn:?} was not made again");
        };
        let only =
            Wording::new(record.rules, Vec::new()).reason(&reason) == "It is the only legal card.";
        assert_eq!(only, turn.view.legal.len() == 1);
        forced += u32::from(only);
    }
    assert!(forced >= 3);
}

#[test]
fn only_a_bots_decision_is_asked_about_with_earlier_hands() {
    let record = spades_coach::daily_deal("2026-12-25");
    let mut game = Game::new(record.rules);
    (0..2).for_each(|seed| crate::support::play_hand(&mut game, seed));
    for turn in turns(&game, 1) {
        let then = game.rewound(1, turn.step).unwrap();
        assert_eq!(turn.view, then.view(turn.seat));
        let Question::Why { view, bot, .. } = Question::why(&turn, Notes::of(&record).as_ref())
        else {
            panic!("another question was asked");
        };
        assert_eq!(bot.is_some(), turn.seat != Seat::new(0));
        let shown = if bot.is_some() { then.view_with_earlier(turn.seat) } else { turn.view };
        assert_eq!(*view, shown);
    }
}
