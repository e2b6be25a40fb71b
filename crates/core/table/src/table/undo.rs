//! Taking back a person's last decision, in solo play.

use spades_rules::{Action, Bid, Game, Seat};

use super::Table;

impl Table {
    /// How many actions of this hand came before the seat's last decision, and if that was a word,
    /// its place in the talk. Cards once seen stay seen and a score once counted stays counted, so
    /// neither a look nor a finished hand goes back.
    pub(super) fn undo_point(&self, seat: Seat) -> Option<(usize, Option<usize>)> {
        self.game.turn().filter(|_| self.company.is_none() && self.people().eq([seat]))?;
        let (rules, actions) = (self.game.rules(), self.game.actions(self.game.hand_count() - 1));
        let point = actions.iter().rposition(|&(actor, _)| actor == seat);
        let word = self.game.talk().iter().rposition(|&(speaker, _)| speaker == seat);
        match (point.map(|point| actions[point].1), word) {
            (Some(Action::Play(_)), _) => Some((point?, None)),
            (_, Some(_)) => {
                let auction = self.game.view(None).auction;
                let is_contract = |&(actor, action): &(Seat, Action)| {
                    let is_ours = rules.side_of(actor) == rules.side_of(seat);
                    is_ours && action != Action::Look && !auction.announces(rules, actor)
                };
                Some((actions.iter().position(is_contract).unwrap_or(actions.len()), word))
            }
            (Some(Action::Look | Action::Bid(Bid::BlindNil | Bid::Blind(_))), _) => None,
            _ => Some((point?, None)),
        }
    }

    pub(super) fn undo(&mut self, now: u64, seat: Seat) -> bool {
        let Some(game) = self.before_decision(seat) else { return false };
        self.game = game;
        // A forced card was no decision.
        while self.view(Some(seat)).legal.len() == 1
            && let Some(game) = self.before_decision(seat)
        {
            self.game = game;
        }
        self.notes.assisted = true;
        self.begin_turn(now);
        true
    }

    fn before_decision(&self, seat: Seat) -> Option<Game> {
        let (actions, word) = self.undo_point(seat)?;
        let mut game = self.game.rewound(self.game.hand_count() - 1, actions)?;
        for &(speaker, word) in self.game.talk()[..word.unwrap_or(0)].iter().skip(game.talk().len())
        {
            game.say(speaker, word).ok()?;
        }
        Some(game)
    }
}
