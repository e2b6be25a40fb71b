//! What the search measured, for a coach to show.

use spades_net::Network;
use spades_rules::{Action, Phase, Seat, View};

use super::budget::Effort;
use super::candidate::Candidate;
use super::race::Race;
use super::run::{Purpose, Search};
use crate::cards::{cards_of, offered_runs};
use crate::finding::Aim;
use crate::normal;

/// Every bid or card open to a seat, each played out on the same imagined deals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The search's choice first, then the rest from best to worst.
    ///
    /// The choice also heeds the policy's own ratings, so another may have measured a little better.
    pub estimates: Vec<Estimate>,
    pub deals: usize,
    /// Whether the deals are all that are possible, so that there is no sampling error.
    pub exhaustive: bool,
}

/// The average end of the hand after one action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    pub action: Action,
    /// The side's score for the hand less the best other side's. A carried bag costs its share of
    /// the penalty.
    pub points: f32,
    /// The standard error of the difference in `points` from the first estimate.
    pub points_error: f32,
    /// The chance of winning the match, from 0 to 1.
    pub chance: f32,
    /// The standard error of the difference in `chance` from the first estimate.
    pub chance_error: f32,
    /// The seat's tricks over the whole hand.
    pub tricks: f32,
    pub side_tricks: f32,
    /// The side's tricks over its contract.
    pub bags: f32,
    aims: [Option<f32>; Aim::ALL.len()],
}

impl Estimate {
    /// The chance that the aim is met, over the deals in which it applied. `None` if it never did.
    pub fn chance_of(&self, aim: Aim) -> Option<f32> {
        self.aims[aim as usize]
    }
}

pub(crate) fn analyse(
    view: &View,
    me: Seat,
    network: Option<&Network>,
    effort: Effort,
    seed: u64,
) -> Option<Analysis> {
    let ruled = normal::by_rule(view, me).filter(|_| view.phase != Phase::Drawing)?;
    let search = Search::new(view, me, network, effort, ruled, Purpose::Measure);
    let race = (!search.race.candidates.is_empty()).then(|| search.run(seed))?;
    let mut order: Vec<&Candidate> = race.candidates.iter().collect();
    order.swap(0, race.best());
    let value = |candidate: &Candidate| race.mean(&candidate.ends, |end| end.value);
    order[1..].sort_by(|a, b| value(b).total_cmp(&value(a)));
    let mut estimates = Vec::new();
    for candidate in &order {
        let estimate = estimate(&race, candidate, order[0]);
        estimates.push(estimate.clone());
        if let Action::Play(card) = candidate.action {
            let run = offered_runs(view, cards_of(&view.legal)).find(|run| run.contains(card));
            let same = (run.unwrap_or_default() - card).into_iter().map(Action::Play);
            estimates.extend(same.map(|action| Estimate { action, ..estimate.clone() }));
        }
    }
    Some(Analysis { estimates, deals: race.weights.len(), exhaustive: race.exhaustive })
}

fn estimate(race: &Race, candidate: &Candidate, best: &Candidate) -> Estimate {
    let ends = &candidate.ends;
    Estimate {
        action: candidate.action,
        points: race.mean(ends, |end| end.points),
        points_error: race.gap(candidate, best, |end| end.points).error,
        chance: race.mean(ends, |end| end.chance),
        chance_error: race.gap(candidate, best, |end| end.chance).error,
        tricks: race.mean(ends, |end| end.tricks.into()),
        side_tricks: race.mean(ends, |end| end.side_tricks.into()),
        bags: race.mean(ends, |end| end.bags.into()),
        aims: Aim::ALL.map(|aim| race.chance_of(ends, aim)),
    }
}
