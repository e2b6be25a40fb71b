//! The daily deal's headline for careless play, which bids 3 and plays the leftmost card, beside
//! Normal's.

use rayon::prelude::*;
use spades_bots::Level;
use spades_coach::{Accuracy, daily_deal};
use spades_rules::{Action, Bid, Rng, Suit, View};

use crate::{act, play_out, review, share};

pub(crate) fn measure(dates: u32) {
    let both = |number: u32| {
        let date = format!("2027-{:02}-{:02}", number / 28 + 1, number % 28 + 1);
        [
            play(&date, |view, _| careless(view)),
            play(&date, |view, rng| act(Level::Normal, view, rng)),
        ]
    };
    let days: Vec<_> = (0..dates).into_par_iter().map(both).collect();
    let better = |of: fn(&(u8, i32)) -> i32| days.iter().filter(|[a, b]| of(a) > of(b)).count();
    let mean =
        |who: usize| days.iter().map(|day| f32::from(day[who].0)).sum::<f32>() / dates as f32;
    println!("Mean accuracy: careless {:.1}, Normal {:.1}", mean(0), mean(1));
    println!("Careless has the better accuracy: {}", share(better(|day| day.0.into()), days.len()));
    println!("Careless has the better score: {}", share(better(|day| day.1), days.len()));
}

fn careless(view: &View) -> Action {
    let place = |action: &Action| match *action {
        Action::Play(card) => {
            let suits = [Suit::Diamonds, Suit::Clubs, Suit::Hearts, Suit::Spades];
            (suits.iter().position(|&suit| suit == card.suit()), card.strength())
        }
        _ => (None, u8::from(*action == Action::Bid(Bid::Tricks(3)))),
    };
    view.legal.iter().copied().max_by_key(place).expect("it is this seat's turn")
}

/// The accuracy and the score.
fn play(date: &str, choose: impl Fn(&View, &mut Rng) -> Action) -> (u8, i32) {
    let record = daily_deal(date);
    let key = record.fairness.as_ref().and_then(|it| it.key.as_ref()).expect("it has a key");
    let (mut game, mut verdicts) = (record.replay().expect("it has no hands"), Vec::new());
    for hand in 0..4 {
        game.deal_by(key).expect("a deal is due");
        play_out(&mut game, Level::Hard, &mut Rng::new(hand), &choose);
        verdicts.extend(review(&game));
    }
    (Accuracy::of(&verdicts).rounded(), game.standing().scores[0])
}
