//! How well a run of choices was made, and how much of a result they account for.

use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};
use spades_net::Payoff;
use spades_rules::{Rules, ScoredHand, Side};
use spades_table::Level;

use crate::{Comparison, Verdict};

/// A choice that costs this many points scores a half.
const HALVING: f32 = 4.0;
/// Each level's accuracy, from `measure levels`.
const LEVELS: [(Level, f32); 4] =
    [(Level::Easy, 66.0), (Level::Normal, 76.2), (Level::Hard, 81.8), (Level::Expert, 89.2)];

/// The geometric mean of each choice's score, so that one blunder is not lost among easy choices.
/// A position in which no choice is worse than fine does not count. Accuracies add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// The sum of the scores' logarithms, negated.
    penalty: f32,
    choices: u32,
}

impl Accuracy {
    pub fn of<'a>(verdicts: impl IntoIterator<Item = &'a Verdict>) -> Accuracy {
        let matters = |verdict: &&Verdict| {
            verdict.advice.choices.iter().any(|choice| choice.comparison == Comparison::Worse)
        };
        let one = |verdict: &Verdict| Accuracy {
            penalty: libm::logf(1.0 + verdict.cost() / HALVING),
            choices: 1,
        };
        verdicts.into_iter().filter(matters).map(one).sum()
    }

    /// Whether no choice counted, as when the match was already decided.
    pub fn is_empty(self) -> bool {
        self.choices == 0
    }

    /// From 0 to 100, and 100 if it [is empty](Self::is_empty).
    pub fn percent(self) -> f32 {
        100.0 * libm::expf(-self.mean())
    }

    /// The whole number that a player is shown.
    pub fn rounded(self) -> u8 {
        (self.percent() + 0.5) as u8
    }

    fn mean(self) -> f32 {
        self.penalty.max(0.0) / self.choices.max(1) as f32
    }
}

impl Add for Accuracy {
    type Output = Accuracy;

    fn add(self, other: Accuracy) -> Accuracy {
        let choices = self.choices.saturating_add(other.choices);
        Accuracy { penalty: self.penalty + other.penalty, choices }
    }
}

impl Sum for Accuracy {
    fn sum<I: Iterator<Item = Accuracy>>(all: I) -> Accuracy {
        all.fold(Accuracy::default(), Add::add)
    }
}

/// The level whose accuracy is nearest to a player's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strength {
    pub accuracy: f32,
    /// The 95% interval of the accuracy.
    pub interval: [f32; 2],
}

impl Strength {
    /// Fewer than this say nothing of a player's level.
    pub const FEWEST_HANDS: usize = 5;

    /// From the accuracy of each hand. `None` if they are too few.
    pub fn of(hands: &[Accuracy]) -> Option<Strength> {
        let (all, count) = (hands.iter().copied().sum::<Accuracy>(), hands.len() as f32);
        // The choices of one hand go together, so the hand is the unit.
        let off = |hand: &Accuracy| hand.penalty - all.mean() * hand.choices as f32;
        let squares = hands.iter().map(|hand| off(hand) * off(hand)).sum::<f32>();
        let error = (squares * count / (count - 1.0)).sqrt() / all.choices.max(1) as f32;
        // Close to Student's t.
        let reach = (1.96 + 3.0 / (count - 1.0)) * error;
        let at = |mean: f32| 100.0 * libm::expf(-mean.max(0.0));
        let interval = [at(all.mean() + reach), at(all.mean() - reach)];
        (hands.len() >= Strength::FEWEST_HANDS)
            .then_some(Strength { accuracy: all.percent(), interval })
    }

    /// Each level, with its own accuracy.
    pub fn levels() -> [(Level, f32); 4] {
        LEVELS
    }

    /// The level nearest to an accuracy. `None` is as far below Easy as Normal is above it, or more.
    pub fn level_of(accuracy: f32) -> Option<Level> {
        let distance = |level: &(Level, f32)| (level.1 - accuracy).abs();
        let nearest = LEVELS.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (accuracy > 2.0 * LEVELS[0].1 - LEVELS[1].1).then_some(nearest.0)
    }
}

/// A result in points, as a side's score less the best other side's, in three parts that add up to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// What the seat could expect from its cards at its first choice.
    pub dealt: i32,
    /// What its choices gave up.
    pub choices: i32,
    /// How the other cards lay, and how the others played.
    pub rest: i32,
}

impl Split {
    /// `verdicts` are one seat's in the hand, in order.
    pub fn of<'a>(
        rules: &Rules,
        hand: &ScoredHand,
        side: Side,
        verdicts: impl IntoIterator<Item = &'a Verdict> + Clone,
    ) -> Split {
        let whole = |points: f32| libm::roundf(points) as i32;
        let result = whole(Payoff::new(rules, &hand.before).points(&hand.after)[side]);
        let first = verdicts.clone().into_iter().find_map(|verdict| verdict.advice.expected);
        let dealt = first.map_or(result, whole);
        let choices = -whole(verdicts.into_iter().map(Verdict::points_lost).sum());
        Split { dealt, choices, rest: result - dealt - choices }
    }

    pub fn result(self) -> i32 {
        self.dealt + self.choices + self.rest
    }
}

impl Sum for Split {
    fn sum<I: Iterator<Item = Split>>(all: I) -> Split {
        all.fold(Split::default(), |a, b| Split {
            dealt: a.dealt + b.dealt,
            choices: a.choices + b.choices,
            rest: a.rest + b.rest,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hand(percent: f32) -> Accuracy {
        Accuracy { penalty: -8.0 * (percent / 100.0).ln(), choices: 8 }
    }

    #[test]
    fn a_player_is_placed_at_the_nearest_level_more_surely_with_more_hands() {
        for (level, accuracy) in LEVELS {
            let hands = [hand(accuracy - 3.0), hand(accuracy + 3.0)].repeat(25);
            let [few, many] = [6, 50].map(|count| Strength::of(&hands[..count]).unwrap());
            assert_eq!(Strength::level_of(many.accuracy), Some(level));
            assert!(few.interval[0] < many.interval[0] && many.interval[0] < many.accuracy);
            assert!(many.accuracy < many.interval[1] && many.interval[1] < few.interval[1]);
        }
        assert_eq!(Strength::level_of(30.0), None);
        assert_eq!(Strength::of(&[hand(90.0); 4]), None);
    }
}
