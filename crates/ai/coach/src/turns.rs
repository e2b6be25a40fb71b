//! A finished hand, one action at a time.

use std::sync::Arc;

use spades_rules::{Action, EarlierHand, Game, Phase, Seat, View, Word};
use spades_table::Decision;

/// One action, and what its seat knew.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Turn {
    pub hand: usize,
    /// How many actions of the hand came before it.
    pub step: usize,
    /// Who chose it. A contract that the first partner changed in the talk is theirs, and `view`
    /// then has their cards in the second partner's seat.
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
        self.view.legal.len() > 1 && self.view.turn == self.view.seat
    }

    /// Whether an [`excerpt`](crate::excerpt) that stops here puts this choice to the same seat.
    pub fn can_be_set_again(&self) -> bool {
        self.view.seat == Some(self.seat)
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
    let talk = game.hand_record(hand).map_or(Vec::new(), |record| record.talk);
    let mut turns = Vec::new();
    for (step, &(seat, action)) in game.actions(hand).iter().enumerate() {
        if action != Action::Look {
            let (view, decision) = (replayed.view(seat), Decision::of(&replayed, seat));
            let earlier = Arc::clone(&earlier);
            let mut turn = Turn { hand, step, seat, action, view, earlier, decision };
            hear_talk(&mut replayed, &talk, &mut turn);
            turns.push(turn);
        }
        // The last word of a side's talk has made its bid.
        if replayed.actions(hand).len() == step {
            replayed.act(seat, action).expect("the game has taken this action before");
        }
    }
    turns
}

/// Says the words that led to this turn's contract, if any did, and gives it to whoever chose it.
fn hear_talk(game: &mut Game, talk: &[(Seat, Word)], turn: &mut Turn) {
    let Some(namer) = game.namer() else { return };
    let side = [Some(namer), game.rules().partner(namer)];
    for &(speaker, word) in talk.iter().filter(|said| side.contains(&Some(said.0))) {
        match word {
            Word::Proposes(_) if speaker == namer => turn.decision = Decision::of(game, namer),
            Word::Settles(tricks)
                if speaker != namer && !talk.contains(&(namer, Word::Proposes(tricks))) =>
            {
                turn.view = game.view(speaker).for_talk(game.talk());
                (turn.seat, turn.decision) = (speaker, Decision::of(game, speaker));
            }
            _ => {}
        }
        game.say(speaker, word).expect("the game has heard this word before");
    }
}
