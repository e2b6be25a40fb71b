//! A finished hand, one action at a time.

use std::sync::Arc;

use spades_rules::{Action, EarlierHand, Game, Phase, Seat, View};
use spades_table::Decision;

/// One action, and what its seat knew.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    pub hand: usize,
    /// How many actions of the hand came before it.
    pub step: usize,
    pub seat: Seat,
    pub action: Action,
    pub view: View,
    /// What a bot was shown besides the view. The turns of a hand share one copy.
    pub(crate) earlier: Arc<[EarlierHand]>,
    pub(crate) decision: Decision,
}

impl Turn {
    /// Whether there was anything to decide.
    pub fn is_choice(&self) -> bool {
        self.view.legal.len() > 1 && self.view.turn == Some(self.seat)
    }

    /// The seed of this turn in the review that `seed` fixes. It is `seed` itself, as for a hint:
    /// the coach stirs it with the position.
    pub fn seed(&self, seed: u64) -> u64 {
        seed
    }

    /// From 1. `None` before play begins.
    pub fn trick(&self) -> Option<usize> {
        let View { plays, rules, phase, .. } = &self.view;
        (*phase == Phase::Playing).then(|| plays.len() / rules.players() + 1)
    }
}

/// The turns of a hand (from 0). Picking up the cards is not one: a record does not say when it
/// was done.
pub fn turns(game: &Game, hand: usize) -> Vec<Turn> {
    let Some(mut replayed) = game.rewound(hand, 0) else { return Vec::new() };
    let earlier: Arc<[EarlierHand]> = replayed.view_with_earlier(None).earlier.into();
    let mut turns = Vec::new();
    for (step, &(seat, action)) in game.actions(hand).iter().enumerate() {
        if action != Action::Look {
            let (view, decision) = (replayed.view(seat), Decision::of(&replayed, seat));
            let earlier = Arc::clone(&earlier);
            turns.push(Turn { hand, step, seat, action, view, earlier, decision });
        }
        replayed.act(seat, action).expect("the game has taken this action before");
    }
    turns
}
