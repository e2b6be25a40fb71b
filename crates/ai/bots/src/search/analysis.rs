//! What the search measured, for a coach to show.

use spades_rules::{Action, View};

use super::belief::CHAINS;
use super::candidate::{Candidate, equals};
use super::race::{Purpose, Race};
use super::upshot::{Aim, Upshot};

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

impl Race {
    pub(super) fn analysis(&self, view: &View) -> Analysis {
        let mut order: Vec<&Candidate> = self.candidates.iter().collect();
        let value = |candidate: &Candidate| self.mean(&candidate.upshots, |upshot| upshot.value);
        order[1..].sort_by(|a, b| value(b).total_cmp(&value(a)));
        let mut estimates = Vec::new();
        for candidate in order {
            let estimate = self.estimate(candidate, candidate.upshots.len());
            estimates.push(estimate.clone());
            if let Action::Play(card) = candidate.action {
                let same = (equals(view, card) - card).into_iter().map(Action::Play);
                estimates.extend(same.map(|action| Estimate { action, ..estimate.clone() }));
            }
        }
        Analysis { estimates, deals: self.worlds.len(), exhaustive: self.exhaustive }
    }

    /// Over the first `deals` deals.
    pub(super) fn estimate(&self, candidate: &Candidate, deals: usize) -> Estimate {
        let upshots = &candidate.upshots[..deals];
        let error = |of: fn(&Upshot) -> f32| {
            let gaps = upshots
                .iter()
                .zip(&self.candidates[0].upshots)
                .map(|(its, best)| of(its) - of(best));
            if self.exhaustive { 0.0 } else { self.standard_error(&gaps.collect::<Vec<_>>()) }
        };
        let aims = Aim::ALL.map(|aim| {
            let applied = self.mean(upshots, |upshot| upshot.met[aim as usize].is_some().into());
            let met = self.mean(upshots, |upshot| (upshot.met[aim as usize] == Some(true)).into());
            (applied > 0.0).then(|| met / applied)
        });
        Estimate {
            action: candidate.action,
            points: self.mean(upshots, |upshot| upshot.points),
            points_error: error(|upshot| upshot.points),
            chance: self.mean(upshots, |upshot| upshot.chance),
            chance_error: error(|upshot| upshot.chance),
            tricks: self.mean(upshots, |upshot| upshot.tricks.into()),
            side_tricks: self.mean(upshots, |upshot| upshot.side_tricks.into()),
            bags: self.mean(upshots, |upshot| upshot.bags.into()),
            aims,
        }
    }

    /// Of the mean of one number for each of the first deals.
    fn standard_error(&self, numbers: &[f32]) -> f32 {
        let variance = |numbers: &[f32]| self.moments(numbers.iter().copied()).variance;
        let by_deal = variance(numbers) / numbers.len() as f32;
        if self.purpose == Purpose::Choose || numbers.len() < CHAINS {
            return by_deal.sqrt();
        }
        // A chain's deals are alike, so the chains may differ by more than their deals suggest.
        let chains: [f32; CHAINS] = std::array::from_fn(|chain| {
            let its = numbers[chain..].iter().step_by(CHAINS);
            its.clone().sum::<f32>() / its.len() as f32
        });
        by_deal.max(variance(&chains) / (CHAINS - 1) as f32).sqrt()
    }
}
