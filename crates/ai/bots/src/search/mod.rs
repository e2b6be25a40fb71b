//! The `hard` and `expert` levels: imagine the unseen cards, play each choice out, and take the one
//! that wins the match most often.
//!
//! Floats here use only exactly rounded operations and `libm`, so every machine decides alike.

mod analysis;
mod belief;
mod budget;
mod candidate;
mod exchange;
mod finding;
mod habits;
mod layout;
mod playout;
mod race;
mod upshot;

use spades_net::{Network, Outlook};
use spades_rules::{Action, Phase, Seat, View};

pub use self::analysis::{Analysis, Estimate};
pub(crate) use self::budget::Effort;
pub use self::budget::{Budget, Part};
use self::candidate::{candidates, is_absurd, trust};
pub use self::finding::Finding;
use self::habits::Habits;
use self::race::{Purpose, Race};
pub use self::upshot::Aim;
use crate::{Decision, Reason, normal};

/// A side this far behind may gamble. Blind bids are not thought about before then.
const DESPERATE: i32 = 100;
/// Bids that the policy rates this many points worse are not tried, until the match is in its last hands.
const FAR_FETCHED: f32 = 60.0;

pub(crate) fn decide(
    view: &View,
    me: Seat,
    network: Option<&Network>,
    effort: Effort,
    seed: u64,
) -> Option<Decision> {
    let ruled = normal::decide(view, me)?;
    if !is_searched(view, me, ruled.action) {
        return Some(ruled);
    }
    let habits = Habits::new(&view.rules, &view.standing, network);
    let mut candidates = candidates(view, me, &habits, ruled.action);
    candidates.retain(|candidate| {
        candidate.action == ruled.action || !is_absurd(view, me, candidate.action)
    });
    let bidding = view.phase == Phase::Bidding;
    if bidding {
        let last_hands = Outlook::new(&view.rules).hands_left(&view.standing) < 3.0;
        let reach =
            candidates.first()?.cost + if last_hands { 3.0 * FAR_FETCHED } else { FAR_FETCHED };
        candidates.retain(|candidate| candidate.cost <= reach);
    }
    let found = |action, finding| Some(Decision::new(action, Reason::Found(finding)));
    match candidates.as_slice() {
        [only] if !bidding => return found(only.action, Finding::Equals),
        [first, ..] if effort.budget == Budget::NONE || bidding && !effort.uses(Part::Bids) => {
            return if habits.network().is_some() {
                found(first.action, Finding::Instinct)
            } else {
                Some(ruled)
            };
        }
        [only] if only.action == ruled.action => return Some(ruled),
        [only] => return found(only.action, Finding::Instinct),
        _ => {}
    }
    if habits.network().is_none() {
        trust(&mut candidates, ruled.action);
    }
    let race = Race::run(view, me, habits, effort, candidates, Purpose::Choose, seed);
    match (race.best()?, race.finding()) {
        (Action::Look, _) => Some(Decision::new(Action::Look, Reason::Look)),
        // Where the playouts have little to add, the rule of thumb says more.
        (action, Finding::Close | Finding::Points(_)) if action == ruled.action => Some(ruled),
        (action, finding) => found(action, finding),
    }
}

pub(crate) fn analyse(
    view: &View,
    me: Seat,
    network: Option<&Network>,
    effort: Effort,
    seed: u64,
) -> Option<Analysis> {
    let habits = Habits::new(&view.rules, &view.standing, network);
    let candidates = candidates(view, me, &habits, normal::decide(view, me)?.action);
    (!candidates.is_empty()).then(|| {
        Race::run(view, me, habits, effort, candidates, Purpose::Measure, seed).analysis(view)
    })
}

/// Draws, passes, misdeals and a first partner's word go by rule of thumb, as does an easy look.
fn is_searched(view: &View, me: Seat, ruled: Action) -> bool {
    match ruled {
        Action::Play(_) | Action::Bid(_) => true,
        Action::Look => view.standing.behind(&view.rules, view.rules.side_of(me)) >= DESPERATE,
        _ => false,
    }
}
