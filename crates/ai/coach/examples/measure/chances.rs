//! The chances of winning that a review draws, beside how often the match was won.

use spades_bots::{Bot, Budget, Level};
use spades_coach::{Coach, chance_before, turns};
use spades_rules::{DealKey, Game, Rng, Rules, Side};

#[derive(Clone, Copy, Default)]
struct Tenth {
    count: u32,
    said: f64,
    won: f64,
}

pub(crate) fn measure(matches: u32) {
    // Expert's network with no search, and a coach that samples less, so that there can be many.
    let player = Bot::new(Level::Expert).with_budget(Budget::NONE);
    let (coach, rng) = (Coach::default().with_budget(Budget::HARD), &mut Rng::new(0));
    let (mut between, mut within) = ([Tenth::default(); 10], [Tenth::default(); 10]);
    for number in 0..matches {
        let (mut game, key) =
            (Game::new(Rules::default()), DealKey::new(format!("chances/{number}")));
        while game.deal_by(&key).is_ok() {
            while let Some(seat) = game.turn() {
                let action =
                    player.act(&game.view(seat), rng.next_u64()).expect("it is this seat's turn");
                game.act(seat, action).expect("bots act legally");
            }
        }
        let (rules, winner) = (game.rules(), game.outcome().and_then(|outcome| outcome.winner));
        let side = Side::new(number as usize % 2);
        for hand in game.sheet() {
            note(&mut between, chance_before(rules, &hand.before, side), winner == Some(side));
        }
        // One choice a match, so that the samples are independent.
        let mut choices = turns(&game, rng.below(game.sheet().len() as u32) as usize);
        choices.retain(|turn| turn.is_choice());
        let turn = &choices[rng.below(choices.len() as u32) as usize];
        let chance = coach
            .judge(&turn.view, turn.action, rng.next_u64())
            .and_then(|verdict| verdict.chance());
        note(
            &mut within,
            chance.expect("Standard's choices are all priced"),
            winner == Some(rules.side_of(turn.seat)),
        );
    }
    report("Between hands", &between);
    report("At a choice", &within);
}

fn note(tenths: &mut [Tenth; 10], chance: f32, won: bool) {
    let tenth = &mut tenths[((chance * 10.0) as usize).min(9)];
    tenth.count += 1;
    tenth.said += f64::from(chance);
    tenth.won += f64::from(won);
}

fn report(title: &str, tenths: &[Tenth; 10]) {
    println!("{title}");
    for Tenth { count, said, won } in tenths {
        let [said, won] = [said, won].map(|sum| 100.0 * sum / f64::from(*count));
        println!(
            "  said {said:4.1}%  won {won:4.1}%  off by {:+4.1}  ({count} samples)",
            won - said
        );
    }
}
