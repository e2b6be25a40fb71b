//! Following to a trick that the side wants.

use spades_rules::{Card, Cards, Suit};

use super::sight::Sight;
use super::{Choice, best_suit, high, low};
use crate::Tactic;

/// A card is an honour, worth covering, if at most this many unseen cards can beat it.
const HONOUR: i32 = 2;

// What it costs to discard from a suit.
const LOSE_WINNER: i32 = 100;
const LOSE_GUARD: i32 = 50;
const LOSE_SECOND_GUARD: i32 = 15;
const LENGTH_WITH_SPADES: i32 = 8;
const LENGTH_WITHOUT: i32 = -3;

impl Sight<'_> {
    pub(super) fn win(&self) -> Choice {
        let (Some(led), Some((winner, best))) = (self.tricks.led(), self.tricks.winning()) else {
            return self.lead();
        };
        let winners = self.legal.beating(best);
        if Some(winner) == self.helper() {
            let overtake = self.strengthen(led, best, winners);
            return overtake.unwrap_or_else(|| self.let_go(best, Tactic::PartnerWinning));
        }
        let Some(cheapest) = winners.lowest() else {
            return (self.spare(best), Tactic::CannotWin);
        };
        let partner_follows = self
            .helper()
            .is_some_and(|partner| self.later.has(partner) && !self.lacks(partner, led));
        let must_win = self.need() == self.tricks.left();
        if cheapest.suit() != led {
            let partner_may_win =
                partner_follows && !best.is_spade() && self.higher(best) >= HONOUR;
            let can_wait =
                !must_win && !(self.legal - Cards::SPADES).is_empty() && !self.policy.beginner;
            return if partner_may_win && can_wait {
                (self.spare(best), Tactic::LeaveToPartner)
            } else {
                (cheapest, Tactic::Trump)
            };
        }
        if !self.rival_may_hold(led) || self.rival_may_trump(led) {
            return (cheapest, Tactic::WinCheaply);
        }
        let top = self.cheapest_top(winners);
        if self.is_top(top) {
            return (top, Tactic::PlayTop);
        }
        // Second hand low, third hand high.
        let last_hope = !partner_follows && (self.rivals.count() == 1 || must_win);
        let touching = top != high(winners) && self.higher(top) == 1;
        if last_hope || touching || self.policy.beginner {
            (top, Tactic::PlayHigh)
        } else if self.higher(best) <= HONOUR {
            (cheapest, Tactic::WinCheaply)
        } else {
            (low(self.legal), Tactic::Wait)
        }
    }

    /// A card to take over partner's trick, if that shuts out cards that could beat partner's.
    fn strengthen(&self, led: Suit, best: Card, winners: Cards) -> Option<Choice> {
        let cheapest = winners.lowest()?;
        let threats = self.higher(best);
        if best.suit() != led || threats == 0 || !self.rival_may_hold(led) {
            return None;
        }
        // A beginner has forgotten which cards are gone, so gives an honour the benefit of the doubt.
        if self.policy.beginner && threats <= 2 * HONOUR {
            return None;
        }
        if cheapest.suit() != led {
            return Some((cheapest, Tactic::Trump));
        }
        let top = self.cheapest_top(winners);
        (self.is_top(top) || threats - self.higher(top) > 1).then_some((top, Tactic::PlayHigh))
    }

    /// A spare card for this reason, unless every card beats `best`.
    pub(super) fn let_go(&self, best: Card, tactic: Tactic) -> Choice {
        let card = self.spare(best);
        (card, if card.beats(best) { Tactic::NoWayUnder } else { tactic })
    }

    /// The card that will be missed least, keeping under `best` if possible.
    pub(super) fn spare(&self, best: Card) -> Card {
        let losers = (self.legal - self.legal.beating(best)).or(self.legal);
        let side_cards = losers - Cards::SPADES;
        if side_cards == losers.in_suit(low(losers).suit()) || side_cards.is_empty() {
            return low(losers);
        }
        let can_trump = !self.hand.in_suit(Suit::Spades).is_empty();
        let per_card = if can_trump { LENGTH_WITH_SPADES } else { LENGTH_WITHOUT };
        let choice = best_suit(side_cards, |cards| {
            let (card, length) = (low(cards), i32::from(cards.len()));
            let loss = match (self.higher(high(cards)), length) {
                _ if self.is_top(card) => LOSE_WINNER,
                (1, 2) => LOSE_GUARD,
                (1, 1) | (2, 3) => LOSE_SECOND_GUARD,
                _ => 0,
            };
            (self.higher(card) - loss - per_card * length, (card, Tactic::Wait))
        });
        choice.0
    }
}
