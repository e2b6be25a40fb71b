//! Each level's matches under review, beside three Normal bots and on the same deals.

use rayon::prelude::*;
use spades_bots::Level;
use spades_coach::{Accuracy, Grade, Strength, Verdict};
use spades_rules::{DealKey, Game, Rng, Rules};

use crate::{act, play_out, review, share};

/// The hands from which a player's level is told.
const RECENT: usize = 50;

pub(crate) fn measure(matches: u32, levels: &[Level]) {
    let mut accuracies = Vec::new();
    for &level in levels {
        let played: Vec<_> =
            (0..matches).into_par_iter().map(|number| play(level, number)).collect();
        report(level, &played.concat());
        let of_match = |hands: &Vec<Vec<Verdict>>| Accuracy::of(hands.iter().flatten()).percent();
        accuracies.push(Vec::from_iter(played.iter().map(of_match)));
    }
    for (levels, pair) in levels.windows(2).zip(accuracies.windows(2)) {
        let same = pair[0].iter().zip(&pair[1]).filter(|(low, high)| low < high).count();
        let any = pair[0].iter().map(|low| pair[1].iter().filter(|&high| low < high).count()).sum();
        let (same, any) = (share(same, pair[0].len()), share(any, pair[0].len() * pair[1].len()));
        println!(
            "{} is below {}: on the same deals {same}, in any two matches {any}",
            levels[0], levels[1]
        );
    }
}

fn play(level: Level, number: u32) -> Vec<Vec<Verdict>> {
    let (mut game, mut hands) = (Game::new(Rules::default()), Vec::new());
    let (key, rng) = (DealKey::new(format!("reviewed/{number}")), &mut Rng::new(number.into()));
    while game.outcome().is_none() {
        game.deal_by(&key).expect("a deal is due");
        play_out(&mut game, Level::Normal, rng, |view, rng| act(level, view, rng));
        hands.push(review(&game));
    }
    hands
}

fn report(level: Level, hands: &[Vec<Verdict>]) {
    let accuracies = Vec::from_iter(hands.iter().map(Accuracy::of));
    let Some(Strength { accuracy, interval: [low, high], .. }) = Strength::of(&accuracies) else {
        return;
    };
    let verdicts = || hands.iter().flatten();
    let lost = verdicts().map(Verdict::points_lost).sum::<f32>() / hands.len() as f32;
    println!(
        "{level}: {} hands, accuracy {accuracy:.1} ({low:.1} to {high:.1}), {lost:.1} points lost a hand",
        hands.len()
    );
    for grade in Grade::ALL {
        let graded = verdicts().filter(|verdict| verdict.grade() == Some(grade)).count();
        println!("  {}: {}", grade.name(), share(graded, verdicts().count()));
    }
    let placed = accuracies.chunks_exact(RECENT).filter_map(Strength::of);
    let placed = Vec::from_iter(placed.map(|strength| Strength::level_of(strength.accuracy)));
    println!("  Each {RECENT} hands play like {placed:?}");
}
