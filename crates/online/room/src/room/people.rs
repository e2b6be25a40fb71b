//! Coming and going, and who is host.

use serde::{Deserialize, Serialize};
use spades_rules::Seat;
use spades_table::FaceDown;

use super::{Mail, Policy, Room};
use crate::rating::Stake;
use crate::{
    Dismissal, Fate, Happening, MemberId, Name, Notice, Objection, PlayerId, Presence, Profile,
    Step, Token,
};

/// How long someone is gone before a bot may stand in, and the host's role passes on.
pub const AWAY_MS: u64 = 45_000;
/// How many hashes of removed people a room remembers, and how many of those who went away.
const MOST_REMEMBERED: usize = 128;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Person {
    pub(super) id: MemberId,
    pub(super) secret_hash: Token,
    #[serde(default)]
    pub(super) player: Option<PlayerId>,
    pub(super) name: Name,
    #[serde(default)]
    pub(super) portrait: Option<u8>,
    /// Made the table, and is its host whenever not away.
    pub(super) founder: bool,
    /// Came from the list, or from Quick play.
    #[serde(default)]
    pub(super) stranger: bool,
    pub(super) seat: Option<Seat>,
    pub(super) next_seat: Option<Seat>,
    pub(super) claim: Option<Seat>,
    /// The seat whose holder had their name when they came.
    #[serde(default)]
    pub(super) namesake: Option<Seat>,
    pub(super) nonce: Option<Token>,
    #[serde(default)]
    pub(super) face_down: FaceDown,
    pub(super) wants_rematch: bool,
    /// Only in Quick play.
    #[serde(default)]
    pub(super) stake: Option<Stake>,
    /// What the finished match did to their rating.
    #[serde(default)]
    pub(super) step: Option<Step>,
    #[serde(skip)]
    whereabouts: Whereabouts,
    #[serde(skip)]
    pub(super) banned: bool,
    /// How many of their turns in a row the clock has made.
    #[serde(skip)]
    pub(super) missed: u8,
    /// The last thing that happened to them while they were gone.
    #[serde(skip)]
    pub(super) untold: Option<Happening>,
    #[serde(skip)]
    pub(super) chat_paid_until: u64,
}

#[derive(Clone, Copy, Default)]
enum Whereabouts {
    #[default]
    Here,
    Dropped {
        since: u64,
    },
    Away {
        since: u64,
    },
}

impl Person {
    pub(super) fn new(id: MemberId, secret_hash: Token, name: Name) -> Person {
        Person {
            id,
            secret_hash,
            player: None,
            name,
            portrait: None,
            founder: false,
            stranger: false,
            seat: None,
            next_seat: None,
            claim: None,
            namesake: None,
            nonce: None,
            face_down: FaceDown::default(),
            wants_rematch: false,
            stake: None,
            step: None,
            whereabouts: Whereabouts::Here,
            banned: false,
            missed: 0,
            untold: None,
            chat_paid_until: 0,
        }
    }

    pub(super) fn presence(&self) -> Presence {
        match self.whereabouts {
            Whereabouts::Here => Presence::Here,
            Whereabouts::Dropped { .. } => Presence::Dropped,
            Whereabouts::Away { .. } => Presence::Away,
        }
    }

    pub(super) fn absent_since(&self) -> Option<u64> {
        match self.whereabouts {
            Whereabouts::Here => None,
            Whereabouts::Dropped { since } | Whereabouts::Away { since } => Some(since),
        }
    }

    pub(super) fn away_at(&self) -> Option<u64> {
        self.absent_since()
            .filter(|_| self.presence() == Presence::Dropped)
            .map(|since| since + AWAY_MS)
    }

    pub(super) fn arrive(&mut self) {
        self.whereabouts = Whereabouts::Here;
    }

    pub(super) fn drop_out(&mut self, since: u64) {
        self.whereabouts = Whereabouts::Dropped { since };
    }
}

impl Room {
    pub(super) fn is_name_taken(&self, name: &str) -> bool {
        self.state.people.iter().any(|person| person.name.looks_like(name))
    }

    /// The person's last socket has closed; it was last heard from at `since`.
    pub(crate) fn lose(&mut self, now: u64, member: MemberId, since: u64) {
        let is_quick = self.mode().is_some();
        let Ok(person) = self.person_mut(member) else { return };
        if is_quick && person.seat.is_none() {
            return self.show_out(now, member, Dismissal::SearchAgain);
        }
        person.drop_out(since);
        self.state.touched = self.state.touched.max(since);
        self.lobby_changed();
    }

    /// Gives everyone who is missing their full time to return, since nobody could get in.
    pub(crate) fn excuse_absences(&mut self, now: u64) {
        for person in &mut self.state.people {
            if let Whereabouts::Dropped { since } | Whereabouts::Away { since } =
                &mut person.whereabouts
            {
                *since = now;
            }
        }
    }

    /// A spectator who stays away makes room for another, and so does anyone after a public match.
    pub(super) fn notice_absences(&mut self, now: u64) {
        let is_due = |it: &&Person| it.away_at().is_some_and(|at| at <= now);
        while let Some(id) = self.state.people.iter().find(is_due).map(|person| person.id) {
            if let Ok(person) = self.person_mut(id) {
                person.whereabouts =
                    Whereabouts::Away { since: person.absent_since().unwrap_or(now) };
            }
            self.lobby_changed();
        }
        let keeps_seats = self.mode().is_none() || !self.is_finished();
        let is_gone = |it: &&Person| {
            it.presence() == Presence::Away && !it.founder && !(keeps_seats && it.seat.is_some())
        };
        while let Some(id) = self.state.people.iter().find(is_gone).map(|person| person.id) {
            self.remember(id, false);
            self.state.people.retain(|person| person.id != id);
            self.lobby_changed();
        }
    }

    /// Adds a person to those who are kept out, or else to those whom a lock lets back.
    fn remember(&mut self, member: MemberId, removed: bool) {
        let Ok(person) = self.person(member) else { return };
        let hashes = [Some(person.secret_hash), person.player.map(|it| self.player_hash(it))];
        let list = if removed { &mut self.state.removed } else { &mut self.state.lapsed };
        list.retain(|&each| !hashes.contains(&Some(each)));
        list.extend(hashes.into_iter().flatten());
        list.drain(..list.len().saturating_sub(MOST_REMEMBERED));
    }

    /// Never a spectator but the founder: a host decides who may take over a seat and its cards.
    pub(super) fn host(&self) -> Option<MemberId> {
        let founder = self.state.people.iter().filter(|person| person.founder);
        let seated = |stranger| self.seated().filter(move |person| person.stranger == stranger);
        let mut line = founder.chain(seated(false)).chain(seated(true));
        let present = line.clone().find(|person| person.presence() != Presence::Away);
        let has_host = matches!(self.state.policy, Policy::Friends);
        present.or(line.next()).map(|person| person.id).filter(|_| has_host)
    }

    pub(crate) fn show_out(&mut self, now: u64, member: MemberId, why: Dismissal) {
        let Ok(person) = self.person(member) else { return };
        let (name, bot) = (person.name.clone(), person.seat.is_some() && self.is_playing());
        let is_missed = person.seat.is_some() || self.mode().is_none();
        let happening = match why {
            Dismissal::Removed => Some(Happening::Removed { name, bot }),
            Dismissal::SearchAgain | Dismissal::Crowded(_) => None,
            _ => is_missed.then_some(Happening::Left { name, bot }),
        };
        self.remember(member, why == Dismissal::Removed);
        self.vacate(now, member, Fate::Left, why);
        self.mail.extend(happening.map(|happening| Mail::All(Notice::Told(happening))));
        // A lock with nobody left to open it would shut the table for good.
        self.state.locked &= self.host().is_some();
    }

    /// Now, or when they are back.
    pub(crate) fn tell(&mut self, member: MemberId, happening: Happening) {
        match self.person_mut(member) {
            Ok(person) if person.presence() != Presence::Here => person.untold = Some(happening),
            _ => self.mail.push(Mail::To(member, Notice::Told(happening))),
        }
    }

    /// The claimant becomes the seat's holder, whose old device loses it.
    pub(super) fn hand_over(&mut self, now: u64, claimant: MemberId, seat: Seat) {
        let people = &mut self.state.people;
        let holder = people.iter().position(|person| person.seat == Some(seat));
        let new = people.iter().position(|person| person.id == claimant);
        let (Some(holder), Some(new)) = (holder, new) else { return };
        let Person { id, secret_hash, player, whereabouts, founder, nonce, banned, .. } =
            people[new];
        let old = people[holder].clone();
        let old_id = old.id;
        self.mail.push(Mail::Dismiss(old_id, Dismissal::Moved));
        let founder = founder || old.founder;
        people[holder] =
            Person { id, secret_hash, player, whereabouts, founder, nonce, banned, ..old };
        people.remove(new);
        if let Some(last) = &mut self.last_match {
            last.seats.iter_mut().filter(|seat| seat.0 == old_id).for_each(|seat| seat.0 = id);
            self.mail.extend(last.notice(id).map(|notice| Mail::To(id, notice)));
            self.unsaved.last_match = true;
        }
        if matches!(whereabouts, Whereabouts::Here) {
            self.give_back(now, seat);
        }
        self.lobby_changed();
    }

    /// Follows a player's new name, or their ban.
    pub(crate) fn refresh(&mut self, now: u64, profile: &Profile) {
        let Some(&Person { id, seat, stranger, .. }) = self.person_of(profile.id) else { return };
        if profile.banned && stranger {
            return self.show_out(now, id, Dismissal::Banned);
        } else if profile.banned {
            self.list(false);
        }
        if self.terms().is_some() {
            // An event has names of its own.
            return;
        }
        let others = || self.state.people.iter().filter(|other| other.id != id);
        let name =
            profile.name.clone().apart_from(|name| others().any(|it| it.name.looks_like(name)));
        if let Some((table, seat)) =
            self.table.as_mut().filter(|_| self.state.finished.is_none()).zip(seat)
        {
            table.rename(seat, name.as_str());
        }
        if let Ok(person) = self.person_mut(id) {
            (person.name, person.banned) = (name, profile.banned);
        }
        self.lobby_changed();
    }

    /// The player has deleted themselves.
    pub(crate) fn forget(&mut self, now: u64, player: PlayerId) {
        if let Some(person) = self.person_of(player) {
            self.show_out(now, person.id, Dismissal::SignedOut);
        }
    }

    pub(crate) fn players_here(&self) -> impl Iterator<Item = PlayerId> {
        self.state.people.iter().filter_map(|person| person.player)
    }

    pub(crate) fn connected(&self) -> usize {
        self.state.people.iter().filter(|person| person.presence() == Presence::Here).count()
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = &Person> + Clone {
        self.state.people.iter().filter(|person| person.seat.is_some())
    }

    pub(super) fn holder(&self, seat: Seat) -> Option<&Person> {
        self.state.people.iter().find(|person| person.seat == Some(seat))
    }

    pub(super) fn person_of(&self, player: PlayerId) -> Option<&Person> {
        self.state.people.iter().find(|person| person.player == Some(player))
    }

    pub(super) fn person(&self, id: MemberId) -> Result<&Person, Objection> {
        self.state.people.iter().find(|person| person.id == id).ok_or(Objection::NoSuchMember)
    }

    pub(super) fn person_mut(&mut self, id: MemberId) -> Result<&mut Person, Objection> {
        self.state.people.iter_mut().find(|person| person.id == id).ok_or(Objection::NoSuchMember)
    }
}
