//! The `normal` level: sound rules of thumb, with no search.

use spades_rules::{Phase, Seat, View};

use crate::{Bidder, Decision, Policy, draw, pass};

pub(crate) fn decide(view: &View, seat: Seat) -> Option<Decision> {
    match view.phase {
        Phase::Drawing => draw::decide(view),
        Phase::Bidding => Bidder::of(view, seat).decide(view.hand, &view.legal),
        Phase::Passing => pass::decide(view, seat),
        Phase::Playing => Policy::of(view).decide(view),
        Phase::Over => None,
    }
}
