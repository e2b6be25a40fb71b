//! What a choice is judged by: points, or near the end of a match, the chance of winning it.

use serde::{Deserialize, Serialize};
use spades_bots::Estimate;
use spades_net::Outlook;
use spades_rules::{Rules, ScoredHand, Side, Standing};

/// With about this many hands to go, the coming one may well be the last.
const LAST_HANDS: f32 = 2.0;
const NEAR_FLOOR: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Yardstick {
    Points,
    Match,
}

impl Yardstick {
    pub(crate) fn at(rules: &Rules, standing: &Standing) -> Yardstick {
        let options = rules.options();
        let on_the_brink = |side: Side| {
            options.floor.is_some_and(|floor| standing.scores[side] <= floor + NEAR_FLOOR)
                || options.sets_to_lose.is_some_and(|most| standing.sets[side] + 1 >= most)
        };
        if Outlook::new(rules).hands_left(standing) <= LAST_HANDS || rules.sides().any(on_the_brink)
        {
            Yardstick::Match
        } else {
            Yardstick::Points
        }
    }

    /// The least loss that is called a mistake. In points, a needless bag is just over it.
    pub(crate) fn threshold(self) -> f32 {
        match self {
            Yardstick::Points => 7.0,
            Yardstick::Match => 0.04,
        }
    }

    pub(crate) fn pick(self, points: f32, chance: f32) -> f32 {
        match self {
            Yardstick::Points => points,
            Yardstick::Match => chance,
        }
    }

    pub(crate) fn value(self, estimate: &Estimate) -> f32 {
        self.pick(estimate.points, estimate.chance)
    }

    /// Of the difference from the first estimate.
    pub(crate) fn error(self, estimate: &Estimate) -> f32 {
        self.pick(estimate.points_error, estimate.chance_error)
    }
}

/// The side's chance of winning the match, from the score before a hand is dealt.
pub fn chance_before(rules: &Rules, standing: &Standing, side: Side) -> f32 {
    Outlook::new(rules).chances(standing)[side]
}

/// The side's chance of winning the match, once this hand is scored.
pub fn chance_after(rules: &Rules, hand: &ScoredHand, side: Side) -> f32 {
    match hand.outcome.map(|outcome| outcome.winner) {
        None => chance_before(rules, &hand.after, side),
        Some(None) => 0.5,
        Some(Some(winner)) => f32::from(winner == side),
    }
}
