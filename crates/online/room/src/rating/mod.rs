//! Ratings, by Weng and Lin's Bayesian approximation. A side's strength is the sum of its players'.

mod stake;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use spades_rules::{BySeat, BySide, Rules, Seat};
use spades_table::Level;

pub(crate) use self::stake::{Contestant, Stake, rate};
use crate::{PlayerId, QuickGame};

/// With this luck in a match, a side 354 points stronger wins e times as often as it loses.
const CONFIG: WengLinConfig = WengLinConfig { beta: 250.0, uncertainty_tolerance: 1e-6 };
/// The library narrows a spread by well under what a match shows. Left so, steps stay large and
/// ratings drift apart from the truth.
const NARROWING: f64 = 2.0;
/// So that a rating can still follow a player who improves.
const LEAST_SPREAD: f64 = 60.0;
const PROVISIONAL_SPREAD: f64 = 145.0;

/// By game, Easy to Expert, as measured in the arena; see docs/online.md.
const BOTS: [[f64; 4]; 3] = [
    [1191.0, 1500.0, 1747.0, 1901.0],
    [1310.0, 1500.0, 1663.0, 1784.0],
    [1207.0, 1500.0, 1825.0, 1955.0],
];
const LEVELS: [Level; 4] = [Level::Easy, Level::Normal, Level::Hard, Level::Expert];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub mean: f64,
    /// One standard deviation.
    pub spread: f64,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating { mean: 1500.0, spread: 200.0 }
    }
}

/// A player's two ratings in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratings {
    /// From every rated match. It is the one shown, and paired by.
    pub all: Rating,
    /// From matches that began with no bot, for the leaderboard.
    pub people: Rating,
}

/// A rating as a player reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShownRating {
    pub points: i32,
    pub provisional: bool,
}

/// What one match does to a rating. It is a difference and not a new value, because a leaver's
/// match may end after their next one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    pub points: f64,
    /// What the spread is multiplied by.
    pub narrowing: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RatingChange {
    pub all: Step,
    /// `None` if the match does not count for the leaderboard.
    pub people: Option<Step>,
    /// Each opponent's share of that step's points.
    pub won_from: Vec<(PlayerId, f64)>,
}

impl Rating {
    /// No match moves it.
    pub fn of_bot(game: QuickGame, level: Level) -> Rating {
        Rating { mean: BOTS[game as usize][level as usize], spread: 0.0 }
    }

    #[must_use]
    pub fn after(self, step: Step) -> Rating {
        let spread = (self.spread * step.narrowing).max(LEAST_SPREAD);
        Rating { mean: self.mean + step.points, spread }
    }

    pub fn shown(self) -> ShownRating {
        let provisional = self.spread > PROVISIONAL_SPREAD;
        ShownRating { points: self.mean.round() as i32, provisional }
    }

    /// What the leaderboard ranks by: a strength that the player very likely has.
    pub fn score(self) -> i32 {
        (self.mean - 2.0 * self.spread).round() as i32
    }
}

/// `1500?` while it is provisional.
impl std::fmt::Display for ShownRating {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}", self.points, if self.provisional { "?" } else { "" })
    }
}

pub(crate) fn nearest_bot(game: QuickGame, mean: f64) -> Level {
    let distance = |&level: &Level| (Rating::of_bot(game, level).mean - mean).abs() as u32;
    LEVELS.into_iter().min_by_key(distance).unwrap_or(Level::Normal)
}

fn sides(rules: &Rules, ratings: &BySeat<Rating>) -> Vec<Vec<WengLinRating>> {
    let rating = |seat: Seat| WengLinRating::from((ratings[seat].mean, ratings[seat].spread));
    rules.sides().map(|side| rules.seats_of(side).map(rating).collect()).collect()
}

/// What a match does to a person's rating, if the sides finish in these places. Less is better.
fn step(rules: &Rules, ratings: &BySeat<Rating>, places: &BySide<usize>, seat: Seat) -> Step {
    let sides = sides(rules, ratings);
    let placed =
        rules.sides().map(|side| (&sides[side.index()][..], MultiTeamOutcome::new(places[side])));
    let side = rules.side_of(seat);
    let within = rules.seats_of(side).take_while(|&each| each != seat).count();
    let after = weng_lin_multi_team(&Vec::from_iter(placed), &CONFIG)[side.index()][within];
    let before = ratings[seat];
    // The library counts every pair of sides as a match of its own, though they share one deal.
    let weight = 2.0 / rules.side_count() as f64;
    let narrowing = (after.uncertainty / before.spread).powf(NARROWING * weight);
    Step { points: (after.rating - before.mean) * weight, narrowing }
}
