//! Following to a trick that the side wants.

use spades_rules::{Card, Cards, Suit};

use super::sight::Sight;
use super::{Choice, best_suit, high, low};
use crate::Tactic;

/// Partner's card is left to hold the trick unless more than this many cards can beat it.
const TRUST_TO_TRUMP: i32 = 0;
const TRUST_TO_OVERTAKE: i32 = 1;
/// Second hand covers a card that at most this many unseen cards can beat.
const COVER_HONOUR: i32 = 2;
const SECOND_SPLIT: i32 = 1;
const SECOND_SPADE_TOP: i32 = 1;
const SECOND_CHEAP: i32 = 0;
const RUFF_SURE: i32 = 1;
const RUFF_SECOND: i32 = 13;
const THIRD_LIMIT: i32 = 13;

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
            return overtake.unwrap_or_else(|| (self.spare(best), Tactic::PartnerWinning));
        }
        let Some(cheapest) = winners.lowest() else {
            return (self.spare(best), Tactic::CannotWin);
        };
        if cheapest.suit() != led {
            return self.trump(led, best, winners);
        }
        if !self.rival_may_hold(led) || self.rival_may_trump(led) {
            return (cheapest, Tactic::WinCheaply);
        }
        let top = self.cheapest_top(winners);
        let partner_to_play = self.helper().is_some_and(|partner| self.later.has(partner));
        if self.is_top(top) {
            if led == Suit::Spades
                && partner_to_play
                && SECOND_SPADE_TOP == 0
                && top != low(self.legal)
                && self.higher(best) > 2
            {
                return (low(self.legal), Tactic::Wait);
            }
            return (top, Tactic::PlayTop);
        }
        let alone = !partner_to_play && self.rivals.count() == 1 && self.higher(top) <= THIRD_LIMIT;
        let touching = top != high(winners) && self.higher(top) <= SECOND_SPLIT;
        if alone || touching || self.must_win() {
            (top, Tactic::PlayHigh)
        } else if self.higher(best) <= COVER_HONOUR
            || cheapest == low(self.legal)
            || self.higher(cheapest) >= 13 - SECOND_CHEAP
        {
            (cheapest, Tactic::WinCheaply)
        } else {
            (low(self.legal), Tactic::Wait)
        }
    }

    fn must_win(&self) -> bool {
        self.helper().is_none() && self.need() == self.tricks.left()
    }

    /// A card to take over partner's trick, if that makes it safer.
    fn strengthen(&self, led: Suit, best: Card, winners: Cards) -> Option<Choice> {
        let cheapest = winners.lowest()?;
        if best.suit() != led || !self.rival_may_hold(led) {
            return None;
        }
        let threats = self.higher(best);
        if cheapest.suit() != led {
            return (threats > TRUST_TO_TRUMP).then_some((cheapest, Tactic::Trump));
        }
        let top = self.cheapest_top(winners);
        let shut_out = threats - self.higher(top);
        (shut_out > TRUST_TO_OVERTAKE || shut_out > 0 && self.is_top(top))
            .then_some((top, Tactic::PlayHigh))
    }

    fn trump(&self, led: Suit, best: Card, winners: Cards) -> Choice {
        let can_discard = !(self.legal - Cards::SPADES).is_empty();
        let partner_to_play = self.helper().is_some_and(|partner| self.later.has(partner));
        if can_discard && partner_to_play && !best.is_spade() && self.higher(best) > RUFF_SECOND {
            return (self.spare(best), Tactic::Wait);
        }
        if RUFF_SURE == 0
            && can_discard
            && partner_to_play
            && !self.is_top(best)
            && self.sure_tricks() == self.hand.in_suit(Suit::Spades).len()
        {
            return (self.spare(best), Tactic::Wait);
        }
        let _ = led;
        (low(winners), Tactic::Trump)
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
