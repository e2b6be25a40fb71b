//! Playing against an opponent's Nil.

use spades_rules::Card;

use super::sight::Sight;
use super::{Choice, best_suit, low};
use crate::{Goal, Tactic};

/// With less to spare than this, the contract comes before a mere chance at the Nil.
const ATTACK_SLACK: f32 = 1.0;
const ATTACK_LEAD_SLACK: f32 = -0.5;
/// A Nil is hardly ever caught over a card that fewer than this many can beat.
const TOO_HIGH: i32 = 3;

// How likely a lead is to catch the Nil.
const ATTACK_VOID: i32 = -200;
const ATTACK_PER_LOWER: i32 = -10;
const ATTACK_PER_HIGHER: i32 = 3;
const ATTACK_COVER_TRUMPS: i32 = -20;
const ATTACK_COVER_VOID: i32 = 40;

impl Sight<'_> {
    /// `goal` is what the seat would play for if there were no Nil.
    pub(super) fn attack(&self, goal: Goal) -> (Choice, Goal) {
        let pressed = |least: f32| {
            goal == Goal::Contract
                && self.need() > self.sure_tricks()
                && (self.contract_wins() || self.slack() < least)
        };
        let (Some(led), Some((winner, best))) = (self.tricks.led(), self.tricks.winning()) else {
            return match self.attacking_lead().filter(|_| !pressed(ATTACK_LEAD_SLACK)) {
                Some(lead) => (lead, Goal::BreakNil),
                None => (self.pursue(goal), goal),
            };
        };
        if self.nils.has(winner) {
            let can_duck = self.legal != self.legal.beating(best);
            if can_duck && !pressed(f32::MIN) {
                return (self.stay_under(best, goal), Goal::BreakNil);
            }
        } else if (self.nils & self.later).iter().any(|nil| !self.lacks(nil, led))
            && best.suit() == led
            && self.higher(best) >= TOO_HIGH
            && !pressed(ATTACK_SLACK)
        {
            return (self.stay_under(best, goal), Goal::BreakNil);
        }
        let choice = self.pursue(goal);
        match choice {
            (card, Tactic::CannotWin | Tactic::PartnerWinning) if card.suit() == led => {
                let losers = self.legal - self.legal.beating(best);
                let middling = losers.into_iter().rfind(|&card| self.higher(card) > 1);
                match middling.filter(|&middling| middling != card) {
                    Some(card) => ((card, Tactic::KeepLow), Goal::BreakNil),
                    None => (choice, goal),
                }
            }
            _ => (choice, goal),
        }
    }

    fn stay_under(&self, best: Card, goal: Goal) -> Choice {
        let losers = self.legal - self.legal.beating(best);
        let follows = Some(low(self.legal).suit()) == self.tricks.led();
        let card = match losers.highest() {
            None => low(self.legal),
            Some(card) if follows => card,
            Some(_) if goal.wants_tricks() => self.spare(best),
            Some(_) => self.duck(false).0,
        };
        (card, Tactic::StayUnder)
    }

    /// `None` if no lead could catch a Nil.
    fn attacking_lead(&self) -> Option<Choice> {
        let rules = &self.policy.rules;
        let may_catch = |card: Card| {
            !self.is_top(card) && self.nils.iter().any(|nil| !self.lacks(nil, card.suit()))
        };
        let cover = self.nils.iter().find_map(|nil| rules.partner(nil));
        let lead = best_suit(self.legal, |cards| {
            let card = low(cards);
            let uncovered = match cover {
                Some(cover) if self.may_trump(cover, card.suit()) => ATTACK_COVER_TRUMPS,
                Some(cover) if self.lacks(cover, card.suit()) => ATTACK_COVER_VOID,
                _ => 0,
            };
            let score = ATTACK_VOID * i32::from(!may_catch(card))
                + ATTACK_PER_LOWER * self.lower(card)
                + ATTACK_PER_HIGHER * self.higher(card)
                + uncovered;
            (score, (card, Tactic::StayUnder))
        });
        may_catch(lead.0).then_some(lead)
    }
}
