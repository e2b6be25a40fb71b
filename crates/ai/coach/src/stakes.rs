//! What a choice is judged by: points, or near the end of a match, the chance of winning it.

use serde::{Deserialize, Serialize};
use spades_net::Outlook;
use spades_rules::{Rules, ScoredHand, Side, Standing, View};

use crate::grade::MISTAKE;

/// With about this many hands to go, the coming one may well be the last.
const LAST_HANDS: f32 = 2.0;
const NEAR_FLOOR: i32 = 60;
/// From this far behind, a blind bid that loses points may yet be right.
const FAR_BEHIND: i32 = 100;
/// The least loss in the chance of the match that is a mistake.
const MISTAKEN_CHANCE: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Yardstick {
    Points,
    Match,
}

impl Yardstick {
    pub(crate) fn at(view: &View) -> Yardstick {
        let View { rules, standing, .. } = view;
        let options = rules.options();
        let is_behind = |seat| standing.behind(rules, rules.side_of(seat)) >= FAR_BEHIND;
        let on_the_brink = |side: Side| {
            options.floor.is_some_and(|floor| standing.scores[side] <= floor + NEAR_FLOOR)
                || options.sets_to_lose.is_some_and(|most| standing.sets[side] + 1 >= most)
        };
        if Outlook::new(rules).hands_left(standing) <= LAST_HANDS
            || rules.sides().any(on_the_brink)
            || view.hand.is_none() && view.seat.is_some_and(is_behind)
        {
            Yardstick::Match
        } else {
            Yardstick::Points
        }
    }

    pub(crate) fn pick(self, points: f32, chance: f32) -> f32 {
        match self {
            Yardstick::Points => points,
            Yardstick::Match => chance,
        }
    }

    /// A loss of points or of chance, on the one scale that grades use.
    pub(crate) fn cost(self, points: f32, chance: f32) -> f32 {
        self.pick(points, chance * MISTAKE / MISTAKEN_CHANCE)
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
