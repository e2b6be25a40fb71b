//! Who gets which seat.

use spades_rules::Seat;
use spades_table::{Player, Table};

use super::{Mail, Room};
use crate::name::BOT;
use crate::{Happening, MemberId, Notice, Objection, Presence, Settings};

/// For a bot whose usual name a person has.
const SPARE_NAMES: [&str; 7] = ["Alex", "Drew", "Quinn", "Avery", "Robin", "Jamie", "Taylor"];

impl Room {
    pub(super) fn configure(&mut self, settings: Settings) -> Result<(), Objection> {
        if self.table.is_some() {
            return Err(Objection::Started);
        }
        if settings.checked()?.rules != self.state.settings.rules {
            self.state.house.clear();
        }
        self.state.settings = settings;
        self.forget_claims();
        // Those whose seats are gone move to any that are free.
        for index in 0..self.state.people.len() {
            if self.state.people[index].seat.is_some_and(|seat| !settings.rules.has_seat(seat)) {
                let free = settings.rules.seats().find(|&seat| self.holder(seat).is_none());
                self.state.people[index].seat = free;
                if free.is_none() {
                    self.tell(self.state.people[index].id, Happening::UnseatedByRules);
                }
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
            _ if !started => (person.seat, person.claim) = (seat, None),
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
        let displaced = seat.and_then(|seat| self.holder(seat)).map(|person| person.id);
        for (id, new) in displaced.map(|id| (id, vacated)).into_iter().chain([(member, seat)]) {
            let old = std::mem::replace(&mut self.person_mut(id)?.seat, new);
            if old.is_some() && new.is_none() && self.host() != Some(id) {
                self.tell(id, Happening::UnseatedByHost);
            }
        }
        self.forget_claims();
        self.lobby_changed();
        Ok(())
    }

    /// A claim names a seat, which may no longer be the same person's.
    fn forget_claims(&mut self) {
        let rules = self.state.settings.rules;
        for index in 0..self.state.people.len() {
            let person = &mut self.state.people[index];
            person.namesake = person.namesake.filter(|&seat| rules.has_seat(seat));
            if let (id, Some(_)) = (person.id, person.claim.take()) {
                self.tell(id, Happening::ClaimRefused);
            }
        }
    }

    /// Once there are cards, only the host may be asked for a seat while still in it, since they
    /// are the one who answers.
    pub(super) fn claim(&mut self, member: MemberId, seat: Seat) -> Result<(), Objection> {
        self.check_claim(member, seat)?;
        let person = self.person_mut(member)?;
        (person.claim, person.next_seat) = (Some(seat), None);
        self.lobby_changed();
        Ok(())
    }

    fn check_claim(&self, member: MemberId, seat: Seat) -> Result<(), Objection> {
        let (claimant, holder) =
            (self.person(member)?, self.holder(seat).ok_or(Objection::NoSuchMember)?);
        let is_in_use = self.table.is_some() && holder.presence() == Presence::Here;
        if claimant.seat.is_some() {
            Err(Objection::AlreadySeated)
        } else if claimant.stranger {
            Err(Objection::SeatTaken)
        } else if is_in_use && self.host() != Some(holder.id) {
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
        let checked = if agree { self.check_claim(claimant, seat) } else { Ok(()) };
        if agree && checked.is_ok() {
            self.hand_over(now, claimant, seat);
        } else {
            self.tell(claimant, Happening::ClaimRefused);
            self.lobby_changed();
        }
        checked
    }

    /// Someone alone with bots is their own host, so once they are away there is nobody to ask,
    /// and nobody else's match to spoil.
    pub(super) fn grant_lone_claim(&mut self, now: u64) {
        let Some(lone) = self.seated().next().filter(|it| it.presence() == Presence::Away) else {
            return;
        };
        let claimant = self.state.people.iter().find(|person| person.claim == lone.seat);
        if let Some(claimant) =
            claimant.filter(|_| self.seated().count() == 1 && self.host() == Some(lone.id))
        {
            _ = self.answer(now, claimant.id, true);
        }
    }

    /// Those that nobody holds or has been promised.
    pub(super) fn free_seats(&self) -> impl Iterator<Item = Seat> {
        let is_free = |&seat: &Seat| {
            self.state.people.iter().all(|it| it.seat.or(it.next_seat) != Some(seat))
        };
        self.state.settings.rules.seats().filter(is_free)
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
            if let Some(holder) = self.holder(seat) {
                self.tell(holder.id, Happening::StoodIn);
            }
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
            // A stranger who has gone must not be seated, and then held to have left.
            let is_ready = !person.stranger || person.presence() == Presence::Here;
            let Some(seat) = person.next_seat.take_if(|_| is_ready) else { continue };
            person.seat = Some(seat);
            self.mail.push(Mail::All(Notice::Told(Happening::Seated(person.name.clone()))));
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

    /// For a table that opens to strangers in the middle of a match.
    pub(super) fn mark_bots(&mut self) {
        let is_wanted = self.has_strangers() && !self.is_finished();
        let Some(table) = self.table.as_mut().filter(|_| is_wanted) else { return };
        for (seat, player) in self.state.settings.rules.seats().zip(table.snapshot(None).players) {
            if player.bot.is_some() && !player.name.starts_with(BOT) {
                table.rename(seat, &format!("{BOT} {}", player.name));
            }
        }
    }

    fn bot(&self, seat: Seat, others: &[Player]) -> Player {
        let usual = Player::house_name(&self.state.settings.rules, seat);
        // At a solo table seat 0 is called "You".
        let names = (seat.index() > 0).then_some(usual).into_iter().chain(SPARE_NAMES);
        // Strangers cannot know who is a person, so a bot says so wherever it is named.
        let mark = if self.has_strangers() { format!("{BOT} ") } else { String::new() };
        let free = |name: &String| {
            !self.is_name_taken(name) && others.iter().all(|other| other.name != *name)
        };
        let name = names.map(|name| format!("{mark}{name}")).find(free).unwrap_or(BOT.into());
        Player { name, bot: Some(self.state.settings.bots) }
    }

    fn check_seat(&self, seat: Option<Seat>) -> Result<(), Objection> {
        let exists = seat.is_none_or(|seat| self.state.settings.rules.has_seat(seat));
        if exists { Ok(()) } else { Err(Objection::NoSuchSeat) }
    }

    /// Changes who plays a seat. If the table was waiting for them, that brings the next deal.
    pub(super) fn reseat(&mut self, now: u64, change: impl FnOnce(&mut Table)) {
        let Some(table) = &mut self.table else { return };
        change(table);
        self.table_wake = Some(now);
        self.unsaved.hands = true;
        self.lobby_changed();
    }
}
