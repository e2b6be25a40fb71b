//! The first release's facts are still true, and still have words.

use std::collections::HashSet;
use std::mem::discriminant;

use spades_coach::{Evidence, Fact, Reason, Wording, turns};
use spades_rules::{Action, Bid, Card, Game, Play, Preset, Rules, Seat, Suit};

use crate::support::one_hand;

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
fn a_stored_reason_is_said_in_todays_words() {
    let reason = Reason::Found(Some(Fact::KeepsNil), Evidence::Nil(81));
    assert_eq!(
        Wording::new(Rules::default(), Vec::new()).with_books(true).reason(&reason),
        "Keeping the Nil. It cannot take this book. A Nil here is made about 8 times in 10."
    );
}
