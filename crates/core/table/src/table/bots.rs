//! The bots' turns: when they think, and when they are seen to act.

use spades_rules::{Action, Bid, Phase, Seat, View};

use super::{Decision, Effect, Table};
use crate::Level;

/// In company, what a searching bot is given for every decision at any pace, forced or not.
const SEARCH_MS: u64 = 500;

/// A decision for a bot to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    pub number: u64,
    pub level: Level,
    pub seed: u64,
    pub view: View,
    /// The bot is minding a person's seat, and so takes no gamble for them.
    pub stand_in: bool,
    /// When the action will be shown. A later answer holds the table up.
    pub due: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BotTurn {
    Idle,
    Thinking {
        since: u64,
    },
    /// Decided, and waiting for the pace to allow it.
    Holding {
        since: u64,
        action: Action,
    },
}

impl BotTurn {
    pub(super) fn decide(&mut self, action: Action) {
        if let BotTurn::Thinking { since } = *self {
            *self = BotTurn::Holding { since, action };
        }
    }
}

impl Table {
    pub(super) fn start_thinking(&mut self, now: u64) -> Option<Effect> {
        let seat = self.turn().filter(|_| self.bot_turn == BotTurn::Idle)?;
        let level = self.level(seat)?;
        if self.blind_partner(seat).is_some() {
            return None;
        }
        self.bot_turn = BotTurn::Thinking { since: now };
        self.task += 1;
        Some(Effect::Think(Box::new(Task {
            number: self.task,
            level,
            seed: self.notes.bot_seed(seat, Decision::of(&self.game, seat)),
            view: self.bots_view(seat),
            stand_in: self.notes.bots[seat.index()].is_none(),
            due: self.bot_due(seat, now),
        })))
    }

    /// Makes the action that a bot is holding, if its time has come.
    pub(super) fn release_bot(&mut self, now: u64, effects: &mut Vec<Effect>) -> bool {
        let (BotTurn::Holding { since, action }, Some(seat)) = (self.bot_turn, self.turn()) else {
            return false;
        };
        // Picking up the cards takes no time of its own.
        let due = if action == Action::Look { now } else { self.bot_due(seat, since) };
        if now < due {
            effects.push(Effect::Wake { at: due });
            return false;
        }
        // A bot that answers illegally must not stall the people at its table.
        let mut choices = std::iter::once(action).chain(self.view(Some(seat)).legal);
        let acted = choices.any(|action| self.act(now, seat, action).is_ok());
        debug_assert!(acted, "the seat to act always has a legal action");
        acted
    }

    /// The bot that decides for the seat now, if one does.
    pub(super) fn level(&self, seat: Seat) -> Option<Level> {
        self.notes.bots[seat.index()].or(self.stand_in(seat)).or(self.hurried(seat))
    }

    /// A bot leaves its cards down while its human partner can still take a blind contract.
    pub(super) fn blind_partner(&self, bot: Seat) -> Option<Seat> {
        let partner = self.game.rules().partner(bot).filter(|&partner| self.is_person(partner))?;
        let legal = self.game.view(partner).legal;
        legal.iter().any(|action| matches!(action, Action::Bid(Bid::Blind(_)))).then_some(partner)
    }

    /// The wait depends on public facts alone, so it never shows that a card was forced.
    fn bot_due(&self, seat: Seat, since: u64) -> u64 {
        let view = self.game.view(None);
        let opening = view.plays.is_empty() && view.auction.bids().iter().all(Option::is_none);
        let wait = match view.phase {
            Phase::Drawing | Phase::Passing => self.pace.turn_ms() / 2,
            _ if opening => self.pace.turn_ms() + self.pace.deal_ms(),
            _ if view.tricks.trick().is_empty() && !view.plays.is_empty() => {
                self.pace.turn_ms() / 2 + self.pace.trick_ms()
            }
            _ => self.pace.turn_ms(),
        };
        let paced = self.turn_began.unwrap_or_default() + u64::from(wait);
        let searches = self.company.is_some() && self.level(seat) >= Some(Level::Hard);
        if searches { paced.max(since + SEARCH_MS) } else { paced }
    }
}
