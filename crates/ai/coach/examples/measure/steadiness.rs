//! The hint at each choice of matches between Hard bots, under two seeds.

use rayon::prelude::*;
use spades_bots::{Level, Reason, Tactic};
use spades_coach::{Advice, Coach, Grade, Turn, Wording};
use spades_rules::{Action, DealKey, Game, Rng, Rules};

use crate::{act, choices, play_out, share};

pub(crate) fn measure(hands: u32, show: bool) {
    let (mut game, mut turns) = (Game::new(Rules::default()), Vec::new());
    for number in 0..hands {
        if game.outcome().is_some() {
            game = Game::new(Rules::default());
        }
        game.deal_by(&DealKey::new(format!("steadiness/{number}"))).expect("a deal is due");
        let rng = &mut Rng::new(number.into());
        play_out(&mut game, Level::Hard, rng, |view, rng| act(Level::Hard, view, rng));
        turns.extend(choices(&game));
    }
    let coach = Coach::default();
    let hints = |turn: &Turn| [0, 1].map(|seed| coach.hint(&turn.view, seed).expect("a choice"));
    let all: Vec<[Advice; 2]> = turns.par_iter().map(hints).collect();
    if show {
        turns.iter().zip(&all).for_each(|(turn, [advice, _])| print(turn, advice));
    }

    let (cards, bids): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| matches!(it[0].best, Action::Play(_)));
    for (name, some) in [("card", cards), ("bid", bids)] {
        let changed = some.iter().filter(|[one, other]| one.best != other.best).count();
        println!("A second seed changes the best {name}: {}", share(changed, some.len()));
    }
    let (mut mistakes, mut again, mut accepted, mut wrongly) = (0, 0, 0, 0);
    for [one, other] in &all {
        for choice in &one.choices {
            let second = other.grade(other.choice(choice.action).expect("the same choices"));
            let (is_mistake, is_accepted) =
                (one.grade(choice) >= Grade::Mistake, one.accepts(choice));
            mistakes += usize::from(is_mistake);
            again += usize::from(is_mistake && second >= Grade::Inaccuracy);
            accepted += usize::from(is_accepted);
            wrongly += usize::from(is_accepted && second >= Grade::Mistake);
        }
    }
    println!("Mistakes that it grades an inaccuracy or worse: {}", share(again, mistakes));
    println!("Accepted choices that it grades a mistake: {}", share(wrongly, accepted));
    let reasons = Vec::from_iter(all.iter().filter_map(|[advice, _]| advice.reason.explanation()));
    let mut real = reasons.clone();
    real.retain(|it| !matches!(it.reason, Reason::Play(Tactic::Equals, _)));
    for (name, some) in [("all", reasons), ("those where the cards are not all equals", real)] {
        let planned = some.iter().filter(|it| it.has_plan()).count();
        println!("Reasons with a plan, of {name}: {}", share(planned, some.len()));
    }
}

fn print(turn: &Turn, advice: &Advice) {
    let wording = Wording::new(turn.view.rules, Vec::new());
    let name = |card| wording.action(Action::Play(card));
    let hand = turn.view.hand.unwrap_or_default().into_iter().rev().map(name).collect::<String>();
    let trick = turn.view.tricks.trick().iter().map(|&card| name(card)).collect::<String>();
    println!(
        "{hand} [{trick}] {}: {}",
        wording.action(advice.best),
        wording.reason(&advice.reason)
    );
}
