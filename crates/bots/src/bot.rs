//! The one way in to every level.

use spades_rules::{Action, Bid, Cards, Rng, Seat, View};

use crate::{Level, Reason, easy, normal};

/// A computer player. It keeps nothing between decisions, so one bot can fill any number of seats.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    bids_nil: bool,
}

/// An action, and why it was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    pub action: Action,
    pub reason: Reason,
}

impl Decision {
    pub(crate) fn new(action: Action, reason: Reason) -> Decision {
        Decision { action, reason }
    }
}

impl Bot {
    pub fn new(level: Level) -> Bot {
        Bot { level, bids_nil: true }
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
            (_, Level::Normal | Level::Hard | Level::Expert) => normal::decide(view, seat),
        }
    }
}

fn is_gamble(action: &Action) -> bool {
    matches!(action, Action::Bid(Bid::Nil | Bid::BlindNil | Bid::Blind(_)))
}

/// The cards that these actions play or pass.
pub(crate) fn cards_of(actions: &[Action]) -> Cards {
    let cards = actions.iter().filter_map(|action| match action {
        Action::Play(card) | Action::Pass(card) => Some(*card),
        _ => None,
    });
    cards.collect()
}
