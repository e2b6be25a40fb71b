//! A reason is true.

use std::collections::HashSet;
use std::mem::discriminant;

use spades_bots::{Aim, Bot, Budget, Level};
use spades_coach::{
    Account, Answer, Coach, Comparison, Evidence, Fact, Hope, Question, Reason, Wording, turns,
};
use spades_rules::{Action, Bid, Card, Game, Play, Preset, Record, Rules, Seat, Suit};
use spades_table::Notes;

use crate::support::{one_hand, position, quick_coach};

/// Everyone who can take the trick, in some line of play on the real cards.
fn takers(play: Play, card: Card) -> HashSet<Seat> {
    let mut next = play;
    match next.play(card) {
        Some(winner) => HashSet::from([winner]),
        None => next.legal().into_iter().flat_map(|card| takers(next, card)).collect(),
    }
}

/// Judged on the cards as they really lie, which the coach is not shown.
fn holds(fact: Fact, game: &Game, card: Card) -> bool {
    let (view, me, rules) = (game.view(None), game.turn().unwrap(), game.rules());
    let play = Play::resume(view.tricks, game.open_hands());
    let leader = |card| {
        let mut tricks = view.tricks;
        tricks.play(card).unwrap_or_else(|| tricks.winning().unwrap().0)
    };
    let winning = view.tricks.winning().map(|(seat, _)| seat);
    let nil =
        |seat| view.auction.bid(seat).is_some_and(Bid::is_nil) && view.tricks.won()[seat] == 0;
    let partner = |seat| rules.partner(me) == Some(seat);
    let could_lead = play.legal().into_iter().any(|other| leader(other) == me);
    let us = rules.side_of(me);
    let taken = view.auction.tricks_toward_contract(rules, view.tricks.won(), us);
    let contract = view.auction.contract(rules, us);
    match fact {
        Fact::CoversNil(seat) => {
            partner(seat) && nil(seat) && winning == Some(seat) && leader(card) == me
        }
        Fact::StaysUnderNil(seat) => !partner(seat) && nil(seat) && leader(card) == seat,
        Fact::KeepsNil => nil(me) && !takers(play, card).contains(&me),
        Fact::LeadsVoid(seat) => {
            partner(seat) && nil(seat) && play.hand(seat).in_suit(card.suit()).is_empty()
        }
        Fact::SureWinner(needed) => {
            takers(play, card) == HashSet::from([me])
                && (needed == 0 || contract == Some(taken + needed))
        }
        Fact::LeavesToPartner(seat) => partner(seat) && leader(card) == seat && could_lead,
        Fact::Ducks => {
            contract.is_some_and(|contract| taken >= contract) && leader(card) != me && could_lead
        }
        Fact::Trumps => {
            let led = view.tricks.led().unwrap();
            card.suit() == Suit::Spades
                && play.hand(me).in_suit(led).is_empty()
                && leader(card) == me
        }
        Fact::TopOfSuit => {
            rules.seats().all(|seat| seat == me || play.hand(seat).above(card).is_empty())
        }
        Fact::BestSoFar => leader(card) == me,
        Fact::HoldsBack => leader(card) != me && could_lead,
        Fact::LeadsLow | Fact::MakesVoid => {
            let suit = play.hand(me).in_suit(card.suit());
            let spades = play.hand(me).in_suit(Suit::Spades) - card;
            let is_last = suit.len() == 1 && !spades.is_empty();
            let shape = if fact == Fact::MakesVoid { is_last } else { suit.len() > 1 };
            winning.is_none() && suit.lowest() == Some(card) && shape
        }
        Fact::CannotWin => !could_lead,
        other => panic!("{other:?} has no test"),
    }
}

#[test]
fn every_fact_is_true_of_the_real_cards() {
    let mut seen = HashSet::new();
    for (preset, seed) in
        Preset::ALL.iter().flat_map(|preset| (0..12).map(move |seed| (preset, seed)))
    {
        let game = one_hand(preset.rules(), seed);
        for turn in turns(&game, 0) {
            let before = game.rewound(0, turn.step).unwrap();
            for action in &turn.view.legal {
                let Action::Play(card) = *action else { continue };
                let Some(fact) = Fact::of(&turn.view, card) else { continue };
                assert!(
                    holds(fact, &before, card),
                    "{fact:?} of {card:?} in {}",
                    before.record().write()
                );
                seen.insert(discriminant(&fact));
            }
        }
    }
    assert_eq!(seen.len(), 14);
}

#[test]
fn a_quoted_chance_is_found_again_on_fresh_deals() {
    let checker = Bot::new(Level::Expert).with_budget(Budget::EXPERT);
    let (mut quoted, mut confirmed) = (0, 0);
    for turn in (0..2).flat_map(|seed| turns(&one_hand(Rules::default(), seed), 0)) {
        let advice = Coach::default().hint(&turn.view, 1).unwrap();
        let claims = match advice.reason {
            Reason::Found(_, Evidence::Nil(chance)) => vec![(Aim::Nil, advice.best, chance)],
            Reason::Found(_, Evidence::Bid { made, higher, .. }) => {
                let Action::Bid(bid) = advice.best else { panic!("{advice:?}") };
                let next = Action::Bid(Bid::Tricks(bid.tricks() + 1));
                let higher = higher.map(|higher| (Aim::Contract, next, higher));
                [(Aim::Contract, advice.best, made)].into_iter().chain(higher).collect()
            }
            Reason::Found(_, Evidence::Likelier { hope, chances: [its, other], rival }) => {
                assert!(its > other);
                let aim = match hope {
                    Hope::Contract => Aim::Contract,
                    Hope::Nil => Aim::Nil,
                    Hope::PartnersNil => Aim::PartnersNil,
                    Hope::Set => Aim::Set,
                    _ => Aim::BreakNil,
                };
                vec![(aim, advice.best, its), (aim, rival, other)]
            }
            _ => continue,
        };
        let again = checker.analyse(&turn.view, 2).unwrap();
        for (aim, action, percent) in claims {
            let estimate = again.estimates.iter().find(|each| each.action == action).unwrap();
            quoted += 1;
            confirmed += u32::from(
                (estimate.chance_of(aim).unwrap() * 100.0 - f32::from(percent)).abs() <= 15.0,
            );
        }
    }
    assert!(quoted >= 15 && confirmed * 10 >= quoted * 8, "{confirmed} of {quoted}");
}

#[test]
fn a_hint_names_the_player() {
    let view = position("cover partner's nil").view(Seat::new(0));
    let advice = Coach::default().hint(&view, 0).unwrap();
    let wording =
        Wording::new(view.rules, ["You", "Riley", "Patrick", "Jordan"].map(String::from).into());
    let words = wording.with_books(true).reason(&advice.reason);
    assert!(
        words.starts_with("Patrick's Nil is winning this book: cover it. Saves partner's Nil "),
        "{words}"
    );
}

#[test]
fn equal_cards_are_said_to_be_equal() {
    let text = r#"{"hands": [{"dealer": 2, "bids": [7, 1, 1, 2], "plays": "8H", "deal": [
        "AS KS 3S 2S AH KH QH JH AC KC 2C AD KD", "6S 5S 4S 4H 3H 2H 5C 4C 3C 5D 4D 3D 2D",
        "9S 8S 7S 7H 6H 5H 8C 7C 6C 9D 8D 7D 6D", "QS JS TS TH 9H 8H QC JC TC 9C QD JD TD"]}]}"#;
    let view = Record::read(text.as_bytes()).unwrap().replay().unwrap().view(Seat::new(0));
    let advice = quick_coach().hint(&view, 0).unwrap();
    assert_eq!(advice.reason, Reason::AllEqual);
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
        let only = reason == Reason::Said("It is the only legal card.".into());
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
