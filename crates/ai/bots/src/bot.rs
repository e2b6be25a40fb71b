//! The one way in to every level.

use std::borrow::Cow;
use std::sync::Arc;

use spades_net::Skill;
use spades_rules::{Action, Bid, Rng, View};

use crate::reason::{self, Hopes, Position};
use crate::search::{self, Effort, Searched};
use crate::{Analysis, Budget, Decision, Level, Network, Part, Reason, easy, normal, weights};

/// A computer player. It keeps nothing between decisions, so one bot can fill any number of seats.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    bids_nil: bool,
    effort: Effort,
    network: Option<Arc<Network>>,
}

enum Chosen {
    Ruled(Decision),
    Searched(Searched),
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

    /// Makes the search take partner to play as this level does, whatever partner has done so far.
    #[must_use]
    pub fn beside(mut self, partner: Level) -> Bot {
        self.effort.partner = Some(match partner {
            Level::Random | Level::Easy => Skill::Beginner,
            Level::Normal | Level::Hard => Skill::Steady,
            Level::Expert => Skill::Expert,
        });
        self
    }

    /// Plays out every action in `view.legal`, and the honest announcements. `None` off its turn.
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
        // Not through `decide`, so that a table's first download holds no reasons.
        Some(match self.choose(&self.narrowed(view), seed)? {
            Chosen::Ruled(decision) => decision.action,
            Chosen::Searched(searched) => searched.action(),
        })
    }

    /// The action that [`act`](Self::act) gives, with its reason.
    pub fn decide(&self, view: &View, seed: u64) -> Option<Decision> {
        let (narrowed, seat) = (self.narrowed(view), view.seat?);
        let mut decision = match self.choose(&narrowed, seed)? {
            Chosen::Ruled(decision) => decision,
            Chosen::Searched(searched) => return Some(searched.decision(&narrowed, seat)),
        };
        decision.reason = match (decision.action, decision.reason) {
            (_, Reason::Forced) if view.legal.len() > 1 => Reason::StandingIn,
            (Action::Play(card), ruled @ Reason::Play(..)) => {
                reason::of_card(&Position::new(view, seat), card, ruled, Hopes::default())
            }
            (_, reason) => reason,
        };
        Some(decision)
    }

    /// The view with only the actions that this bot would consider.
    fn narrowed<'a>(&self, view: &'a View) -> Cow<'a, View> {
        if self.bids_nil || !view.legal.iter().any(is_gamble) || view.legal.iter().all(is_gamble) {
            return Cow::Borrowed(view);
        }
        let mut careful = view.clone();
        careful.legal.retain(|action| !is_gamble(action));
        Cow::Owned(careful)
    }

    /// Chooses among `view.legal`.
    fn choose(&self, view: &View, seed: u64) -> Option<Chosen> {
        let seat = view.seat.filter(|_| view.seat == view.turn)?;
        let ruled = match (view.legal.as_slice(), self.level) {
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
                let (ruled, network) = (normal::by_rule(view, seat)?, self.network.as_deref());
                let searched = search::choose(view, seat, network, self.effort, ruled, seed);
                return Some(searched.map_or(Chosen::Ruled(ruled), Chosen::Searched));
            }
        };
        ruled.map(Chosen::Ruled)
    }
}

fn is_gamble(action: &Action) -> bool {
    matches!(action, Action::Bid(Bid::Nil | Bid::BlindNil | Bid::Blind(_)))
}
