//! The `normal` level: sound rules of thumb, and a count of the last few cards.

use spades_rules::{Action, Cards, Phase, Seat, View};

use crate::bidding::Bidder;
use crate::cards::{cards_of, offered_runs};
use crate::ending::{self, Better};
use crate::policy::Policy;
use crate::reason::{Decision, Finding, Gain, Goal, Reason, Tactic};
use crate::{draw, pass};

/// The cards that it will play through in its head. That is under a millisecond.
const COUNTING: u32 = 20_000;

pub(crate) fn decide(view: &View, seat: Seat) -> Option<Decision> {
    let ruled = by_rule(view, seat)?;
    let Action::Play(card) = ruled.action else { return Some(ruled) };
    let lowest = |run: Cards| if run.contains(card) { Some(card) } else { run.lowest() };
    let cards = offered_runs(view, cards_of(&view.legal)).filter_map(lowest).collect();
    let settled = ending::settle(view, seat, cards, COUNTING);
    let is_best = |card| settled.iter().all(|better| better.than != card);
    // It does not count so far for the sake of a bag.
    let matters = |better: &&Better| better.than == card && better.aim.is_some();
    let better = settled.iter().filter(matters).find(|better| is_best(better.card));
    Some(better.map_or(ruled, |better| {
        let gain = Gain { finding: Finding::NeverWorse(better.aim), rival: ruled.action };
        let reason = Reason::Play(Tactic::Other, Goal::of(better.aim));
        Decision { action: Action::Play(better.card), reason, gain: Some(gain) }
    }))
}

pub(crate) fn by_rule(view: &View, seat: Seat) -> Option<Decision> {
    match view.phase {
        Phase::Drawing => draw::decide(view),
        Phase::Bidding => Bidder::of(view, seat).decide(view.hand, &view.legal),
        Phase::Passing => pass::decide(view, seat),
        Phase::Playing => Policy::of(view).decide(view),
        Phase::Over => None,
    }
}
