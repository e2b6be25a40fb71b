//! Who played which hands, and the result that a match leaves behind.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use spades_rules::{BySide, Game, Seat, Side};
use spades_table::Notes;

use super::{LastMatch, Mail, Person, Room};
use crate::rating::{Contestant, Stake, rate};
use crate::{
    Dismissal, Fate, Happening, MatchResult, MemberId, Notice, Offence, Part, PlayerId, Rating,
};

/// A player's time in a seat.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stint {
    player: PlayerId,
    pub(super) seat: Seat,
    hands: Range<usize>,
    fate: Fate,
    scores: [i32; 2],
    stake: Option<Stake>,
}

/// Less is better. The winner is first whatever the scores.
fn places(game: &Game) -> BySide<usize> {
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    let merit = |side| (Some(side) == winner, game.standing().scores[side]);
    let place = |side| game.rules().sides().filter(|&other| merit(other) > merit(side)).count();
    std::array::from_fn(|side| place(Side::new(side)))
}

impl Room {
    /// `None` unless the server knows them, and they have been dealt a hand.
    fn stint(&self, person: &Person, fate: Fate) -> Option<Stint> {
        let (table, seat) = (self.table.as_ref()?, person.seat?);
        let (rules, scores) = (table.game().rules(), table.game().standing().scores);
        let side = rules.side_of(seat);
        let rival =
            rules.sides().filter(|&other| other != side).map(|other| scores[other]).max()?;
        let hands = Some(table.first_hand(seat)..self.hand_count()).filter(|it| !it.is_empty())?;
        let stake = person.stake.clone();
        Some(Stint {
            player: person.player?,
            seat,
            hands,
            fate,
            scores: [scores[side], rival],
            stake,
        })
    }

    /// Takes a person out of the room. In a match their part is kept, and a bot takes their seat.
    pub(super) fn vacate(&mut self, now: u64, member: MemberId, fate: Fate, why: Dismissal) {
        let Ok(person) = self.person(member).cloned() else { return };
        if let Some((table, seat)) =
            self.table.as_ref().filter(|_| !self.is_finished()).zip(person.seat)
        {
            if table.game().sheet().len() > table.first_hand(seat) && !self.has_same_deals() {
                let record = table.public_record(0).write();
                self.mail.push(Mail::To(member, Notice::Finished { record, seat }));
            }
            if let Some(stint) = self.stint(&person, fate) {
                if let Some(wait) = self.leaving_wait(&person).filter(|_| fate == Fate::Left) {
                    let offence = Offence { player: stint.player, at: now, wait_until: now + wait };
                    self.unsaved.offences.push(offence);
                    self.spare_partner(seat);
                }
                self.state.departed.push(stint);
            }
            self.seat_bot(now, seat);
        }
        self.state.people.retain(|person| person.id != member);
        self.mail.push(Mail::Dismiss(member, why));
        self.lobby_changed();
    }

    fn spare_partner(&mut self, leaver: Seat) {
        let partner = self.state.settings.rules.partner(leaver).and_then(|seat| self.holder(seat));
        let came_alone = |it: &&Person| it.stake.as_ref().is_some_and(|stake| !stake.together);
        if let Some(partner) = partner.filter(|it| self.is_rated() && came_alone(it)) {
            self.tell(partner.id, Happening::RatingSpared);
        }
    }

    pub(super) fn has_departed(&self, player: PlayerId) -> bool {
        self.state.departed.iter().any(|stint| stint.player == player)
    }

    /// A public match that everyone has left ends there, so that the leavers take their losses.
    pub(super) fn note_finish(&mut self, now: u64) {
        let Some(table) = self.table.as_ref().filter(|_| !self.is_finished()) else { return };
        let is_deserted = self.mode().is_some() && self.state.people.is_empty();
        if table.game().outcome().is_none() && !is_deserted {
            return;
        }
        let record = table.public_record(0).write();
        if !self.has_same_deals() {
            self.give_out_result(now, record);
        }
        self.state.finished = Some(now);
        self.lobby_changed();
    }

    fn give_out_result(&mut self, now: u64, record: String) {
        let seats = self.seated().filter_map(|person| Some((person.id, person.seat?))).collect();
        let last = LastMatch { record, seats };
        let notices = last.seats.iter().filter_map(|&(id, _)| Some(Mail::To(id, last.notice(id)?)));
        self.mail.extend(notices);
        self.last_match = Some(last);
        if let Some(result) = self.result(now).filter(|result| !result.parts.is_empty()) {
            for person in &mut self.state.people {
                let part = result.parts.iter().find(|part| Some(part.player) == person.player);
                person.step = part.and_then(|part| Some(part.change.as_ref()?.all));
            }
            self.unsaved.results.push(result);
        }
        self.unsaved.last_match = true;
    }

    fn stints(&self, game: &Game) -> Vec<Stint> {
        let places = places(game);
        let finish = |person: &Person| {
            let side = game.rules().side_of(person.seat?);
            let fate = match game.outcome().and_then(|outcome| outcome.winner) {
                Some(winner) if winner == side => Fate::Won,
                None if places[side] == 0 => Fate::Drawn,
                _ => Fate::Lost,
            };
            self.stint(person, fate)
        };
        self.state.departed.iter().cloned().chain(self.seated().filter_map(finish)).collect()
    }

    fn result(&self, now: u64) -> Option<MatchResult> {
        let table = self.table.as_ref()?;
        let (rules, places) = (table.game().rules(), places(table.game()));
        let stints = self.stints(table.game());
        let contestants = Vec::from_iter(stints.iter().filter_map(|it| {
            Some(Contestant {
                player: it.player,
                seat: it.seat,
                fate: it.fate,
                stake: it.stake.as_ref()?,
            })
        }));
        let change = |seat| {
            let bot = Rating::of_bot(
                self.mode().filter(|mode| mode.rated)?.game,
                self.state.settings.bots,
            );
            rate(rules, bot, places, &contestants, contestants.iter().find(|it| it.seat == seat)?)
        };
        let part = |&Stint { player, seat, ref hands, fate, scores, .. }: &Stint| {
            let side = rules.side_of(seat).index();
            Part { player, seat, side, hands: hands.clone(), fate, scores, change: change(seat) }
        };
        Some(MatchResult {
            id: table.match_id().into(),
            at: now,
            mode: self.mode(),
            rules: self.rules_title(),
            record: self.nameless_record()?,
            parts: stints.iter().map(part).collect(),
        })
    }

    fn nameless_record(&self) -> Option<String> {
        let table = self.table.as_ref()?;
        let mut record = table.public_record(0);
        for Stint { player, seat, hands, .. } in self.stints(table.game()) {
            Notes::rename(&mut record, seat, hands.start, &format!("#{}", player.0));
        }
        Some(record.write())
    }

    /// If both have been here: the match's id and its finished hands, which are empty before the deal.
    pub(crate) fn evidence(&self, players: [PlayerId; 2]) -> Option<(String, String)> {
        let has_been_here = |player| self.person_of(player).is_some() || self.has_departed(player);
        (players.into_iter().all(has_been_here) && !self.has_same_deals()).then(|| {
            (self.match_id().unwrap_or_default().into(), self.nameless_record().unwrap_or_default())
        })
    }
}
