//! The search's decision, and its reason.

use spades_net::Network;
use spades_rules::{Action, Bid, Phase, Seat, View};

use super::budget::{Budget, Effort, Part};
use super::candidate::Look;
use super::evidence::DESPERATE;
use super::run::{Purpose, Search};
use super::{explain, signals};
use crate::bidding::Bidder;
use crate::cards::{cards_of, offered_runs};
use crate::finding::Finding;
use crate::normal;
use crate::reason::{Decision, Reason};

pub(crate) fn decide(
    view: &View,
    me: Seat,
    network: Option<&Network>,
    effort: Effort,
    seed: u64,
) -> Option<Decision> {
    let ruled = normal::by_rule(view, me)?;
    if ruled.action == Action::Look && !is_blind_worth_a_thought(view, me) {
        return Some(ruled);
    }
    let search = Search::new(view, me, network, effort, ruled, Purpose::Choose);
    let (settled, natural) = (search.settled.clone(), search.race.candidates.first());
    let Some((natural, natural_look)) = natural.map(|it| (it.action, it.look)) else {
        return Some(ruled);
    };
    let bidding = view.phase == Phase::Bidding;
    let is_unsearched = effort.budget == Budget::NONE || bidding && !effort.uses(Part::Bids);
    let (action, finding, is_clear, look) = if search.race.candidates.len() == 1 || is_unsearched {
        (natural, Finding::Instinct, false, natural_look)
    } else {
        let race = search.run(seed);
        let mut best = race.best();
        // Once the match is settled whatever is played, the network's ratings mean nothing.
        let mut values = race.candidates.iter().flat_map(|it| &it.ends).map(|end| end.value);
        if values.next().is_some_and(|first| values.all(|value| value == first)) {
            best = race.candidates.iter().position(|it| it.action == ruled.action).unwrap_or(best);
        }
        let chosen = &race.candidates[best];
        (chosen.action, explain::finding(&race, best), explain::is_clear(&race, best), chosen.look)
    };

    let sure_gain = settled
        .iter()
        .find(|better| [better.card, better.than].map(Action::Play) == [action, ruled.action]);
    let convention = signals::worth(view, me, action).1.filter(|_| effort.uses(Part::Signals));
    let is_telling = is_clear && !matches!(finding, Finding::Close | Finding::Points(_));
    let reason = match (action, sure_gain, convention) {
        (Action::Look, ..) => Reason::Look,
        (Action::Play(_), ..) if offered_runs(view, cards_of(&view.legal)).count() == 1 => {
            Reason::Found(convention.map_or(Finding::Equals, Finding::Signal))
        }
        (Action::Play(_), Some(better), _) if !is_telling => {
            Reason::Found(Finding::NeverWorse(better.aim))
        }
        (.., Some(convention)) if !is_telling && look != Look::Odd || bidding => {
            Reason::Found(Finding::Signal(convention))
        }
        (Action::Bid(Bid::Nil | Bid::Tricks(_)), ..) if finding != Finding::Instinct => {
            Reason::Found(finding)
        }
        // Where the playouts have little to add, the rule of thumb says more.
        _ if action == ruled.action && !is_telling => ruled.reason,
        (Action::Announce { .. }, ..) => Reason::Worth(Bidder::of(view, me).tricks(view.hand?)),
        (Action::Play(card), ..) if matches!(finding, Finding::Close | Finding::Instinct) => {
            explain::described(view, me, card).unwrap_or(Reason::Found(finding))
        }
        _ => Reason::Found(finding),
    };
    Some(Decision::new(action, reason))
}

/// Far behind, or where the rules make a blind Nil easy.
fn is_blind_worth_a_thought(view: &View, me: Seat) -> bool {
    let is_easy = view.rules.options().blind_nil_pass >= 2 && view.rules.partner(me).is_some();
    is_easy || view.standing.behind(&view.rules, view.rules.side_of(me)) >= DESPERATE
}
