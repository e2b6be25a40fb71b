//! Random hands a second on one core, deal included, beside the `spades` crate.
//! The contenders take turns of about a millisecond, so that a noisy machine slows them alike.

use std::hint::black_box;
use std::time::Instant;

use spades_rules::{Action, Bid, Deal, Game, Play, Rng, Rules, Seat, play_random_hands};

const ROUNDS: u64 = 1001;

type Contender = (&'static str, u64, fn(u64, u64));

fn main() {
    let contenders: [Contender; 3] = [
        ("engine", 1_200, |seed, hands| _ = black_box(play_random_hands(seed, hands))),
        ("engine, every action checked and logged", 400, checked),
        ("spades 2.0.0", 160, peer),
    ];
    let mut rates = [const { Vec::new() }; 3];
    for round in 0..ROUNDS {
        for ((_, hands, play), rates) in contenders.iter().zip(&mut rates) {
            let began = Instant::now();
            play(round, *hands);
            rates.push(*hands as f64 / began.elapsed().as_secs_f64());
        }
    }
    let medians = rates.map(|mut rates| {
        rates.sort_by(f64::total_cmp);
        rates[rates.len() / 2]
    });
    for ((name, ..), median) in contenders.iter().zip(medians) {
        println!("{name:42}{median:10.0} hands/s {:6.1} x", median / medians[2]);
    }
}

fn checked(seed: u64, hands: u64) {
    let rules = Rules::default();
    let mut rng = Rng::new(seed);
    for _ in 0..hands {
        let (mut game, deal) = (Game::new(rules), Deal::random(&rules, &mut rng));
        let mut play = Play::new(&rules, Seat::new(3), deal.hands());
        game.deal(Seat::new(3), deal).unwrap();
        for seat in rules.seats() {
            game.act(seat, Action::Look).unwrap();
            game.act(seat, Action::Bid(Bid::Tricks(3))).unwrap();
        }
        while let Some(seat) = game.turn() {
            let card = play.legal().pick(&mut rng);
            play.play(card);
            game.act(seat, Action::Play(card)).unwrap();
        }
        black_box(game.standing());
    }
}

fn peer(seed: u64, mut hands: u64) {
    use spades::{GameTransition, State};
    let mut rng = Rng::new(seed);
    while hands > 0 {
        let mut game = spades::Game::new(Default::default(), Default::default(), 500, None);
        game.play(GameTransition::Start).unwrap();
        while hands > 0 && *game.get_state() != State::Completed {
            for _ in 0..4 {
                game.play(GameTransition::Bet(3)).unwrap();
            }
            for _ in 0..52 {
                let legal = game.get_legal_cards().unwrap();
                let card = legal[rng.below(legal.len() as u32) as usize];
                game.play(GameTransition::Card(card)).unwrap();
            }
            hands -= 1;
        }
    }
}
