//! Who is let in, and how many.

use spades_rules::Seat;

use super::{Mail, Person, Room};
use crate::{Dismissal, Limits, MemberId, Name, Notice, PlayerId, Presence, Profile, Token};

/// How many links a table keeps for its players' other devices.
const MOST_LINKS: usize = 32;

/// Someone at the door.
pub(crate) struct Visitor<'a> {
    pub(crate) secret: Token,
    pub(crate) name: Option<Name>,
    pub(crate) profile: Option<&'a Profile>,
    /// They came by an invitation, and not by a list.
    pub(crate) invited: bool,
}

impl Room {
    /// Lets in someone new, or welcomes someone back to their seat.
    pub(crate) fn admit(
        &mut self,
        now: u64,
        visitor: Visitor,
        limits: &Limits,
    ) -> Result<MemberId, Dismissal> {
        // Salted, so that the store does not show which tables one browser has been at.
        let secret_hash = visitor.secret.derive(&self.state.link_hash.reveal());
        let player = visitor.profile.map(|profile| profile.id);
        // A secret holds a seat only until a player does, so that a removed device loses it.
        let by_secret = |it: &&Person| it.player.is_none() && it.secret_hash == secret_hash;
        let known =
            player.and_then(|it| self.person_of(it)).or(self.state.people.iter().find(by_secret));
        let id = match known {
            Some(person) => person.id,
            None => self.admit_newcomer(secret_hash, &visitor, limits)?,
        };
        if let Ok(person) = self.person_mut(id) {
            person.player = player;
            person.banned = visitor.profile.is_some_and(|profile| profile.banned);
        }
        self.welcome_back(now, id);
        Ok(id)
    }

    fn admit_newcomer(
        &mut self,
        secret_hash: Token,
        visitor: &Visitor,
        limits: &Limits,
    ) -> Result<MemberId, Dismissal> {
        let &Visitor { profile, invited, .. } = visitor;
        let hashes = [Some(secret_hash), profile.map(|profile| self.player_hash(profile.id))];
        let is_in = |list: &[Token]| hashes.iter().flatten().any(|hash| list.contains(hash));
        match profile {
            Some(it) if self.mode().is_some() && self.has_departed(it.id) => {
                Err(Dismissal::Forfeited)
            }
            _ if self.mode().is_some() => Err(Dismissal::NoWatching),
            _ if self.has_same_deals() => Err(Dismissal::SecretDeals),
            _ if !invited && !self.state.listed => Err(Dismissal::NotListed),
            _ if is_in(&self.state.removed) => Err(Dismissal::Removed),
            _ if self.state.locked && !is_in(&self.state.lapsed) => Err(Dismissal::Locked),
            Some(it) if self.state.listed && it.banned => Err(Dismissal::Banned),
            Some(it) if self.is_avoided_by(it) => Err(Dismissal::KeptApart),
            None if !invited => Err(Dismissal::NameNeeded),
            _ => Ok(()),
        }?;
        let name = match (profile, &visitor.name) {
            (Some(profile), _) => profile.name.clone(),
            (None, Some(name)) => Name::choose(name.as_str()).map_err(Dismissal::Refused)?,
            (None, None) => return Err(Dismissal::NameNeeded),
        };
        let namesake = self.seated().find(|it| invited && it.name.looks_like(name.as_str()));
        let namesake = namesake.and_then(|person| person.seat);
        let is_spare_used = self.state.people.iter().any(|person| person.namesake == namesake);
        if self.places_left(limits) <= 0 && (is_spare_used || !self.is_missing(namesake)) {
            return Err(Dismissal::Crowded(limits.spectators));
        }
        let founder = self.state.next_member == 0;
        let person = self.enrol(secret_hash, name);
        (person.founder, person.seat) = (founder, founder.then_some(Seat::new(0)));
        (person.stranger, person.namesake) = (!invited, namesake);
        person.portrait = profile.and_then(|profile| profile.portrait);
        Ok(person.id)
    }

    pub(super) fn enrol(&mut self, secret_hash: Token, name: Name) -> &mut Person {
        let name = name.apart_from(|name| self.is_name_taken(name));
        let id = MemberId(self.state.next_member);
        self.state.next_member = self.state.next_member.saturating_add(1);
        self.state.people.push_mut(Person::new(id, secret_hash, name))
    }

    pub(crate) fn welcome_back(&mut self, now: u64, id: MemberId) {
        let Ok(person) = self.person_mut(id) else { return };
        person.arrive();
        let (seat, untold) = (person.seat, person.untold.take());
        self.mail.extend(untold.map(|happening| Mail::To(id, Notice::Told(happening))));
        if let Some(seat) = seat {
            self.give_back(now, seat);
        }
        if !self.chat.is_empty() {
            self.mail.push(Mail::To(id, Notice::EarlierChat(self.chat.clone())));
        }
        self.state.touched = now;
        self.lobby_changed();
    }

    fn is_missing(&self, seat: Option<Seat>) -> bool {
        seat.and_then(|seat| self.holder(seat)).is_some_and(|it| it.presence() != Presence::Here)
    }

    /// Someone with the name of a missing player takes no place: they may be that player, on
    /// another device.
    fn places_left(&self, limits: &Limits) -> i128 {
        let rules = self.state.settings.rules;
        let seats = if self.table.is_some() { self.seated().count() } else { rules.players() };
        let has_namesake = |&seat: &Seat| {
            let is_it = |it: &Person| it.seat.is_none() && it.namesake == Some(seat);
            self.is_missing(Some(seat)) && self.state.people.iter().any(is_it)
        };
        let spare = rules.seats().filter(has_namesake).count();
        (seats + spare) as i128 + limits.spectators as i128 - self.state.people.len() as i128
    }

    /// The deal leaves more people standing than the lobby had. The last to come make way.
    pub(super) fn limit_spectators(&mut self, now: u64, limits: &Limits) {
        while self.mode().is_none()
            && self.places_left(limits) < 0
            && let Some(last) =
                self.state.people.iter().rfind(|it| it.seat.is_none() && !it.founder)
        {
            self.show_out(now, last.id, Dismissal::Crowded(limits.spectators));
        }
    }

    pub(super) fn is_avoided_by(&self, profile: &Profile) -> bool {
        self.players_here().any(|player| profile.avoids.contains(&player))
    }

    /// What stands for a player in the lists of those removed and lapsed.
    pub(super) fn player_hash(&self, player: PlayerId) -> Token {
        self.state.link_hash.derive(&format!("player {}", player.0))
    }

    /// The store has no link to give to a player's other device, so each device gets one of its
    /// own. `None` for someone who has no right to invite.
    pub(crate) fn add_link(&mut self, member: MemberId, secret: Token) -> Option<Token> {
        self.person(member).ok().filter(|person| !person.stranger)?;
        let link = secret.derive(&format!("link to {}", self.state.link_hash.reveal()));
        if !self.state.more_links.contains(&link.link_hash()) {
            (self.state.more_links.len() < MOST_LINKS).then_some(())?;
            self.state.more_links.push(link.link_hash());
        }
        Some(link)
    }

    pub(crate) fn link_hashes(&self) -> impl Iterator<Item = Token> {
        std::iter::once(self.state.link_hash).chain(self.state.more_links.iter().copied())
    }
}
