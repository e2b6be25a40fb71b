//! A hint: the best choice, and how the others compare.

use serde::{Deserialize, Serialize};
use spades_bots::{Analysis, Bot, Budget, Estimate, Level};
use spades_rules::{Action, View};

use crate::{Reason, Yardstick};

/// A choice is called worse than the best when it is this many standard errors behind,
const CLEAR: f32 = 2.0;
/// and by this share of a mistake.
const NOTICEABLE: f32 = 0.12;
/// The search leans on its policy. A hint overrules it from this many standard errors.
const OVERRULE: f32 = 2.5;
/// About twice what Expert spends on a decision. It keeps a hand's review to a few seconds.
const LOOK: Budget = Budget::new(320_000);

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
    /// The best first. Empty where the choice is forced, or is made by rule of thumb.
    pub choices: Vec<Choice>,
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
}

/// How a choice stands beside the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Comparison {
    Best,
    /// It came out the same on every deal tried.
    Equal,
    /// The difference is slight, or within the sampling noise.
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
        Coach { expert, budget: LOOK }
    }

    /// The work of one look at a position. A doubtful choice gets several.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Coach {
        Coach { budget, ..self }
    }

    /// `None` unless it is the viewing seat's turn.
    pub fn hint(&self, view: &View, seed: u64) -> Option<Advice> {
        let usual = self.rule_of_thumb(view)?;
        let measured = self.analyse(view, seed).filter(|all| find(all, usual.best).is_some());
        Some(measured.map_or(usual, |analysis| {
            Advice::measured(view, &overruled(&analysis, OVERRULE).unwrap_or(analysis))
        }))
    }

    pub(crate) fn analyse(&self, view: &View, seed: u64) -> Option<Analysis> {
        let bot = self.expert.clone().with_budget(self.budget);
        (view.legal.len() > 1).then(|| bot.analyse(view, seed)).flatten()
    }

    pub(crate) fn rule_of_thumb(&self, view: &View) -> Option<Advice> {
        let decision = Bot::new(Level::Normal).decide(view, 0)?;
        let reason = match view.legal[..] {
            [only] => Reason::forced(only),
            _ => Reason::Said(decision.reason.to_string()),
        };
        let yardstick = Yardstick::at(&view.rules, &view.standing);
        Some(Advice { best: decision.action, reason, yardstick, choices: Vec::new() })
    }
}

impl Advice {
    pub(crate) fn measured(view: &View, analysis: &Analysis) -> Advice {
        let yardstick = Yardstick::at(&view.rules, &view.standing);
        let best = &analysis.estimates[0];
        let choice = |estimate: &Estimate| Choice {
            action: estimate.action,
            comparison: compare(yardstick, best, estimate),
            loss: (best.points - estimate.points).max(0.0),
            chance: estimate.chance,
        };
        let mut choices: Vec<Choice> = analysis.estimates.iter().map(choice).collect();
        sort(&mut choices, yardstick);
        let rival = choices.iter().find(|choice| choice.comparison == Comparison::Worse);
        let rival = rival.and_then(|rival| find(analysis, rival.action));
        let reason =
            Reason::new(view, best, rival, &choices, yardstick).beside_higher_bid(analysis);
        Advice { best: best.action, reason, yardstick, choices }
    }
}

/// The analysis with its measured leader first, if that leads the search's own choice by more than
/// `errors` standard errors.
fn overruled(analysis: &Analysis, errors: f32) -> Option<Analysis> {
    let [chosen, leader, ..] = &analysis.estimates[..] else { return None };
    let leader =
        analysis.estimates.iter().fold(leader, |a, b| if b.chance > a.chance { b } else { a });
    (leader.chance - chosen.chance > errors * leader.chance_error).then(|| led_by(analysis, leader))
}

/// The analysis with another of its choices first.
pub(crate) fn led_by(analysis: &Analysis, leader: &Estimate) -> Analysis {
    let mut turned = analysis.clone();
    turned.estimates.sort_by_key(|estimate| estimate.action != leader.action);
    for estimate in &mut turned.estimates {
        // The errors were measured against the old choice, so those against the new are inferred.
        let differs =
            f32::from((estimate.points, estimate.chance) != (leader.points, leader.chance));
        estimate.points_error = differs * estimate.points_error.max(leader.points_error);
        estimate.chance_error = differs * estimate.chance_error.max(leader.chance_error);
    }
    turned
}

pub(crate) fn sort(choices: &mut [Choice], yardstick: Yardstick) {
    let cost = |choice: &Choice| yardstick.pick(choice.loss, -choice.chance);
    choices.sort_by(|a, b| {
        (a.comparison as u8).cmp(&(b.comparison as u8)).then(cost(a).total_cmp(&cost(b)))
    });
}

fn compare(yardstick: Yardstick, best: &Estimate, other: &Estimate) -> Comparison {
    let gap = yardstick.value(best) - yardstick.value(other);
    if other.action == best.action {
        Comparison::Best
    } else if (other.points, other.chance, other.points_error) == (best.points, best.chance, 0.0) {
        Comparison::Equal
    } else if is_worse(yardstick, gap, yardstick.error(other)) {
        Comparison::Worse
    } else {
        Comparison::Close
    }
}

pub(crate) fn is_worse(yardstick: Yardstick, gap: f32, error: f32) -> bool {
    gap > (CLEAR * error).max(NOTICEABLE * yardstick.threshold())
}

pub(crate) fn find(analysis: &Analysis, action: Action) -> Option<&Estimate> {
    analysis.estimates.iter().find(|estimate| estimate.action == action)
}
