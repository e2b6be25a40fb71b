//! Which cards are dominated, and which would make a partner wonder.

use spades_rules::{Card, Cards, Seat, View};

use super::candidate::Look;
use crate::cards::{high, is_live_nil, suits};
use crate::reason::{Goal, Reason, Tactic};

/// The seat to play, and the card that a sound player would expect of it.
pub(super) struct Manners<'a> {
    pub(super) view: &'a View,
    pub(super) me: Seat,
    pub(super) offered: Cards,
    pub(super) expected: Card,
    pub(super) reason: Reason,
}

impl Manners<'_> {
    /// For the cards of one run of equals.
    pub(super) fn look(&self, run: Cards) -> Look {
        let Some((winner, best)) = self.view.tricks.winning() else { return Look::Plain };
        let losers = self.offered - self.offered.beating(best);
        let card = high(run);
        if is_live_nil(self.view, self.me) {
            return self.look_of_nil(card, losers);
        }
        if run.contains(self.expected) {
            return Look::Plain;
        }
        let is_waste = losers.contains(card) && !(losers - run).below(card).is_empty();
        if is_waste && self.need() == self.view.tricks.left() && !self.faces_nil() {
            // With a partner, a high card may have to be got out of its way.
            let is_alone = self.view.rules.partner(self.me).is_none();
            return if is_alone { Look::Dominated } else { Look::Odd };
        }
        let takes_partners =
            card.beats(best) && !self.expected.beats(best) && self.is_partners_winner(winner, best);
        let is_master = self.view.unseen().above(card).is_empty();
        let throws_winner = losers.contains(card)
            && is_master
            && self.is_short()
            && !self.view.unseen().above(self.expected).is_empty();
        if takes_partners || throws_winner || self.leaves_nil_bare(card, best) {
            Look::Odd
        } else {
            Look::Plain
        }
    }

    /// A card that cannot win is free. The higher of two in a suit is the better one to be rid of,
    /// and a suit that holds no danger can wait.
    fn look_of_nil(&self, card: Card, losers: Cards) -> Look {
        if !losers.contains(card) {
            return if losers.is_empty() { Look::Plain } else { Look::Odd };
        }
        let is_dangerous = |card| !self.view.unseen().below(card).is_empty();
        let has_danger = suits(losers).any(|cards| is_dangerous(high(cards)));
        let is_spare = has_danger && !is_dangerous(card) && !card.is_spade();
        if is_spare || !losers.above(card).is_empty() { Look::Dominated } else { Look::Plain }
    }

    /// Whether the card costs more than the expected one, or lets go a trick that that would take,
    /// while the contract is still short.
    pub(super) fn is_careless(&self, card: Card) -> bool {
        let Some((_, best)) = self.view.tricks.winning() else { return false };
        let dearer = card > self.expected && card.suit() == self.expected.suit();
        let is_last = self.view.tricks.trick().len() + 1 == self.view.rules.players();
        let wasteful = match (self.expected.beats(best), card.beats(best)) {
            (true, true) => is_last && dearer,
            (true, false) => is_last,
            (false, false) => dearer,
            (false, true) => false,
        };
        wasteful && self.is_short() && !self.faces_nil()
    }

    fn is_short(&self) -> bool {
        (1..=self.view.tricks.left()).contains(&self.need())
    }

    /// The tricks that the contract lacks.
    fn need(&self) -> u8 {
        let View { rules, auction, tricks, .. } = self.view;
        let us = rules.side_of(self.me);
        let taken = auction.tricks_toward_contract(rules, tricks.won(), us);
        auction.contract(rules, us).unwrap_or(0).saturating_sub(taken)
    }

    /// Against a Nil, low cards are worth keeping.
    fn faces_nil(&self) -> bool {
        let rules = &self.view.rules;
        let mut rivals =
            rules.seats().filter(|&seat| rules.side_of(seat) != rules.side_of(self.me));
        rivals.any(|seat| is_live_nil(self.view, seat))
    }

    /// Whether partner has the trick, or has the top card of the suit on it.
    fn is_partners_winner(&self, winner: Seat, best: Card) -> bool {
        let View { rules, tricks, .. } = self.view;
        let is_last = tricks.trick().len() + 1 == rules.players();
        rules.partner(self.me) == Some(winner)
            && !is_live_nil(self.view, winner)
            && (is_last || self.view.unseen().above(best).is_empty())
    }

    /// Whether it gives partner's Nil less cover than the expected card does.
    fn leaves_nil_bare(&self, card: Card, best: Card) -> bool {
        match self.reason {
            Reason::Play(Tactic::Overtake | Tactic::Trump, Goal::Cover) => !card.beats(best),
            Reason::Play(Tactic::Shield, Goal::Cover) => card < self.expected,
            _ => false,
        }
    }
}
