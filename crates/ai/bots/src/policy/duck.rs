//! Losing tricks: for a Nil, or to keep off bags.

use spades_rules::{Card, Cards};

use super::sight::Sight;
use super::{Choice, best_suit, high, low, suits};
use crate::Tactic;

// How hard a lead is to lose.
const EXIT_UNBEATABLE: i32 = -200;
const EXIT_PER_LOWER: i32 = -10;
const EXIT_PER_HIGHER: i32 = 3;

/// Short of a Nil, a card that no more than this many can beat is taken for a winner.
const NEARLY_TOP: i32 = 2;

// How likely a side suit is to force a trick on its holder, by card from the bottom.
const DANGER_FIRST: i32 = 14;
const DANGER_SECOND: i32 = 7;
const DANGER_THIRD: i32 = 3;
const DANGER_STEP: i32 = 2;
const DANGER_TOP: i32 = 2;

impl Sight<'_> {
    /// A Nil gives up no chance of losing the trick, however slight.
    pub(super) fn duck(&self, nil: bool) -> Choice {
        let (Some(led), Some((_, best))) = (self.tricks.led(), self.tricks.winning()) else {
            return self.exit();
        };
        let losers = self.legal - self.legal.beating(best);
        // A Nil shows partner its highest card; anyone else plays the lowest of equals.
        let shown =
            |card: Card| if nil { card } else { self.cheapest_top(losers.in_suit(card.suit())) };
        match losers.highest() {
            Some(card) if card.suit() == led => (shown(card), Tactic::Duck),
            // A spade under a higher one is the only safe way to be rid of it.
            Some(card) if card.is_spade() => (shown(card), Tactic::Shed),
            Some(card) => (shown(most_dangerous(losers, self.out).unwrap_or(card)), Tactic::Shed),
            None => {
                let lowest = low(self.legal);
                let beatable = if nil {
                    !self.out.beating(lowest).is_empty()
                } else {
                    self.higher(lowest) > NEARLY_TOP || self.rival_may_trump(lowest.suit())
                };
                if self.later.any() && beatable {
                    (lowest, Tactic::Lowest)
                } else {
                    (high(self.legal), Tactic::Unload)
                }
            }
        }
    }

    fn exit(&self) -> Choice {
        best_suit(self.legal, |cards| {
            let card = low(cards);
            let score = EXIT_UNBEATABLE * i32::from(self.is_top(card))
                + EXIT_PER_LOWER * self.lower(card)
                + EXIT_PER_HIGHER * self.higher(card);
            (score, (card, Tactic::LeadToLose))
        })
    }
}

/// The top card of the suit most likely to force a trick on its holder.
fn most_dangerous(hand: Cards, out: Cards) -> Option<Card> {
    let danger = |cards: &Cards| {
        let lower = |card| i32::from(out.below(card).len());
        let from_bottom =
            cards.into_iter().zip([DANGER_FIRST, DANGER_SECOND, DANGER_THIRD]).zip(0..);
        let forced: i32 = from_bottom
            .map(|((card, weight), round)| weight * (lower(card) - DANGER_STEP * round).max(0))
            .sum();
        forced + DANGER_TOP * lower(high(*cards))
    };
    suits(hand).max_by_key(danger).map(high)
}
