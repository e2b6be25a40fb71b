//! Team bidding out loud: what partners say between the announcement and the contract.

use serde::{Deserialize, Serialize};

use crate::auction::{check_range, require};
use crate::hand::Hand;
use crate::{Action, Bid, Bidding, Phase, Refusal, Rules, Seat, View};

/// One step of a side's talk. The first partner has already announced what they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Word {
    /// The second partner's sure tricks and possibles.
    Holds { sure: u8, possible: u8 },
    /// Either partner suggests a contract.
    Proposes(u8),
    /// The other agrees or changes it. This makes the second partner's bid.
    Settles(u8),
}

impl Hand {
    /// The second partner whose turn it is, once their side can talk.
    pub(crate) fn namer(&self, rules: &Rules) -> Option<Seat> {
        let talks = rules.options().bidding == Bidding::Team && self.phase == Phase::Bidding;
        self.turn(rules).filter(|&seat| {
            talks && !self.auction.announces(rules, seat) && !self.auction.is_face_down(seat)
        })
    }

    /// Changes nothing if it refuses.
    pub(crate) fn say(&mut self, rules: &Rules, seat: Seat, word: Word) -> Result<(), Refusal> {
        let namer = self.namer(rules).ok_or(Refusal::WrongPhase)?;
        require(seat == namer || Some(seat) == rules.partner(namer), Refusal::NotYourTurn)?;
        let last = self.talk.last().filter(|said| rules.side_of(said.0) == rules.side_of(seat));
        let contract = |tricks| Action::Bid(Bid::Tricks(tricks));
        match (last, word) {
            (None, Word::Holds { sure, possible }) => {
                require(seat == namer, Refusal::NotYourTurn)?;
                check_range(sure.saturating_add(possible), 0, rules.hand_size())?;
            }
            (Some((_, Word::Holds { .. })), Word::Proposes(tricks)) => {
                self.auction.check(rules, &self.before, namer, None, contract(tricks))?;
            }
            (Some(&(proposer, Word::Proposes(_))), Word::Settles(tricks)) => {
                require(seat != proposer, Refusal::NotYourTurn)?;
                self.act(rules, namer, contract(tricks))?;
            }
            _ => return Err(Refusal::WrongPhase),
        }
        self.talk.push((seat, word));
        Ok(())
    }
}

impl View {
    /// A partner's next word in `talk`, put as the bid that it amounts to, so that whatever can bid
    /// can talk. To say what they hold, the second partner sits as if first; to weigh a contract,
    /// the first sits as if second. It holds no card but this view's.
    #[must_use]
    pub fn for_talk(&self, talk: &[(Seat, Word)]) -> View {
        let rules = &self.rules;
        let Some((me, partner)) = self.seat.and_then(|me| Some((me, rules.partner(me)?))) else {
            return self.clone();
        };
        let held = talk.iter().find_map(|&(seat, word)| match word {
            Word::Holds { sure, possible } if [me, partner].contains(&seat) => {
                Some((sure, possible))
            }
            _ => None,
        });
        let mut view = self.clone();
        let seat = match held {
            Some(_) if !self.auction.announces(rules, me) => me,
            Some((sure, possible)) => {
                view.auction = view
                    .auction
                    .with_bid(rules, me, Bid::Tricks(sure))
                    .with_possibles(me, possible);
                partner
            }
            None => {
                view.auction = view.auction.before(rules, partner);
                partner
            }
        };
        if seat != me {
            // Those hands tell of the habits of whoever really sits there.
            view.earlier.clear();
        }
        (view.seat, view.turn) = (Some(seat), Some(seat));
        view.legal = view.auction.legal(rules, &view.standing, seat, view.hand.unwrap_or_default());
        view.legal.retain(|&action| held.is_none() || action != Action::Misdeal);
        view
    }
}
