//! The one way in to every level.

use std::sync::Arc;

use spades_rules::{Action, Bid, Rng, Seat, View};

use crate::search::{self, Effort};
use crate::{Analysis, Budget, Decision, Level, Network, Part, Reason, easy, normal, weights};

/// A computer player. It keeps nothing between decisions, so one bot can fill any number of seats.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    bids_nil: bool,
    effort: Effort,
    network: Option<Arc<Network>>,
}

impl Bot {
    pub fn new(level: Level) -> Bot {
        let (budget, network) = match level {
            Level::Expert => (Budget::EXPERT, weights::built_in_network()),
            _ => (Budget::HARD, None),
        };
        Bot { level, bids_nil: true, effort: Effort::new(budget), network }
    }

    /// Sets how much `hard` and `expert` think, and how much work an analysis gets.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Bot {
        self.effort.budget = budget;
        self
    }

    /// Hands `expert` its network; other levels have no use for it.
    ///
    /// It is built in, except in wasm. Without one, `expert` searches with the rule-based policy.
    #[must_use]
    pub fn with_network(self, network: Arc<Network>) -> Bot {
        Bot { network: Some(network).filter(|_| self.level == Level::Expert), ..self }
    }

    /// For measuring what a part of the search is worth.
    #[must_use]
    pub fn without(mut self, part: Part) -> Bot {
        self.effort.switch_off(part);
        self
    }

    /// Plays out every look, bid, pass or card in `view.legal`.
    ///
    /// `None` off its turn, and in a two-player draw. A misdeal gets no estimate.
    pub fn analyse(&self, view: &View, seed: u64) -> Option<Analysis> {
        let seat = view.seat.filter(|_| view.seat == view.turn)?;
        search::analyse(view, seat, self.network.as_deref(), self.effort, seed)
    }

    /// For minding an absent player's seat: it bids Nil or blind only when the rules leave no choice.
    #[must_use]
    pub fn stand_in(self) -> Bot {
        Bot { bids_nil: false, ..self }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// `None` unless it is the viewing seat's turn.
    pub fn act(&self, view: &View, seed: u64) -> Option<Action> {
        self.decide(view, seed).map(|decision| decision.action)
    }

    /// The action that [`act`](Self::act) gives, with its reason.
    pub fn decide(&self, view: &View, seed: u64) -> Option<Decision> {
        let seat = view.seat.filter(|_| view.seat == view.turn)?;
        if self.bids_nil || !view.legal.iter().any(is_gamble) || view.legal.iter().all(is_gamble) {
            return self.choose(view, seat, seed);
        }
        let mut careful = view.clone();
        careful.legal.retain(|action| !is_gamble(action));
        let mut decision = self.choose(&careful, seat, seed)?;
        if decision.reason == Reason::Forced {
            decision.reason = Reason::StandingIn;
        }
        Some(decision)
    }

    /// Chooses among `view.legal`.
    fn choose(&self, view: &View, seat: Seat, seed: u64) -> Option<Decision> {
        match (view.legal.as_slice(), self.level) {
            ([], _) => None,
            ([Action::Look], _) => Some(Decision::new(Action::Look, Reason::Look)),
            (&[only], _) => Some(Decision::new(only, Reason::Forced)),
            (legal, Level::Random) => {
                // Stirred with the position, so that one seed does not always pick the same place.
                let cards = view.unseen().bits() ^ (view.tricks.played().bits() << 1);
                let turn = (u64::from(view.standing.hands) << 8) + seat.index() as u64;
                let pick =
                    Rng::new(seed ^ Rng::new(cards ^ turn).next_u64()).below(legal.len() as u32);
                Some(Decision::new(legal[pick as usize], Reason::Random))
            }
            (_, Level::Easy) => easy::decide(view, seat),
            (_, Level::Normal) => normal::decide(view, seat),
            (_, Level::Hard | Level::Expert) => {
                search::decide(view, seat, self.network.as_deref(), self.effort, seed)
            }
        }
    }
}

fn is_gamble(action: &Action) -> bool {
    matches!(action, Action::Bid(Bid::Nil | Bid::BlindNil | Bid::Blind(_)))
}
