//! From a [`Game`] to its [`Record`].

use super::{HandRecord, Record};
use crate::game::Played;
use crate::hand::Hand;
use crate::{Action, Ending, Game, Rules, Seat};

impl Game {
    /// The whole match, the unplayed cards of the last hand included. A deal that has just been
    /// thrown in is recorded as it was before the call.
    pub fn record(&self) -> Record {
        let hands = (0..self.hand_count()).filter_map(|index| self.hand_record(index));
        Record {
            start: *self.start(),
            hands: hands.collect(),
            stopped: self.outcome().is_some_and(|outcome| outcome.ending == Ending::Stopped),
            ..Record::new(*self.rules())
        }
    }

    /// One hand (from 0) of the [`record`](Game::record).
    pub fn hand_record(&self, index: usize) -> Option<HandRecord> {
        Some(match self.hands().get(index)? {
            Played::Elsewhere(entry) => entry.clone(),
            Played::Here(hand) => HandRecord {
                adjustments: self
                    .sheet()
                    .get(index)
                    .map_or(Vec::new(), |row| row.adjustments.clone()),
                ..capture(hand, self.rules())
            },
        })
    }
}

fn capture(hand: &Hand, rules: &Rules) -> HandRecord {
    let auction = &hand.auction;
    let actions = hand.actions.iter().map(|&(_, action)| action);
    let dealt = hand.dealt();
    let bidders = rules.seats().filter(|_| !hand.before.bids_itself(rules));
    // A first partner whose side went blind before they spoke is left blank, to show who called it.
    let spoken_for = |seat| {
        let bid = |&(actor, action): &(Seat, Action)| {
            actor == seat && matches!(action, Action::Bid(_) | Action::Announce { .. })
        };
        auction.order(rules).take(rules.side_count()).any(|first| first == seat)
            && !hand.actions.iter().any(bid)
    };
    let any_possibles = rules.seats().any(|seat| auction.possibles(seat) > 0);
    let passes = hand.passes.iter().filter(|pass| !pass.cards.is_empty()).map(|pass| {
        let given = hand.actions.iter().filter_map(|&(seat, action)| match action {
            Action::Pass(card) if seat == pass.from => Some(card),
            _ => None,
        });
        (pass.from, given.collect())
    });
    HandRecord {
        dealer: Some(auction.dealer()),
        misdeals: hand.misdeals.clone(),
        stock: hand.deal.stock.clone(),
        draws: actions.filter(|action| matches!(action, Action::Keep | Action::Discard)).collect(),
        deal: rules.seats().map(|seat| dealt[seat].into_iter().rev().collect()).collect(),
        face_down: rules.seats().filter(|&seat| auction.is_face_down(seat)).collect(),
        bids: bidders.map(|seat| auction.bid(seat).filter(|_| !spoken_for(seat))).collect(),
        possibles: rules
            .seats()
            .filter(|_| any_possibles)
            .map(|seat| auction.possibles(seat))
            .collect(),
        talk: hand.talk.clone(),
        passes: passes.collect(),
        plays: hand.plays().map(|(_, card)| card).collect(),
        ..HandRecord::default()
    }
}
