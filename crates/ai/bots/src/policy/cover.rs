//! Covering partner's Nil.

use spades_rules::{Cards, Seat};

use super::sight::Sight;
use super::{Choice, best_suit, high, low};
use crate::{Goal, Tactic};

// How safe a lead is for the Nil.
const COVER_VOID: i32 = 90;
const COVER_TOP: i32 = 80;
const COVER_PER_HIGHER: i32 = -12;
const COVER_BASE: i32 = 60;
const COVER_SPADE: i32 = 12;
const COVER_LENGTH: i32 = 2;
/// A Nil is trusted to get under a card that at most this many can beat.
const HIGH_ENOUGH: i32 = 1;
/// With less to spare than this, high cards go on the contract and not on cover.
const COVER_SLACK: f32 = -0.2;

impl Sight<'_> {
    pub(super) fn cover(&self, partner: Seat) -> (Choice, Goal) {
        let (Some(led), Some((winner, best))) = (self.tricks.led(), self.tricks.winning()) else {
            return (self.covering_lead(partner), Goal::Cover);
        };
        let winners = self.legal.beating(best);
        let Some(cheapest) = winners.lowest() else {
            return ((self.spare(best), Tactic::CannotWin), Goal::Cover);
        };
        let top = self.cheapest_top(winners);
        let follows = cheapest.suit() == led;
        if winner == partner {
            let to_hold = follows && self.rivals.any() && self.is_top(top) && self.is_pressed();
            return ((if to_hold { top } else { cheapest }, Tactic::Overtake), Goal::Cover);
        }
        let threats = self.higher(best);
        let may_be_caught =
            self.later.has(partner) && best.suit() == led && !self.lacks(partner, led);
        if may_be_caught && threats > HIGH_ENOUGH {
            if !follows {
                return ((cheapest, Tactic::Trump), Goal::Cover);
            }
            if self.higher(top) < threats {
                return ((top, Tactic::Shield), Goal::Cover);
            }
        }
        // The Nil is safe for this trick: take it only if that spends no cover worth keeping.
        let goal = self.goal();
        let cheap = !self.rivals.any() && !self.is_top(cheapest);
        let breaks_theirs = self.nils.has(winner);
        if goal.wants_tricks() && !breaks_theirs && (cheap || self.is_pressed()) {
            return (self.win(), goal);
        }
        (self.let_go(best, Tactic::Wait), Goal::Cover)
    }

    fn is_pressed(&self) -> bool {
        self.policy.beginner
            || self.need() > self.sure_tricks()
                && (self.slack() < COVER_SLACK || self.need() == self.tricks.left())
    }

    fn covering_lead(&self, partner: Seat) -> Choice {
        best_suit(self.legal, |cards: Cards| {
            let top = high(cards);
            let extra =
                COVER_SPADE * i32::from(top.is_spade()) + COVER_LENGTH * i32::from(cards.len());
            if self.lacks(partner, top.suit()) {
                let card = if self.is_top(top) && self.need() > 0 { top } else { low(cards) };
                (COVER_VOID + extra, (card, Tactic::LeadVoid))
            } else if self.is_top(top) {
                (COVER_TOP + extra, (top, Tactic::Cash))
            } else {
                (COVER_BASE + COVER_PER_HIGHER * self.higher(top) + extra, (top, Tactic::LeadHigh))
            }
        })
    }
}
