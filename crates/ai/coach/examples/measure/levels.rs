//! Each level's choices under review: what they lose, how many are flagged, and whether a second
//! seed flags the same ones.

use spades_bots::{Bot, Level};
use spades_coach::{Coach, turns};
use spades_rules::{DealKey, Game, Rng, Rules, Seat};

use crate::share;

const REVIEWED: Seat = Seat::new(0);

pub(crate) fn measure(hands: u32) {
    let (coach, starts) = (Coach::default(), starts(hands));
    let (mut all_flagged, mut all_agreed) = (0, 0);
    for level in Level::ALL {
        let (mut choices, mut flagged, mut agreed, mut losses) = (0, 0, 0, Vec::new());
        for (seed, start) in (0..).zip(&starts) {
            let mut game = start.clone();
            play_out(&mut game, level, &mut Rng::new(seed));
            let mut lost = 0.0;
            for turn in turns(&game, game.hand_count() - 1)
                .iter()
                .filter(|turn| turn.seat == REVIEWED && turn.is_choice())
            {
                let judge = |run| {
                    coach
                        .judge(&turn.view, turn.action, turn.seed(2 * seed + run))
                        .expect("a choice")
                };
                let verdict = judge(0);
                choices += 1;
                lost += verdict.loss;
                flagged += u32::from(verdict.mistake);
                agreed += u32::from(verdict.mistake && judge(1).mistake);
            }
            losses.push(lost);
        }
        let mean = losses.iter().sum::<f32>() / hands as f32;
        let error =
            losses.iter().map(|lost| (lost - mean).powi(2)).sum::<f32>().sqrt() / hands as f32;
        let (flags, again) = (share(flagged, choices), share(agreed, flagged));
        println!(
            "{level}: loses {mean:.1} ± {:.1} a hand; flagged {flags}; flagged again {again}",
            1.96 * error
        );
        all_flagged += flagged;
        all_agreed += agreed;
    }
    println!("A second seed flags {}", share(all_agreed, all_flagged));
}

/// Fresh deals at the scores of real matches, the same for every level.
fn starts(count: u32) -> Vec<Game> {
    let (mut game, mut starts) = (Game::new(Rules::default()), Vec::new());
    for number in 0..count {
        if game.outcome().is_some() {
            game = Game::new(Rules::default());
        }
        game.deal_by(&DealKey::new(format!("reviewed/{number}"))).expect("a deal is due");
        starts.push(game.clone());
        play_out(&mut game, Level::Normal, &mut Rng::new(0));
    }
    starts
}

fn play_out(game: &mut Game, level: Level, rng: &mut Rng) {
    while let Some(seat) = game.turn() {
        let bot = Bot::new(if seat == REVIEWED { level } else { Level::Normal });
        let action = bot.act(&game.view(seat), rng.next_u64()).expect("it is this seat's turn");
        game.act(seat, action).expect("bots act legally");
    }
}
