//! Who gets which seat.

use spades_rules::Seat;
use spades_table::{Player, Table};

use super::Room;
use crate::{MemberId, Objection, Presence, Settings};

/// For a bot whose usual name a person has.
const SPARE_NAMES: [&str; 7] = ["Alex", "Drew", "Quinn", "Avery", "Robin", "Jamie", "Taylor"];

impl Room {
    pub(super) fn configure(&mut self, settings: Settings) -> Result<(), Objection> {
        if self.table.is_some() {
            return Err(Objection::Started);
        } else if settings.clock.is_some_and(|seconds| seconds < Settings::SHORTEST_CLOCK) {
            return Err(Objection::ShortClock);
        }
        if settings.rules != self.state.settings.rules {
            self.state.house.clear();
        }
        self.state.settings = settings;
        // Those whose seats are gone move to any that are free.
        for index in 0..self.state.people.len() {
            if self.state.people[index].seat.is_some_and(|seat| !settings.rules.has_seat(seat)) {
                let free = settings.rules.seats().find(|&seat| self.holder(seat).is_none());
                self.state.people[index].seat = free;
            }
        }
        self.lobby_changed();
        Ok(())
    }

    pub(super) fn sit(&mut self, member: MemberId, seat: Option<Seat>) -> Result<(), Objection> {
        self.check_seat(seat)?;
        let wants_it = |other: &super::Person| other.seat == seat || other.next_seat == seat;
        let mut others = self.state.people.iter().filter(|other| other.id != member);
        if seat.is_some() && others.any(wants_it) {
            return Err(Objection::SeatTaken);
        }
        let started = self.table.is_some();
        let person = self.person_mut(member)?;
        match person.seat {
            _ if !started => person.seat = seat,
            None => (person.next_seat, person.claim) = (seat, None),
            held if held == seat => {}
            Some(_) => return Err(Objection::AlreadySeated),
        }
        self.lobby_changed();
        Ok(())
    }

    pub(super) fn arrange(
        &mut self,
        member: MemberId,
        seat: Option<Seat>,
    ) -> Result<(), Objection> {
        self.check_seat(seat)?;
        if self.table.is_some() {
            return Err(Objection::Started);
        }
        let vacated = self.person(member)?.seat;
        for person in &mut self.state.people {
            if person.id == member {
                person.seat = seat;
            } else if seat.is_some() && person.seat == seat {
                person.seat = vacated;
            }
        }
        self.lobby_changed();
        Ok(())
    }

    /// The host may be asked for their own seat while still in it, to change devices.
    pub(super) fn claim(&mut self, member: MemberId, seat: Seat) -> Result<(), Objection> {
        self.check_claim(member, seat)?;
        let person = self.person_mut(member)?;
        (person.claim, person.next_seat) = (Some(seat), None);
        self.lobby_changed();
        Ok(())
    }

    fn check_claim(&self, member: MemberId, seat: Seat) -> Result<(), Objection> {
        self.table()?;
        let holder = self.holder(seat).ok_or(Objection::NoSuchMember)?;
        if self.person(member)?.seat.is_some() {
            Err(Objection::AlreadySeated)
        } else if holder.presence() == Presence::Here && self.host() != Some(holder.id) {
            Err(Objection::NotAway)
        } else {
            Ok(())
        }
    }

    pub(super) fn answer(
        &mut self,
        now: u64,
        claimant: MemberId,
        agree: bool,
    ) -> Result<(), Objection> {
        let Some(seat) = self.person_mut(claimant)?.claim.take() else { return Ok(()) };
        self.lobby_changed();
        if agree {
            self.check_claim(claimant, seat)?;
            self.hand_over(now, claimant, seat);
        }
        Ok(())
    }

    pub(super) fn stand_in(&mut self, now: u64, seat: Seat) -> Result<(), Objection> {
        self.table()?;
        if self.holder(seat).is_none_or(|holder| holder.presence() != Presence::Away) {
            return Err(Objection::NotAway);
        }
        let level = self.state.settings.bots;
        if !self.has_stand_in(seat) {
            self.reseat(now, |table| table.set_stand_in(now, seat, Some(level)));
        }
        Ok(())
    }

    pub(super) fn give_back(&mut self, now: u64, seat: Seat) {
        if self.has_stand_in(seat) {
            self.reseat(now, |table| table.set_stand_in(now, seat, None));
        }
    }

    /// A finished match keeps the names of those who played it.
    pub(super) fn seat_bot(&mut self, now: u64, seat: Seat) {
        let Some(table) = self.table.as_ref().filter(|_| !self.is_finished()) else { return };
        let bot = self.bot(seat, &table.snapshot(None).players);
        self.reseat(now, |table| table.replace(now, seat, bot));
    }

    /// A seat goes to a new person only between hands.
    pub(super) fn seat_waiting(&mut self, now: u64) {
        if !self.table.as_ref().is_some_and(Table::is_between_hands) {
            return;
        }
        for index in 0..self.state.people.len() {
            let person = &mut self.state.people[index];
            let Some(seat) = person.next_seat.take() else { continue };
            person.seat = Some(seat);
            let player = Player { name: person.name.as_str().into(), bot: None };
            self.reseat(now, |table| table.replace(now, seat, player));
        }
    }

    /// By seat: the people, and bots in the rest.
    pub(super) fn players(&self) -> Vec<Player> {
        let mut players = Vec::new();
        for seat in self.state.settings.rules.seats() {
            players.push(match self.holder(seat) {
                Some(person) => Player { name: person.name.as_str().into(), bot: None },
                None => self.bot(seat, &players),
            });
        }
        players
    }

    fn bot(&self, seat: Seat, others: &[Player]) -> Player {
        let usual = Player::house_name(&self.state.settings.rules, seat);
        // At a solo table seat 0 is called "You".
        let mut names = (seat.index() > 0).then_some(usual).into_iter().chain(SPARE_NAMES);
        let free = |name: &&str| {
            !self.is_name_taken(name) && others.iter().all(|other| other.name != *name)
        };
        let name = names.find(free).unwrap_or("Bot");
        Player { name: name.into(), bot: Some(self.state.settings.bots) }
    }

    fn check_seat(&self, seat: Option<Seat>) -> Result<(), Objection> {
        let exists = seat.is_none_or(|seat| self.state.settings.rules.has_seat(seat));
        if exists { Ok(()) } else { Err(Objection::NoSuchSeat) }
    }

    /// Changes who plays a seat. If the table was waiting for them, that brings the next deal.
    fn reseat(&mut self, now: u64, change: impl FnOnce(&mut Table)) {
        let Some(table) = &mut self.table else { return };
        change(table);
        self.table_wake = Some(now);
        self.unsaved.hands = true;
        self.lobby_changed();
    }
}
