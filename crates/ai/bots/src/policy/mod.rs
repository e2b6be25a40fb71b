//! Rule-based card play: choose a goal for the trick, then a card for the goal.

mod attack;
mod cover;
mod duck;
mod goal;
mod lead;
mod sight;
mod stakes;
mod win;

use spades_rules::{Action, Auction, Card, Cards, Play, Rules, Standing, Tricks, View};

use self::sight::Sight;
use self::stakes::Stakes;
use crate::cards::{cards_of, high, low, suits};
use crate::reason::{Decision, Goal, Reason, Tactic};

/// The `normal` level's card play for one hand, fast enough for playouts.
///
/// It holds only public facts and is handed only the cards of the seat to play, so it cannot peek.
/// It never allocates.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    rules: Rules,
    /// The cards that may be in somebody's hand before play.
    pack: Cards,
    stakes: Stakes,
    beginner: bool,
}

/// A card and how it serves the goal.
type Choice = (Card, Tactic);

impl Policy {
    /// For a hand with these bids, played from this score.
    pub fn new(rules: &Rules, standing: &Standing, auction: &Auction) -> Policy {
        let stakes = Stakes::new(rules, standing, auction);
        Policy { rules: *rules, pack: rules.pack(), stakes, beginner: false }
    }

    /// For the viewing seat alone, which also knows what it threw away in the draw.
    pub(crate) fn of(view: &View) -> Policy {
        let pack = view.rules.pack() - view.discards;
        Policy { pack, ..Policy::new(&view.rules, &view.standing, &view.auction) }
    }

    /// Remembers no earlier trick, and wants every trick whatever the score.
    pub(crate) fn for_beginner(self) -> Policy {
        Policy { beginner: true, ..self }
    }

    /// The card for the seat to play, which holds `hand`: at least one card.
    #[inline]
    pub fn card(&self, tricks: &Tricks, hand: Cards) -> Card {
        self.explain(tricks, hand).0
    }

    /// The card of a beginner, or else of this policy.
    #[inline]
    pub(crate) fn card_as(&self, beginner: bool, tricks: &Tricks, hand: Cards) -> Card {
        if beginner { self.for_beginner().card(tricks, hand) } else { self.card(tricks, hand) }
    }

    /// The same card, with its reason.
    #[inline]
    pub fn explain(&self, tricks: &Tricks, hand: Cards) -> (Card, Reason) {
        self.among(tricks, hand, tricks.legal(hand))
    }

    /// For the viewing seat, which a request may have offered only some of its legal cards.
    pub(crate) fn decide(&self, view: &View) -> Option<Decision> {
        let (card, reason) = self.among(&view.tricks, view.hand?, cards_of(&view.legal));
        Some(Decision::new(Action::Play(card), reason))
    }

    #[inline]
    fn among(&self, tricks: &Tricks, hand: Cards, legal: Cards) -> (Card, Reason) {
        if legal.bits().is_power_of_two() {
            return (low(legal), Reason::Forced);
        }
        let ((card, tactic), goal) = Sight::new(self, tricks, hand, legal).choose();
        (card, Reason::Play(tactic, goal))
    }

    /// Plays every seat to the end of the hand.
    pub fn play_out(&self, play: &mut Play) {
        while !play.tricks().is_over() {
            play.play(self.card(play.tricks(), play.hand(play.tricks().turn())));
        }
    }
}

impl Sight<'_> {
    fn choose(&self) -> (Choice, Goal) {
        if self.nils.has(self.seat) {
            return (self.duck(true), Goal::Nil);
        }
        if let Some(partner) = self.partner.filter(|&partner| self.nils.has(partner)) {
            return self.cover(partner);
        }
        let goal = self.goal();
        if self.nils.any() && !self.policy.beginner {
            return self.attack(goal);
        }
        (self.pursue(goal), goal)
    }

    fn pursue(&self, goal: Goal) -> Choice {
        if goal.wants_tricks() { self.win() } else { self.duck(false) }
    }
}

/// The best-scoring choice of those that `score` makes for each suit of `cards`.
#[inline]
fn best_suit(cards: Cards, score: impl Fn(Cards) -> (i32, Choice)) -> Choice {
    let best = suits(cards).map(score).max_by_key(|&(score, _)| score);
    best.map_or((low(cards), Tactic::Lowest), |(_, choice)| choice)
}
