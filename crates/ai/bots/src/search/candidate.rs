//! An action worth trying, and what is thought of it before any is tried.

use spades_rules::Action;

use crate::hand_end::HandEnd;

/// How a partner would see the action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    Plain,
    /// It looks wrong, so it is chosen only for a gain that the playouts show and a reason can name.
    Odd,
    /// Another does all that it does. It is priced for a coach, and never chosen.
    Dominated,
}

pub(super) struct Candidate {
    pub(super) action: Action,
    /// The points that the policy expects it to cost against its own choice.
    pub(super) cost: f32,
    /// The points that it is given for being what a partner expects, or for its signal.
    pub(super) favour: f32,
    pub(super) look: Look,
    /// One for each deal that it has been tried on.
    pub(super) ends: Vec<HandEnd>,
}

impl Candidate {
    pub(super) fn new(action: Action, cost: f32) -> Candidate {
        Candidate { action, cost, favour: 0.0, look: Look::Plain, ends: Vec::new() }
    }
}

/// How far the policy is trusted with one kind of choice, in points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trust {
    /// How far its rating of a close difference is usually out.
    pub(super) doubt: f32,
    /// What another choice must gain on the natural one. Playouts find small gains that exist only
    /// against seats that play exactly as imagined.
    pub(super) margin: f32,
    /// It must also lead by this many standard errors. More makes the choice steadier from seed to
    /// seed, and a little weaker.
    pub(super) clear: f32,
}

impl Trust {
    pub(super) fn new(doubt: f32, margin: f32) -> Trust {
        Trust { doubt, margin, clear: 0.65 }
    }

    /// For a coach, which names the natural choice wherever another is not plainly better.
    pub(super) fn steadier(self) -> Trust {
        Trust { margin: self.margin.max(1.2), clear: 1.0, ..self }
    }
}

/// Puts first the natural choice: the one to make if the playouts show nothing.
pub(super) fn order(candidates: &mut [Candidate]) {
    let cost = |candidate: &Candidate| candidate.cost - candidate.favour;
    candidates.sort_by(|a, b| a.look.cmp(&b.look).then(cost(a).total_cmp(&cost(b))));
}
