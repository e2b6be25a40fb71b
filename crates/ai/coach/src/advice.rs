//! The one judge: the best choice in a position, and the price of every other.

use serde::{Deserialize, Serialize};
use spades_bots::{Analysis, Bot, Budget, Estimate, Explanation, Finding, Gain, Level, Part};
use spades_rules::{Action, Bid, Card, Phase, Rng, View};

use crate::{Grade, Reason, Yardstick, daily};

/// Two and a half times what Expert may spend on a card. It keeps a hint within a second in a browser.
const WORK: Budget = Budget::new(750_000);
/// A choice is shown to be right if it is this many standard errors short of a mistake.
const SURE: f32 = 2.0;

#[derive(Clone, Debug)]
pub struct Coach {
    expert: Bot,
    budget: Budget,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    pub best: Action,
    pub reason: Reason,
    pub yardstick: Yardstick,
    /// The best first. Empty where the choice is forced.
    pub choices: Vec<Choice>,
    /// The side's score for the hand less the best other side's, on average, after the best choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    pub action: Action,
    pub comparison: Comparison,
    /// The points that it is expected to cost, against the best.
    pub loss: f32,
    /// The chance of winning the match after it, from 0 to 1.
    pub chance: f32,
    /// The standard error of its [`cost`](Advice::cost).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<f32>,
    /// What the best choice does better, for one that is worse.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<Gain>,
    /// For a high card that is thrown away, a lower one that does the same job.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cheaper: Option<Card>,
}

/// How a choice stands beside the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Comparison {
    Best,
    /// It came out the same on every deal tried.
    Equal,
    /// The difference is too slight to be an inaccuracy.
    Close,
    Worse,
}

impl Default for Coach {
    fn default() -> Coach {
        Coach::new(Bot::new(Level::Expert))
    }
}

impl Coach {
    pub fn new(expert: Bot) -> Coach {
        Coach { expert, budget: WORK }
    }

    /// The most work that a position gets. A clear one uses only a part of it.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Coach {
        Coach { budget, ..self }
    }

    /// Judges the position. Hints, reviews, practice and puzzles all come from this, so with one
    /// seed they agree. `None` unless it is the viewing seat's turn.
    pub fn hint(&self, view: &View, seed: u64) -> Option<Advice> {
        let mut view = daily::as_played(view).into_owned();
        // A page's view has no earlier hands, and must get the same answer.
        view.earlier.clear();
        let yardstick = Yardstick::at(&view);
        let work = match view.phase {
            // A two-player hand has as many draws as cards.
            Phase::Drawing => self.budget.work() / 3,
            // The search adds half again to a bid.
            Phase::Bidding => self.budget.work() / 3 * 2,
            _ => self.budget.work(),
        };
        let mut bot = self.expert.clone().with_budget(Budget::new(work));
        if yardstick == Yardstick::Points {
            bot = bot.without(Part::Match);
        }
        // Stirred with the position, so that the choices of a hand do not share their luck.
        let cards = view.unseen().bits() ^ (view.tricks.played().bits() << 1);
        let seed = Rng::new(seed).next_u64() ^ Rng::new(cards).next_u64();
        if let Some(analysis) = (view.legal.len() > 1).then(|| bot.analyse(&view, seed)).flatten() {
            return Some(Advice::measured(&view, &analysis, yardstick));
        }
        let decision = Bot::new(Level::Normal).decide(&view, 0)?;
        let reason = Reason::Given(Explanation::new(&view, decision));
        Some(Advice {
            best: decision.action,
            reason,
            yardstick,
            choices: Vec::new(),
            expected: None,
        })
    }
}

impl Advice {
    fn measured(view: &View, analysis: &Analysis, yardstick: Yardstick) -> Advice {
        let best = &analysis.estimates[0];
        let choice = |estimate: &Estimate| {
            let loss = yardstick.pick(estimate.loss, best.points - estimate.points).max(0.0);
            let chance = estimate.chance.min(best.chance);
            let is_level = (estimate.points, estimate.chance, estimate.points_error)
                == (best.points, best.chance, 0.0);
            let comparison = match Grade::of(yardstick.cost(loss, best.chance - chance)) {
                _ if estimate.action == best.action => Comparison::Best,
                _ if estimate.is_first || is_level && estimate.cheaper.is_none() => {
                    Comparison::Equal
                }
                Grade::Best | Grade::Fine => Comparison::Close,
                _ => Comparison::Worse,
            };
            Choice {
                action: estimate.action,
                comparison,
                loss,
                chance,
                error: Some(yardstick.cost(estimate.loss_error, estimate.chance_error)),
                shortfall: estimate.shortfall.filter(|_| comparison == Comparison::Worse),
                cheaper: estimate.cheaper,
            }
        };
        let mut choices: Vec<Choice> = analysis.estimates.iter().map(choice).collect();
        let key = |it: &Choice| (it.comparison as u8, yardstick.pick(it.loss, -it.chance));
        choices.sort_by(|a, b| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));

        let mut decision = analysis.decision;
        // Or the reason would hold something against a card that is graded fine.
        let is_worse = |rival| {
            choices.iter().any(|it| it.action == rival && it.comparison == Comparison::Worse)
        };
        let is_card = matches!(best.action, Action::Play(_));
        let is_apt =
            |it: &Gain| !is_card || matches!(it.finding, Finding::Signal(_)) || is_worse(it.rival);
        decision.gain = decision.gain.filter(is_apt);
        let reason = Reason::Given(Explanation::new(view, decision));
        Advice { best: best.action, reason, yardstick, choices, expected: Some(best.points) }
    }

    /// An announcement that was not tried is priced as the nearest that was.
    pub fn choice(&self, action: Action) -> Option<&Choice> {
        let halves = |action| match action {
            Action::Announce { sure, possible } => Some(2 * sure + possible),
            Action::Bid(Bid::Tricks(sure)) => Some(2 * sure),
            _ => None,
        };
        let distance = |choice: &Choice| match choice.action == action {
            true => Some(0),
            false => Some(1 + halves(choice.action)?.abs_diff(halves(action)?)),
        };
        let near = self.choices.iter().filter_map(|choice| Some((distance(choice)?, choice)));
        near.min_by_key(|&(distance, _)| distance).map(|(_, choice)| choice)
    }

    /// What a choice is graded by: its loss, or near the end of a match, its loss of chance on the
    /// same scale.
    pub fn cost(&self, choice: &Choice) -> f32 {
        self.yardstick.cost(choice.loss, self.chance_loss(choice))
    }

    pub(crate) fn chance_loss(&self, choice: &Choice) -> f32 {
        self.choices.first().map_or(0.0, |best| (best.chance - choice.chance).max(0.0))
    }

    pub fn grade(&self, choice: &Choice) -> Grade {
        match choice.comparison {
            Comparison::Best | Comparison::Equal => Grade::Best,
            _ => Grade::of(self.cost(choice)).max(Grade::Fine),
        }
    }

    /// Whether the choice is shown to be right: it is the best, or it is fine, wastes nothing, and
    /// could not be a mistake that the sampling has hidden.
    pub fn accepts(&self, choice: &Choice) -> bool {
        let at_worst = choice.error.map(|error| Grade::of(self.cost(choice) + SURE * error));
        match self.grade(choice) {
            Grade::Best => true,
            Grade::Fine => {
                choice.cheaper.is_none() && at_worst.is_some_and(|it| it < Grade::Mistake)
            }
            _ => false,
        }
    }
}
