//! The plan behind a card.

use serde::{Deserialize, Serialize};
use spades_rules::{Bid, Card};

use super::{Aim, Position, Reason, Tactic};
use crate::cards::is_live_nil;

/// An aim with less chance than this is no plan.
const FAINT: f32 = 0.04;
/// A set is the plan from this chance, even where the rules of thumb would not try for it.
const IN_REACH: f32 = 0.15;

/// What a card is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Tricks for their own sake: the hand bids itself, or the player knows no better.
    Tricks,
    Contract,
    Set,
    FreeBags,
    Sweep,
    AvoidBags,
    FeedBags,
    /// A failed Nil's tricks do not count, so it leaves them for partner.
    StayOut,
    Nil,
    Cover,
    BreakNil,
}

impl Goal {
    pub(crate) fn of(aim: Option<Aim>) -> Goal {
        match aim {
            Some(Aim::Contract) => Goal::Contract,
            Some(Aim::Nil) => Goal::Nil,
            Some(Aim::PartnersNil) => Goal::Cover,
            Some(Aim::Set) => Goal::Set,
            Some(Aim::BreakNil) => Goal::BreakNil,
            None => Goal::Tricks,
        }
    }

    /// Whether the goal is served by taking this trick.
    pub(crate) fn wants_tricks(self) -> bool {
        matches!(self, Goal::Tricks | Goal::Contract | Goal::Set | Goal::FreeBags | Goal::Sweep)
    }
}

/// What a search knows of a card's purpose. The default is for no search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hopes {
    /// What the card was shown to gain.
    pub(crate) shown: Option<Goal>,
    /// The chance of each [`Aim`] after it.
    pub(crate) chances: [Option<f32>; Aim::ALL.len()],
}

/// The first goal that is open and that the card serves. `ruled` is the rule-based reason for
/// whichever card those rules would play.
pub(crate) fn of_card(position: &Position, card: Card, ruled: Reason, hopes: Hopes) -> Reason {
    let chance = |aim: Aim| hopes.chances[aim as usize];
    let is_faint = |aim| chance(aim).is_some_and(|chance| chance < FAINT);
    let usual = match ruled {
        Reason::Play(_, Goal::Set) if is_faint(Aim::Set) => None,
        Reason::Play(_, Goal::Tricks) if position.is_open(position.side()) => None,
        Reason::Play(_, goal) => Some(goal),
        _ => None,
    };
    let set = (chance(Aim::Set) >= Some(IN_REACH)).then_some(Goal::Set);
    let others = [Goal::Contract, Goal::Cover, Goal::BreakNil, Goal::StayOut].map(Some);
    let (need, is_open) = (position.need(position.side()), position.is_open(position.side()));
    let bags = (!is_open).then_some(if need > 0 { Goal::FeedBags } else { Goal::AvoidBags });
    let last = [set, bags, Some(Goal::Set), Some(Goal::FreeBags)];
    let goals = [Some(Goal::Nil), hopes.shown, usual].into_iter().chain(others).chain(last);
    let mut goals = goals.flatten().filter(|&goal| position.allows(goal)).peekable();
    let first = goals.peek().copied().unwrap_or(Goal::Tricks);
    let served = goals.find_map(|goal| Some(Reason::Play(position.tactic(card, goal)?, goal)));
    served.unwrap_or(Reason::Play(Tactic::Other, first))
}

impl Position<'_> {
    /// Whether the seat could have this goal.
    pub(crate) fn allows(&self, goal: Goal) -> bool {
        let (view, options) = (self.view, self.view.rules.options());
        if is_live_nil(view, self.me) {
            return goal == Goal::Nil;
        }
        let has_bags = !view.standing.bids_itself(&view.rules);
        let bags_cost = has_bags && (options.bag_limit.is_some() || options.bag_points < 0);
        let can_bag = |side| self.need(side) < view.tricks.left() as i8;
        let counts = {
            let (mut won, side) = (*view.tricks.won(), self.side());
            let before = view.auction.tricks_toward_contract(&view.rules, &won, side);
            won[self.me] += 1;
            view.auction.tricks_toward_contract(&view.rules, &won, side) > before
        };
        match goal {
            Goal::Nil => false,
            Goal::Cover => self.nil_partner().is_some(),
            Goal::BreakNil => self.nil_opponent().is_some(),
            Goal::Contract => self.is_open(self.side()) && counts,
            Goal::StayOut => {
                let bid_nil = view.auction.bid(self.me).is_some_and(Bid::is_nil);
                self.is_open(self.side()) && bid_nil && !counts
            }
            Goal::Set => self.other_sides().any(|side| self.is_open(side)),
            Goal::AvoidBags => bags_cost && can_bag(self.side()),
            Goal::FeedBags => {
                has_bags && options.bag_limit.is_some() && self.other_sides().any(can_bag)
            }
            Goal::FreeBags => has_bags && !bags_cost,
            Goal::Sweep | Goal::Tricks => true,
        }
    }
}
