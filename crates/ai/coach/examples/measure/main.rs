//! Measures the coach. `docs/coach.md` has the results.

mod chances;
mod daily;
mod levels;
mod planted;
mod steadiness;

use clap::Parser;
use spades_bots::{Bot, Level};
use spades_coach::{Coach, Turn, Verdict, as_played, turns};
use spades_rules::{Action, Game, Rng, Seat, View};

const REVIEWED: Seat = Seat::new(0);

#[derive(Parser)]
enum Measure {
    /// Each level's accuracy and grades, over whole matches
    Levels { matches: u32, levels: Vec<Level> },
    /// What a second seed changes, and how many reasons have a plan
    Steadiness {
        hands: u32,
        /// Print every hint
        #[arg(long)]
        show: bool,
    },
    /// Careless play beside Normal's, in daily deals
    Daily { dates: u32 },
    /// Wrong cards in two-card endings
    Planted { cards: u32 },
    /// Whether the chance of the match comes true
    Chances { matches: u32 },
}

fn main() {
    match Measure::parse() {
        Measure::Levels { matches, levels } => levels::measure(matches, &levels),
        Measure::Steadiness { hands, show } => steadiness::measure(hands, show),
        Measure::Daily { dates } => daily::measure(dates),
        Measure::Planted { cards } => planted::measure(cards),
        Measure::Chances { matches } => chances::measure(matches),
    }
}

fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole} ({:.1}%)", 100.0 * part as f64 / whole.max(1) as f64)
}

fn act(level: Level, view: &View, rng: &mut Rng) -> Action {
    Bot::new(level).act(&as_played(view), rng.next_u64()).expect("it is this seat's turn")
}

/// Finishes the hand, with `choose` in the reviewed seat and `others` in the rest.
fn play_out(
    game: &mut Game,
    others: Level,
    rng: &mut Rng,
    choose: impl Fn(&View, &mut Rng) -> Action,
) {
    while let Some(seat) = game.turn() {
        let view = game.view_with_earlier(seat);
        let action = if seat == REVIEWED { choose(&view, rng) } else { act(others, &view, rng) };
        game.act(seat, action).expect("the action is legal");
    }
}

/// The reviewed seat's choices in the last hand.
fn choices(game: &Game) -> impl Iterator<Item = Turn> + use<> {
    let turns = turns(game, game.hand_count() - 1).into_iter();
    turns.filter(|turn| turn.seat == REVIEWED && turn.is_choice())
}

fn review(game: &Game) -> Vec<Verdict> {
    let coach = Coach::default();
    choices(game).filter_map(|turn| coach.judge(&turn.view, turn.action, 0)).collect()
}
