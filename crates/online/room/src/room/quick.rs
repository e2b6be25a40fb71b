//! A table that the server runs: dealing it, filling its bots' seats, and what absence costs.

use spades_rules::{Seat, Side};
use spades_table::FaceDown;

use super::{Mail, Person, Policy, Random, Room};
use crate::rating::{Stake, nearest_bot};
use crate::{
    Dismissal, Fate, Happening, MemberId, Mode, Offence, PlayerId, Presence, Profile, QuickGame,
    Token,
};

/// How long the deal waits for everyone's nonce: at a casual table, and at a rated one.
const NONCE_MS: [u64; 2] = [2000, 8000];
/// How long someone may be gone before they have left: with other people seated, and with none.
const RETURN_MS: [u64; 2] = [120_000, 600_000];
/// How long someone who kept a rated table from being dealt stays out, so that the others can play.
const NO_SHOW_MS: u64 = 30_000;
/// People who all drop within this time have met one outage.
const OUTAGE_MS: u64 = 40_000;
/// How many turns in a row the clock may make before a connected player has left.
const MOST_MISSED: u8 = 3;
/// A casual match takes arrivals until it has dealt this many hands, or a side has this score.
const LATEST_ARRIVAL: (usize, i32) = (4, 200);

pub(crate) struct Entrant<'a> {
    pub(crate) profile: &'a Profile,
    pub(crate) seat: Seat,
    pub(crate) together: bool,
    pub(crate) face_down: FaceDown,
}

impl Room {
    /// Its bots are of the level nearest to its people.
    pub(crate) fn quick(now: u64, mode: Mode, entrants: &[Entrant], random: &mut Random) -> Room {
        let means = entrants.iter().map(|each| each.profile.ratings_in(mode.game).all.mean);
        let bots = nearest_bot(mode.game, means.sum::<f64>() / entrants.len() as f64);
        let link_hash = Token::new(random().as_chunks().0[0]);
        let mut room = Room::empty(now, link_hash, mode.game.settings(bots), random);
        let deal_by = now + NONCE_MS[usize::from(mode.rated)];
        room.state.policy = Policy::Quick { mode, people: entrants.len(), deal_by };
        room.state.house = mode.game.name().into();
        room.take_in(mode.game, entrants);
        room
    }

    /// Into a match under way, they come as waiting for their seats.
    pub(crate) fn take_in(&mut self, game: QuickGame, entrants: &[Entrant]) {
        let table = Vec::from_iter(entrants.iter().map(|each| each.profile.id));
        let started = self.table.is_some();
        for &Entrant { profile, seat, together, face_down } in entrants {
            let person = self.enrol(self.player_hash(profile.id), profile.name.clone());
            (person.player, person.portrait) = (Some(profile.id), profile.portrait);
            (person.stranger, person.face_down) = (true, face_down);
            person.stake = Some(Stake::new(profile, game, together, &table));
            *(if started { &mut person.next_seat } else { &mut person.seat }) = Some(seat);
        }
        self.lobby_changed();
    }

    /// Whether it is a casual match with a bot's seat, and enough left to play.
    pub(crate) fn takes_arrivals(&self) -> bool {
        let Some(game) = self.table.as_ref().map(|table| table.game()) else { return false };
        let (hands, score) = LATEST_ARRIVAL;
        self.mode().is_some_and(|mode| !mode.rated)
            && !self.is_finished()
            && game.hand_count() <= hands
            && game.rules().sides().all(|side| game.standing().scores[side] < score)
            && self.seated().any(|person| person.presence() == Presence::Here && person.missed == 0)
            && self.free_seats().next().is_some()
    }

    /// Bots' seats for one player or two partners. Nobody is sent back to a match that they left.
    pub(crate) fn seats_for(&self, party: &[&Profile]) -> Option<Vec<Seat>> {
        let is_unwelcome = |it: &&Profile| self.is_avoided_by(it) || self.has_departed(it.id);
        if party.iter().any(is_unwelcome) {
            return None;
        }
        let free = Vec::from_iter(self.free_seats());
        free.iter().find_map(|&seat| match party.len() {
            1 => Some(vec![seat]),
            _ => Some(vec![
                seat,
                self.state.settings.rules.partner(seat).filter(|it| free.contains(it))?,
            ]),
        })
    }

    /// The player's place in Quick play here, if it still binds them, and whether it is a seat.
    pub(crate) fn engagement(&self, player: PlayerId) -> Option<(MemberId, bool)> {
        let person =
            self.person_of(player).filter(|_| self.mode().is_some() && !self.is_finished())?;
        Some((person.id, person.seat.is_some()))
    }

    /// Until then, a page that loses its socket should look for a game again and not for this table.
    pub(crate) fn is_settled_for(&self, member: MemberId) -> bool {
        self.mode().is_none()
            || self.table.is_some() && self.person(member).is_ok_and(|person| person.seat.is_some())
    }

    /// The time in which no hall had the room is not held against those who have yet to answer.
    pub(super) fn put_off_deal(&mut self, now: u64) {
        if let Policy::Quick { mode, deal_by, .. } = &mut self.state.policy
            && now < *deal_by
        {
            *deal_by = now + NONCE_MS[usize::from(mode.rated)];
        }
    }

    /// Does what a host and the other players would do at a friends' table.
    pub(super) fn run_quick(&mut self, now: u64, random: &mut Random) {
        let Policy::Quick { mode, people, deal_by } = self.state.policy else { return };
        if self.table.is_none() {
            let is_ready = |it: &Person| it.nonce.is_some() && it.presence() == Presence::Here;
            let answered = self.seated().filter(|person| is_ready(person)).count();
            if answered < people && now >= deal_by {
                if answered > 0 {
                    self.note_no_shows(now, |person| !is_ready(person));
                }
                self.send_back(now, |person| mode.rated || person.presence() != Presence::Here);
            }
            if (answered == people || now >= deal_by) && !self.state.people.is_empty() {
                self.deal(random);
            }
        } else if self.is_finished() {
            self.send_back(now, |person| person.seat.is_none());
        } else {
            self.mind_absences(now);
        }
    }

    pub(super) fn note_no_shows(&mut self, now: u64, is_one: impl Fn(&Person) -> bool) {
        let holds_others_up = self.is_rated() && self.table.is_none();
        let people = self.state.people.iter().filter(|person| holds_others_up && is_one(person));
        self.mail.extend(people.filter_map(|it| Some(Mail::Wait(it.player?, now + NO_SHOW_MS))));
    }

    /// To the queue, with nothing held against them.
    fn send_back(&mut self, now: u64, is_sent: impl Fn(&Person) -> bool) {
        while let Some(person) = self.state.people.iter().find(|person| is_sent(person)) {
            self.show_out(now, person.id, Dismissal::SearchAgain);
        }
    }

    fn mind_absences(&mut self, now: u64) {
        let rules = self.state.settings.rules;
        let has_person =
            |&side: &Side| rules.seats_of(side).any(|seat| self.holder(seat).is_some());
        let absences = || self.seated().map(Person::absent_since);
        let first_and_last = absences().min().flatten().zip(absences().max().flatten());
        // Partners against bots could arrange an outage, to escape a loss.
        let is_outage = self.seated().count() > 1
            && (!self.is_rated() || rules.sides().filter(has_person).count() > 1)
            && first_and_last.is_some_and(|(first, last)| last - first <= OUTAGE_MS);
        let is_overdue = |person: &&Person| self.forfeit_at(person).is_some_and(|at| at <= now);
        let overdue = Vec::from_iter(self.seated().filter(is_overdue).map(|person| person.id));
        if is_outage && !overdue.is_empty() {
            while let Some(person) = self.state.people.first() {
                self.vacate(now, person.id, Fate::CalledOff, Dismissal::SearchAgain);
            }
            return;
        }
        overdue.into_iter().for_each(|member| self.show_out(now, member, Dismissal::Forfeited));
        let away = self.seated().filter(|person| person.presence() == Presence::Away);
        for seat in Vec::from_iter(away.filter_map(|person| person.seat)) {
            _ = self.stand_in(now, seat);
        }
    }

    fn forfeit_at(&self, person: &Person) -> Option<u64> {
        if person.missed >= MOST_MISSED {
            return Some(0);
        }
        Some(person.absent_since()? + RETURN_MS[usize::from(self.seated().count() == 1)])
    }

    pub(super) fn quick_wake(&self) -> Option<u64> {
        match self.state.policy {
            Policy::Quick { deal_by, .. } if self.table.is_none() => Some(deal_by),
            Policy::Quick { .. } if !self.is_finished() => {
                self.seated().filter_map(|person| self.forfeit_at(person)).min()
            }
            _ => None,
        }
    }

    /// The clock has had a bot decide for this seat.
    pub(super) fn note_late(&mut self, seat: Seat) {
        let Some(holder) = self.holder(seat) else { return };
        let (id, counts) =
            (holder.id, holder.presence() == Presence::Here && self.leaving_wait(holder).is_some());
        let Ok(person) = self.person_mut(id) else { return };
        // Alone with bots it forfeits nothing, but it does keep arrivals away.
        person.missed = if counts { person.missed + 1 } else { 1 };
        let last_chance = person.missed + 1 == MOST_MISSED;
        if person.missed < MOST_MISSED {
            self.tell(id, Happening::TimedOut { last_chance });
        }
    }

    /// How long this person would wait if they left now. Leaving only bots, unrated, harms nobody.
    pub(super) fn leaving_wait(&self, person: &Person) -> Option<u64> {
        let is_playing = self.is_playing() && person.seat.is_some();
        let harms = is_playing && (self.is_rated() || self.seated().count() > 1);
        person.stake.as_ref().filter(|_| harms).map(|stake| Offence::wait_ms(stake.offences))
    }
}
