//! Team bidding out loud: who speaks next, and what their bid means.

use serde::{Deserialize, Serialize};
use spades_rules::{Action, Bid, Refusal, Seat, View, Word};

use super::Table;

/// What the seat to act is asked in its side's talk. It answers with a bid or an announcement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Asked {
    Holding,
    Proposal,
    /// To agree to this contract, or change it.
    LastWord(u8),
}

impl Table {
    /// Makes partners in team bidding talk before the second names their contract.
    #[must_use]
    pub fn with_talk(mut self) -> Table {
        self.talks = true;
        self
    }

    /// Who is to act or speak.
    pub(super) fn turn(&self) -> Option<Seat> {
        self.asked().map(|(seat, _)| seat).or(self.game.turn())
    }

    pub(super) fn asked(&self) -> Option<(Seat, Asked)> {
        let (rules, second) = (self.game.rules(), self.game.namer().filter(|_| self.talks)?);
        let first = rules.partner(second)?;
        Some(match self.game.talk().last().filter(|said| [first, second].contains(&said.0)) {
            None => (second, Asked::Holding),
            Some(&(proposer, Word::Proposes(tricks))) => {
                (rules.partner(proposer)?, Asked::LastWord(tricks))
            }
            // The bot proposes, so that the person has the last word.
            Some(_) if self.is_person(second) && !self.is_person(first) => (first, Asked::Proposal),
            Some(_) => (second, Asked::Proposal),
        })
    }

    /// What a seat is shown, with the turn given to whoever is to speak.
    pub(super) fn view(&self, seat: Option<Seat>) -> View {
        let mut view = self.game.view(seat);
        if let Some((speaker, _)) = self.asked() {
            if seat == Some(speaker) {
                view.legal = view.for_talk(self.game.talk()).legal;
            } else if seat == view.turn {
                view.legal.clear();
            }
            view.turn = Some(speaker);
        }
        view
    }

    /// What the bot in the seat to act decides from. It goes along with its partner's proposal.
    pub(super) fn bots_view(&self, seat: Seat) -> View {
        let view = self.game.view_with_earlier(seat);
        let Some((_, asked)) = self.asked() else { return view };
        let mut view = view.for_talk(self.game.talk());
        if let Asked::LastWord(tricks) = asked {
            view.legal = vec![Action::Bid(Bid::Tricks(tricks))];
        }
        view
    }

    /// Makes an action, or during talk, says the word that it stands for.
    pub(super) fn act_or_say(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        let Some((speaker, asked)) = self.asked().filter(|_| action != Action::Look) else {
            return self.game.act(seat, action);
        };
        let word = match (asked, action) {
            _ if seat != speaker => return Err(Refusal::NotYourTurn),
            (Asked::Holding, Action::Misdeal) => return self.game.act(seat, action),
            (Asked::Holding, Action::Announce { sure, possible }) => Word::Holds { sure, possible },
            (Asked::Holding, Action::Bid(Bid::Tricks(sure))) => Word::Holds { sure, possible: 0 },
            (Asked::Proposal, Action::Bid(Bid::Tricks(tricks))) => Word::Proposes(tricks),
            (Asked::LastWord(_), Action::Bid(Bid::Tricks(tricks))) => Word::Settles(tricks),
            _ => return Err(Refusal::WrongPhase),
        };
        self.game.say(seat, word)
    }
}
