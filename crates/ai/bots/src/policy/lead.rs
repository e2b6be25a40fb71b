//! Leading when the side wants tricks. Each suit offers its best lead, and the best score wins.

use spades_rules::{Cards, Suit};

use super::sight::Sight;
use super::{Choice, best_suit, high, low};
use crate::Tactic;

const CASH: i32 = 80;
const CASH_INTO_TRUMP: i32 = -90;
/// For each card by which the suit has run short in the other hands.
const CASH_SCARCE: i32 = -5;
const CASH_OVER_SECOND: i32 = -20;
const PARTNER_TRUMPS: i32 = 90;
const BOTH_TRUMP: i32 = 22;
const INTO_TRUMP: i32 = -30;
const SEQUENCE: i32 = 40;
const LOWER_SEQUENCE: i32 = 10;
const SINGLETON: i32 = 50;
const DOUBLETON: i32 = 20;
const FROM_SECOND_BEST: i32 = -25;
const FROM_THIRD_BEST: i32 = -10;
const SIDE_LENGTH: i32 = 2;
const TOP_SPADE: i32 = -4;
const LOW_SPADE: i32 = -30;
/// For each spade more than the average of the other hands.
const SPADE_LENGTH: i32 = 15;
const ONLY_PARTNERS_SPADES: i32 = -100;

impl Sight<'_> {
    pub(super) fn lead(&self) -> Choice {
        best_suit(self.legal, |cards| {
            if low(cards).is_spade() { self.spade_lead(cards) } else { self.side_lead(cards) }
        })
    }

    fn others(&self) -> i32 {
        self.policy.rules.players() as i32 - 1
    }

    fn side_lead(&self, cards: Cards) -> (i32, Choice) {
        let (top, length) = (high(cards), i32::from(cards.len()));
        let (suit, higher) = (top.suit(), self.higher(top));
        let trumped = self.rival_may_trump(suit);
        let touching = self.cheapest_top(cards) != top;
        if higher == 0 {
            let scarce = (2 * self.others() + 2 - self.lower(top)).max(0);
            let tenace = (cards - top).highest().is_some_and(|second| self.higher(second) == 1);
            let risk = if trumped {
                CASH_INTO_TRUMP
            } else {
                CASH_SCARCE * scarce * i32::from(self.rival_may_hold(Suit::Spades))
            };
            return (CASH + risk + CASH_OVER_SECOND * i32::from(tenace), (top, Tactic::Cash));
        }
        if self.helper().is_some_and(|partner| self.may_trump(partner, suit)) {
            let score = if trumped { BOTH_TRUMP } else { PARTNER_TRUMPS };
            return (score, (low(cards), Tactic::LeadForTrump));
        }
        let base = INTO_TRUMP * i32::from(trumped) + SIDE_LENGTH * length;
        if touching && higher <= 2 && !trumped {
            let score = if higher == 1 { SEQUENCE } else { LOWER_SEQUENCE };
            return (base + score, (top, Tactic::LeadSequence));
        }
        let exposes = match higher {
            1 => FROM_SECOND_BEST,
            2 => FROM_THIRD_BEST,
            _ => 0,
        };
        let can_trump = !self.hand.in_suit(Suit::Spades).is_empty();
        let (shortens, tactic) = match length {
            1 if can_trump => (SINGLETON, Tactic::LeadShort),
            2 if can_trump => (DOUBLETON, Tactic::LeadShort),
            _ => (0, Tactic::LeadLow),
        };
        (base + exposes + shortens, (low(cards), tactic))
    }

    fn spade_lead(&self, spades: Cards) -> (i32, Choice) {
        let top = high(spades);
        let choice = match (self.is_top(top), self.rival_may_hold(Suit::Spades)) {
            (true, true) => (top, Tactic::DrawTrumps),
            (true, false) => (top, Tactic::Cash),
            _ if self.higher(top) == 1 && self.cheapest_top(spades) != top => {
                (top, Tactic::LeadSequence)
            }
            _ => (low(spades), Tactic::LeadLow),
        };
        if !self.rival_may_hold(Suit::Spades) {
            return (ONLY_PARTNERS_SPADES, choice);
        }
        let out = i32::from(self.out.in_suit(Suit::Spades).len());
        let longer = SPADE_LENGTH * (i32::from(spades.len()) * self.others() - out) / self.others();
        let score = if self.is_top(top) { TOP_SPADE } else { LOW_SPADE };
        (score + longer, choice)
    }
}
