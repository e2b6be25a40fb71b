//! Coming and going, and who is host.

use serde::{Deserialize, Serialize};
use spades_rules::Seat;
use spades_table::FaceDown;

use super::{Mail, Room};
use crate::{Dismissal, Limits, MemberId, Name, Notice, Objection, Presence, Token};

/// How long someone is gone before a bot may stand in, and the host's role passes on.
pub const AWAY_MS: u64 = 45_000;
/// How many removed people a room remembers, and how many who stayed away.
const MOST_REMEMBERED: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Person {
    pub(super) id: MemberId,
    secret_hash: Token,
    pub(super) name: Name,
    #[serde(default)]
    pub(super) portrait: Option<u8>,
    /// Made the table, and is its host whenever not away.
    pub(super) founder: bool,
    pub(super) seat: Option<Seat>,
    pub(super) next_seat: Option<Seat>,
    pub(super) claim: Option<Seat>,
    pub(super) nonce: Option<Token>,
    #[serde(default)]
    pub(super) face_down: FaceDown,
    pub(super) wants_rematch: bool,
    #[serde(skip)]
    whereabouts: Whereabouts,
    #[serde(skip)]
    pub(super) chat_paid_until: u64,
}

#[derive(Clone, Copy, Default)]
enum Whereabouts {
    Here,
    Dropped {
        since: u64,
    },
    #[default]
    Away,
}

impl Person {
    pub(super) fn presence(&self) -> Presence {
        match self.whereabouts {
            Whereabouts::Here => Presence::Here,
            Whereabouts::Dropped { .. } => Presence::Dropped,
            Whereabouts::Away => Presence::Away,
        }
    }

    pub(super) fn away_at(&self) -> Option<u64> {
        match self.whereabouts {
            Whereabouts::Dropped { since } => Some(since + AWAY_MS),
            _ => None,
        }
    }

    pub(super) fn drop_out(&mut self, since: u64) {
        self.whereabouts = Whereabouts::Dropped { since };
    }
}

fn remember(secret_hashes: &mut Vec<Token>, secret_hash: Token) {
    secret_hashes.retain(|&each| each != secret_hash);
    if secret_hashes.len() == MOST_REMEMBERED {
        secret_hashes.remove(0);
    }
    secret_hashes.push(secret_hash);
}

impl Room {
    /// Lets in someone new, or welcomes someone back to their seat.
    pub(crate) fn admit(
        &mut self,
        now: u64,
        secret: Token,
        name: Option<Name>,
        limits: &Limits,
    ) -> Result<MemberId, Dismissal> {
        // Salted, so that the store does not show which tables one browser has been at.
        let secret_hash = secret.derive(&self.state.link_hash.reveal());
        let known = self.state.people.iter().position(|person| person.secret_hash == secret_hash);
        let index = match known {
            Some(index) => index,
            None => self.enrol(secret_hash, name, limits)?,
        };
        let person = &mut self.state.people[index];
        person.whereabouts = Whereabouts::Here;
        let (id, seat) = (person.id, person.seat);
        if let Some(seat) = seat {
            self.give_back(now, seat);
        }
        if !self.chat.is_empty() {
            self.mail.push(Mail::To(id, Notice::EarlierChat(self.chat.clone())));
        }
        self.state.touched = now;
        self.lobby_changed();
        Ok(id)
    }

    fn enrol(
        &mut self,
        secret_hash: Token,
        name: Option<Name>,
        limits: &Limits,
    ) -> Result<usize, Dismissal> {
        let seats = match self.table {
            Some(_) => self.seated().count(),
            None => self.state.settings.rules.players(),
        };
        if self.state.removed.contains(&secret_hash) {
            return Err(Dismissal::Removed);
        } else if self.state.locked && !self.state.lapsed.contains(&secret_hash) {
            return Err(Dismissal::Locked);
        } else if self.state.people.len() >= seats.saturating_add(limits.spectators) {
            return Err(Dismissal::Crowded(limits.spectators));
        }
        let name = name.ok_or(Dismissal::NameNeeded)?.apart_from(|name| self.is_name_taken(name));
        let founder = self.state.next_member == 0;
        self.state.people.push(Person {
            id: MemberId(self.state.next_member),
            secret_hash,
            name,
            portrait: None,
            founder,
            seat: founder.then_some(Seat::new(0)),
            next_seat: None,
            claim: None,
            nonce: None,
            face_down: FaceDown::default(),
            wants_rematch: false,
            whereabouts: Whereabouts::Here,
            chat_paid_until: 0,
        });
        self.state.next_member = self.state.next_member.saturating_add(1);
        Ok(self.state.people.len() - 1)
    }

    pub(super) fn is_name_taken(&self, name: &str) -> bool {
        self.state.people.iter().any(|person| person.name.as_str().eq_ignore_ascii_case(name))
    }

    /// The person's last socket has closed; it was last heard from at `since`.
    pub(crate) fn lose(&mut self, member: MemberId, since: u64) {
        if let Ok(person) = self.person_mut(member) {
            person.drop_out(since);
            self.state.touched = self.state.touched.max(since);
            self.lobby_changed();
        }
    }

    /// A spectator who stays away makes room for another.
    pub(super) fn notice_absences(&mut self, now: u64) {
        let mut noticed = false;
        self.state.people.retain_mut(|person| {
            if person.away_at().is_none_or(|at| now < at) {
                return true;
            }
            noticed = true;
            person.whereabouts = Whereabouts::Away;
            let stays = person.founder || person.seat.is_some();
            if !stays {
                remember(&mut self.state.lapsed, person.secret_hash);
            }
            stays
        });
        if noticed {
            self.lobby_changed();
        }
    }

    /// Never a spectator but the founder: a host decides who may take over a seat and its cards.
    pub(super) fn host(&self) -> Option<MemberId> {
        let founder = self.state.people.iter().filter(|person| person.founder);
        let mut line = founder.chain(self.seated());
        let present = line.clone().find(|person| person.presence() != Presence::Away);
        present.or(line.next()).map(|person| person.id)
    }

    pub(super) fn remove(&mut self, now: u64, member: MemberId) -> Result<(), Objection> {
        let secret_hash = self.person(member)?.secret_hash;
        remember(&mut self.state.removed, secret_hash);
        self.show_out(now, member, Dismissal::Removed);
        Ok(())
    }

    /// A bot takes any seat that this leaves in a match.
    pub(super) fn show_out(&mut self, now: u64, member: MemberId, why: Dismissal) {
        if let Ok(&Person { seat: Some(seat), .. }) = self.person(member) {
            self.seat_bot(now, seat);
        }
        self.state.people.retain(|person| person.id != member);
        // A lock with nobody left to open it would shut the table for good.
        self.state.locked &= self.host().is_some();
        self.mail.push(Mail::Dismiss(member, why));
        self.lobby_changed();
    }

    /// The claimant becomes the seat's holder, whose old device loses it.
    pub(super) fn hand_over(&mut self, now: u64, claimant: MemberId, seat: Seat) {
        let people = &mut self.state.people;
        let holder = people.iter().position(|person| person.seat == Some(seat));
        let new = people.iter().position(|person| person.id == claimant);
        let (Some(holder), Some(new)) = (holder, new) else { return };
        let Person { id, secret_hash, whereabouts, founder, .. } = people[new];
        let old = people[holder].clone();
        self.mail.push(Mail::Dismiss(old.id, Dismissal::Moved));
        let founder = founder || old.founder;
        people[holder] = Person { id, secret_hash, whereabouts, founder, ..old };
        people.remove(new);
        if let Some(last) = &mut self.last_match {
            last.seats.iter_mut().filter(|seat| seat.0 == old.id).for_each(|seat| seat.0 = id);
            self.mail.extend(last.notice(id).map(|notice| Mail::To(id, notice)));
            self.unsaved.last_match = true;
        }
        if matches!(whereabouts, Whereabouts::Here) {
            self.give_back(now, seat);
        }
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = &Person> + Clone {
        self.state.people.iter().filter(|person| person.seat.is_some())
    }

    pub(super) fn holder(&self, seat: Seat) -> Option<&Person> {
        self.state.people.iter().find(|person| person.seat == Some(seat))
    }

    pub(super) fn person(&self, id: MemberId) -> Result<&Person, Objection> {
        self.state.people.iter().find(|person| person.id == id).ok_or(Objection::NoSuchMember)
    }

    pub(super) fn person_mut(&mut self, id: MemberId) -> Result<&mut Person, Objection> {
        self.state.people.iter_mut().find(|person| person.id == id).ok_or(Objection::NoSuchMember)
    }
}
