//! The search's choice, with no more work than it needs.

use spades_net::Network;
use spades_rules::{Action, Phase, Seat, View};

use super::budget::{Budget, Effort, Part};
use super::evidence::DESPERATE;
use super::run::{Purpose, Search, Searched};
use crate::reason::Decision;

/// `ruled` is the rule-based decision. `None` where that stands with no search.
pub(crate) fn choose(
    view: &View,
    me: Seat,
    network: Option<&Network>,
    effort: Effort,
    ruled: Decision,
    seed: u64,
) -> Option<Searched> {
    if ruled.action == Action::Look && !is_blind_worth_a_thought(view, me) {
        return None;
    }
    let search = Search::new(view, me, network, effort, ruled, Purpose::Choose);
    let is_unsearched =
        effort.budget == Budget::NONE || view.phase == Phase::Bidding && !effort.uses(Part::Bids);
    match search.candidates() {
        0 => None,
        count if count == 1 || is_unsearched => Some(search.finish()),
        _ => Some(search.run(seed)),
    }
}

/// Far behind, or where the rules make a blind Nil easy.
fn is_blind_worth_a_thought(view: &View, me: Seat) -> bool {
    let is_easy = view.rules.options().blind_nil_pass >= 2 && view.rules.partner(me).is_some();
    is_easy || view.standing.behind(&view.rules, view.rules.side_of(me)) >= DESPERATE
}
