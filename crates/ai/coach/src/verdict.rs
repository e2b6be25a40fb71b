//! What a choice cost, on what its seat could know.

use serde::{Deserialize, Serialize};
use spades_rules::{Action, View};

use crate::{Advice, Choice, Coach, Comparison, Grade, Yardstick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    pub action: Action,
    /// The hint that the position gets.
    pub advice: Advice,
    /// Expected points, against the best. 0 for a choice that is not priced.
    pub loss: f32,
    /// The drop in the chance of winning the match, from 0 to 1.
    pub chance_loss: f32,
    /// Whether it is graded a mistake or a blunder.
    pub mistake: bool,
}

impl Verdict {
    /// Reads an action's price off the advice.
    pub fn new(advice: Advice, action: Action) -> Verdict {
        let choice = advice.choice(action);
        Verdict {
            action,
            loss: choice.map_or(0.0, |choice| choice.loss),
            chance_loss: choice.map_or(0.0, |choice| advice.chance_loss(choice)),
            mistake: choice.is_some_and(|choice| advice.grade(choice) >= Grade::Mistake),
            advice,
        }
    }

    /// `None` if it could not be priced.
    pub fn choice(&self) -> Option<&Choice> {
        self.advice.choice(self.action)
    }

    pub fn grade(&self) -> Option<Grade> {
        self.choice().map(|choice| self.advice.grade(choice))
    }

    /// How the choice stands beside the best. `None` if it could not be priced.
    pub fn comparison(&self) -> Option<Comparison> {
        self.choice().map(|choice| choice.comparison)
    }

    /// The chance of winning the match after the choice.
    pub fn chance(&self) -> Option<f32> {
        self.choice().map(|choice| choice.chance)
    }

    /// See [`Advice::cost`].
    pub fn cost(&self) -> f32 {
        self.advice.yardstick.cost(self.loss, self.chance_loss)
    }

    /// Its loss, unless the points were given up at no cost to the chance of the match.
    pub fn points_lost(&self) -> f32 {
        let is_free =
            self.advice.yardstick == Yardstick::Match && self.grade() <= Some(Grade::Fine);
        if is_free { 0.0 } else { self.loss }
    }

    /// Puts mistakes first, and then the greater loss.
    pub fn by_cost(&self, other: &Verdict) -> std::cmp::Ordering {
        other.mistake.cmp(&self.mistake).then(other.cost().total_cmp(&self.cost()))
    }
}

impl Coach {
    /// Prices `action`, which the viewing seat took. `None` unless it was that seat's turn.
    pub fn judge(&self, view: &View, action: Action, seed: u64) -> Option<Verdict> {
        Some(Verdict::new(self.hint(view, seed)?, action))
    }
}
