//! What the search measured, for a coach to show.

use spades_net::Network;
use spades_rules::{Action, Card, Seat, View};

use super::budget::Effort;
use super::candidate::Candidate;
use super::race::Race;
use super::run::{Purpose, Search};
use super::{explain, signals};
use crate::cards::{cards_of, offered_runs};
use crate::hand_end::HandEnd;
use crate::normal;
use crate::reason::{Aim, Decision, Gain, Goal, Position, Reason};

/// Every bid or card open to a seat, played out on the same imagined deals. One whose price is soon
/// plain is tried on the first of them only.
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
    /// The search's choice, with its reason.
    pub decision: Decision,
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
    /// How far it falls short of the first estimate in what is played for, in points. This weighs
    /// the policy's rating with the playouts, so it is steadier than the difference in `points`.
    pub loss: f32,
    pub loss_error: f32,
    /// Whether it is the first estimate's action, or a card that can never differ from that.
    pub is_first: bool,
    /// What the first estimate's action does better.
    pub shortfall: Option<Gain>,
    /// For a high card, a lower one that does the same job. A signal has none, nor has a card that
    /// is shed on purpose.
    pub cheaper: Option<Card>,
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
    let ruled = normal::by_rule(view, me)?;
    let cheaper = |action| cheaper(view, me, ruled, action);
    let mut search = Search::new(view, me, network, effort, ruled, Purpose::Measure);
    search.doubt(|action| cheaper(action).is_some());
    let searched = (search.candidates() > 0).then(|| search.run(seed))?;
    let (race, best) = (&searched.race, &searched.race.candidates[searched.best]);
    let mut estimates = Vec::new();
    for candidate in &race.candidates {
        let estimate = estimate(race, candidate, best);
        let equals = match candidate.action {
            Action::Play(card) => {
                let run = offered_runs(view, cards_of(&view.legal)).find(|run| run.contains(card));
                run.unwrap_or_default() - card
            }
            _ => Default::default(),
        };
        let actions = [candidate.action].into_iter().chain(equals.into_iter().map(Action::Play));
        estimates.extend(actions.map(|action| Estimate {
            action,
            shortfall: estimate.shortfall.map(|gain| Gain { rival: action, ..gain }),
            cheaper: cheaper(action).filter(|_| !estimate.is_first),
            ..estimate.clone()
        }));
    }
    estimates.sort_by(|a, b| b.is_first.cmp(&a.is_first).then(a.loss.total_cmp(&b.loss)));
    let (deals, decision) = (race.weights.len(), searched.decision(view, me));
    Some(Analysis { estimates, deals, exhaustive: race.exhaustive, decision })
}

fn cheaper(view: &View, me: Seat, ruled: Decision, action: Action) -> Option<Card> {
    let (Action::Play(card), Reason::Play(_, goal)) = (action, ruled.reason) else { return None };
    let position = Position::new(view, me);
    let wins = view.tricks.winning().is_some_and(|(_, best)| card.beats(best));
    // A trick that the contract needs is no bag, so there is none to shed in winning it.
    let is_needed = wins && goal != Goal::Nil && position.allows(Goal::Contract);
    let keeps_high = goal.wants_tricks() || goal == Goal::Cover || is_needed;
    let is_signal = signals::worth(view, me, action).1.is_some();
    position.cheaper(card).filter(|_| keeps_high && !is_signal)
}

fn estimate(race: &Race, candidate: &Candidate, best: &Candidate) -> Estimate {
    let mean =
        |of: fn(&HandEnd) -> f32| race.mean(&best.ends, of) - race.gap(best, candidate, of).mean;
    let error = |of| race.gap(candidate, best, of).error;
    let is_first = candidate.action == best.action;
    // Choices that end alike on every deal are level, whatever the policy thinks of them.
    let gap = race.gap(best, candidate, |end| end.value);
    let is_level = (gap.mean, gap.error) == (0.0, 0.0);
    Estimate {
        action: candidate.action,
        points: mean(|end| end.points),
        points_error: error(|end| end.points),
        chance: mean(|end| end.chance).clamp(0.0, 1.0),
        chance_error: error(|end| end.chance),
        tricks: mean(|end| end.tricks.into()),
        side_tricks: mean(|end| end.side_tricks.into()),
        bags: mean(|end| end.bags.into()).max(0.0),
        loss: if is_level { 0.0 } else { race.gain(best).mean - race.gain(candidate).mean },
        loss_error: gap.error,
        is_first,
        shortfall: explain::advantage(race, best, candidate)
            .map(|finding| Gain { finding, rival: candidate.action }),
        cheaper: None,
        aims: Aim::ALL.map(|aim| race.chance_of(&candidate.ends, aim)),
    }
}
