//! A decision, with the seats, cards and numbers that its words name.

use serde::{Deserialize, Serialize};
use spades_rules::{Action, Bid, Bidding, Card, Seat, Suit, View};

use super::count::{Count, count, nil_risks};
use super::{Decision, Finding, Gain, Goal, Position, Reason, Tactic};
use crate::bidding::Bidder;

/// All that a [`Speaker`](super::Speaker) needs to give a decision's reason in full.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    pub action: Action,
    pub reason: Reason,
    pub gain: Option<Gain>,
    pub(super) detail: Detail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Detail {
    None,
    Card(Named),
    Count(Count, Option<Difference>),
    /// The cards that a Nil has to fear.
    Risks(Vec<Card>),
}

/// What the words for a card refer to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Named {
    pub(super) partner: Option<Seat>,
    /// The opponent whose Nil stands.
    pub(super) nil: Option<Seat>,
    /// The opponent who is cutting `suit`.
    pub(super) cutter: Option<Seat>,
    pub(super) suit: Option<Suit>,
    /// The tricks that the goal's contract lacks, or the bags that the opponents carry.
    pub(super) number: u16,
    /// The tricks still to be won, this one included.
    pub(super) left: u8,
    /// Whether the card is sure to take the trick.
    pub(super) wins: bool,
}

/// Why a bid is over the count, or a trick or more under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Difference {
    /// The rules tie the bid to the spades held.
    Spades,
    /// It is the side's whole contract.
    Together,
    /// No lower number may be bid.
    Least,
    Covering,
    LowBids,
    HighBids,
    /// It is under the count, for no reason but safety.
    Caution,
    /// It gives a better chance of the match than the bids beside it.
    Score,
    /// The playouts took more than the count.
    Playouts,
    /// An opponent has bid Nil.
    Attacking,
}

impl Explanation {
    /// `view` is the one on which the decision was made.
    pub fn new(view: &View, decision: Decision) -> Explanation {
        let Decision { action, reason, gain } = decision;
        let detail = view.seat.and_then(|me| detail(view, me, decision));
        Explanation { action, reason, gain, detail: detail.unwrap_or(Detail::None) }
    }

    /// For the one action that the rules allow.
    pub fn forced(action: Action) -> Explanation {
        Explanation { action, reason: Reason::Forced, gain: None, detail: Detail::None }
    }

    /// Whether it counts a bid's cards, or says what a card is played for and how it serves that.
    pub fn has_plan(&self) -> bool {
        match (self.reason, &self.detail) {
            (Reason::Play(_, Goal::Nil), Detail::Card(named)) if named.wins => false,
            (Reason::Play(tactic, goal), _) => tactic != Tactic::Other && goal != Goal::Tricks,
            (Reason::PassDanger | Reason::PassLow, _) => true,
            (_, detail) => matches!(detail, Detail::Count(..) | Detail::Risks(_)),
        }
    }
}

fn detail(view: &View, me: Seat, decision: Decision) -> Option<Detail> {
    let (hand, pack) = (view.hand?, view.rules.pack() - view.discards);
    let number = match (decision.action, decision.reason) {
        (_, Reason::Forced | Reason::Random | Reason::StandingIn) => return None,
        (Action::Play(card), Reason::Play(tactic, goal)) => {
            return Some(Detail::Card(named(&Position::new(view, me), card, tactic, goal)));
        }
        (Action::Bid(Bid::Nil), _) => return Some(Detail::Risks(nil_risks(pack, hand))),
        (Action::Bid(Bid::Tricks(number)) | Action::Announce { sure: number, .. }, _) => number,
        _ => return None,
    };
    let count = count(&view.rules, pack, hand, Bidder::of(view, me).tricks(hand));
    let over = i32::from(2 * number) - count.iter().map(|it| i32::from(it.1)).sum::<i32>();
    let is_for_match = matches!(decision.gain, Some(Gain { finding: Finding::Match(..), .. }));
    let plain = match decision.reason {
        _ if over < 0 => Some(Difference::Caution),
        Reason::Found(Finding::Bid(tenths, _))
            if u16::from(tenths) + 3 >= 10 * u16::from(number) =>
        {
            Some(Difference::Playouts)
        }
        _ => None,
    };
    let why = is_for_match.then_some(Difference::Score).or(difference(view, me, number, over > 0));
    Some(Detail::Count(count, why.or(plain).filter(|_| !(-1..=0).contains(&over))))
}

fn difference(view: &View, me: Seat, number: u8, is_over: bool) -> Option<Difference> {
    let View { rules, auction, .. } = view;
    let partner = rules.partner(me).and_then(|seat| Some((seat, auction.bid(seat)?)));
    let bids = Vec::from_iter(rules.seats().filter_map(|seat| auction.bid(seat)));
    let total = bids.iter().map(|bid| usize::from(bid.tricks())).sum::<usize>() * rules.players();
    let usual = bids.len() * usize::from(rules.hand_size());
    let is_covering = partner.is_some_and(|(_, bid)| bid.is_nil());
    let is_legal = |number| view.legal.contains(&Action::Bid(Bid::Tricks(number)));
    match (rules.options().bidding, is_over) {
        (Bidding::Mirror | Bidding::Whiz, _) => Some(Difference::Spades),
        (_, true) if partner.is_some_and(|(seat, _)| auction.announces(rules, seat)) => {
            Some(Difference::Together)
        }
        (_, true) if !(0..number).any(is_legal) => Some(Difference::Least),
        (_, true) if is_covering => Some(Difference::Covering),
        (_, true) => (total + rules.players() <= usual).then_some(Difference::LowBids),
        (_, false) if !is_covering && bids.iter().any(|bid| bid.is_nil()) => {
            Some(Difference::Attacking)
        }
        (_, false) => (total >= usual + rules.players()).then_some(Difference::HighBids),
    }
}

fn named(position: &Position, card: Card, tactic: Tactic, goal: Goal) -> Named {
    let view = position.view;
    let (cutter, suit) = match tactic {
        Tactic::AvoidCut => position.cut_elsewhere(card).unzip(),
        Tactic::TrumpHigh => {
            let led = view.tricks.led().unwrap_or(card.suit());
            (position.later_rivals().find(|&seat| position.may_cut(seat, led)), Some(led))
        }
        _ => (position.cutter(card.suit()), Some(card.suit())),
    };
    let bags = |side| view.standing.bags[side] + position.need(side).min(0).unsigned_abs() as u16;
    let number = match goal {
        Goal::FeedBags => position.other_sides().map(bags).max(),
        Goal::Set => {
            let open = position.other_sides().filter(|&side| position.is_open(side));
            open.map(|side| position.need(side) as u16).max()
        }
        _ => Some(position.need(position.side()).max(0) as u16),
    };
    Named {
        partner: view.rules.partner(position.me),
        nil: position.nil_opponent(),
        cutter,
        suit,
        number: number.unwrap_or(0),
        left: view.tricks.left(),
        wins: view.tricks.winning().is_none_or(|(_, best)| card.beats(best))
            && (position.later().next().is_none() || position.unseen.beating(card).is_empty()),
    }
}
