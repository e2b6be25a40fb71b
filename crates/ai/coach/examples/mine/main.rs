//! Mines puzzles from matches between bots, and prints them. The same arguments give the same ones.
//!
//! ```text
//! cargo run --release -p spades-coach --example mine > puzzles && mv puzzles crates/ai/coach/puzzles.jsonl
//! ```

mod candidate;

use std::collections::BTreeMap;

use clap::Parser;
use rayon::prelude::*;
use spades_bots::{Bot, Budget, Level};
use spades_coach::{Puzzle, Theme};

/// Matches are mined this many at a time, after which the full themes are passed over.
const BATCH: u32 = 20;
const LONGEST_MATCH: u32 = 20;
/// One match in this many has jokers.
const JOKERS: u32 = 8;

#[derive(Parser)]
struct Args {
    #[arg(long, default_value_t = 240)]
    matches: u32,
    /// The most puzzles of each main theme
    #[arg(long, default_value_t = 110)]
    most: usize,
}

fn main() {
    let (args, mut counts) = (Args::parse(), BTreeMap::<Theme, usize>::new());
    for first in (0..args.matches).step_by(BATCH as usize) {
        let before = counts.clone();
        let is_wanted = |theme| before.get(&theme).is_none_or(|&count| count < args.most);
        let numbers = (first..args.matches.min(first + BATCH)).into_par_iter();
        let found: Vec<Puzzle> = numbers.flat_map_iter(|number| mine(number, &is_wanted)).collect();
        for puzzle in found {
            let count = counts.entry(puzzle.themes[0]).or_default();
            if *count < args.most {
                *count += 1;
                println!("{}", serde_json::to_string(&puzzle).expect("a puzzle is plain data"));
            }
        }
        eprintln!("{} matches: {counts:?}", first + BATCH);
    }
}

/// Plays one match, and takes at most one puzzle from each seat's hand.
fn mine(number: u32, is_wanted: &dyn Fn(Theme) -> bool) -> Vec<Puzzle> {
    let player = Bot::new(Level::Expert).with_budget(Budget::new(4000));
    let (mut scores, mut bags, mut found) = ([0; 2], [0; 2], Vec::new());
    let jokers = number.is_multiple_of(JOKERS);
    for deal in (0..LONGEST_MATCH).map(|hand| number * LONGEST_MATCH + hand) {
        let (mut game, mut used) = (Puzzle::deal(deal, jokers, scores, bags), Vec::new());
        while let Some(seat) = game.turn() {
            let action = player.act(&game.view(seat), 0).expect("it is this seat's turn");
            if !used.contains(&seat)
                && let Some(puzzle) = candidate::puzzle(deal, jokers, &game, action, is_wanted)
            {
                found.push(puzzle);
                used.push(seat);
            }
            game.act(seat, action).expect("bots act legally");
        }
        if game.outcome().is_some() {
            break;
        }
        scores.copy_from_slice(&game.standing().scores[..2]);
        bags.copy_from_slice(&game.standing().bags[..2]);
    }
    found
}
