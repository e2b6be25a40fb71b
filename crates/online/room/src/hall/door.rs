//! Letting sockets in and out.

use std::net::IpAddr;

use super::{Hall, Line, Output, Socket};
use crate::room::{Mail, Room};
use crate::{Dismissal, Door, Greeting, MemberId, Notice, RoomId, Settings, Token};

/// Sockets for one person at one table. A reload leaves a dead one behind for a while.
const MOST_TABS: usize = 4;

fn link_hash(link: Token) -> Token {
    link.derive("link")
}

impl Hall {
    pub(super) fn enter(
        &mut self,
        now: u64,
        socket: Socket,
        address: IpAddr,
        greeting: Greeting,
    ) -> Result<RoomId, Dismissal> {
        if self.build.as_ref().is_some_and(|build| *build != greeting.build) {
            return Err(Dismissal::Outdated);
        }
        let link = match greeting.door {
            Door::Join(link) => link,
            Door::Create(_) if greeting.name.is_none() => return Err(Dismissal::NameNeeded),
            Door::Create(settings) => self.create(now, address, settings)?,
        };
        let id = *self.by_link_hash.get(&link_hash(link)).ok_or(Dismissal::NoSuchTable)?;
        let slot = self.rooms.get_mut(&id).ok_or(Dismissal::NoSuchTable)?;
        let member = slot.room.admit(now, greeting.secret, greeting.name, &self.limits)?;
        slot.sockets.push(socket);
        let notices =
            std::iter::once(Notice::Welcome { link }).chain(slot.room.last_match_for(member));
        self.held.extend(notices.map(|notice| Output::Send(socket, notice)));
        let line = Line {
            room: id,
            member,
            updates: 0,
            lobby_edition: 0,
            lobby_number: 0,
            match_id: String::new(),
            rows: 0,
            lost: true,
        };
        self.lines.insert(socket, line);
        if let tabs @ [oldest, ..] = &self.sockets_of(id, Some(member))[..]
            && tabs.len() > MOST_TABS
        {
            self.dismiss(*oldest, Dismissal::TooManyTabs);
        }
        Ok(id)
    }

    fn create(
        &mut self,
        now: u64,
        address: IpAddr,
        settings: Settings,
    ) -> Result<Token, Dismissal> {
        // Finished tables count too: they take room, and a rematch revives them.
        let made = self.by_address.get(&address).map_or(0, |made| made.len());
        if made >= self.limits.tables_per_address {
            return Err(Dismissal::TooManyFromAddress(self.limits.tables_per_address));
        } else if self.rooms.len() >= self.limits.tables {
            return Err(Dismissal::TooManyTables(self.limits.tables));
        }
        let link = Token::new((self.random)().as_chunks().0[0]);
        let room = Room::new(now, link_hash(link), settings, &mut *self.random);
        self.add(self.next_room, room.map_err(Dismissal::Settings)?, Some(address));
        self.next_room += 1;
        Ok(link)
    }

    pub(super) fn hang_up(&mut self, socket: Socket, last_heard: u64) -> Option<RoomId> {
        let line = self.unplug(socket)?;
        if self.sockets_of(line.room, Some(line.member)).is_empty() {
            self.rooms.get_mut(&line.room)?.room.lose(line.member, last_heard);
        }
        Some(line.room)
    }

    pub(super) fn dismiss(&mut self, socket: Socket, why: Dismissal) {
        self.unplug(socket);
        self.held.push(Output::Send(socket, Notice::Dismissed(why)));
    }

    fn unplug(&mut self, socket: Socket) -> Option<Line> {
        let line = self.lines.remove(&socket)?;
        if let Some(slot) = self.rooms.get_mut(&line.room) {
            slot.sockets.retain(|&other| other != socket);
        }
        Some(line)
    }

    pub(super) fn post_mail(&mut self, id: RoomId) {
        let Some(slot) = self.rooms.get_mut(&id) else { return };
        for mail in std::mem::take(&mut slot.room.mail) {
            let (to, notice) = match mail {
                Mail::To(member, notice) => (Some(member), notice),
                Mail::All(notice) => (None, notice),
                Mail::Dismiss(member, why) => {
                    for socket in self.sockets_of(id, Some(member)) {
                        self.dismiss(socket, why.clone());
                    }
                    continue;
                }
            };
            let sockets = self.sockets_of(id, to).into_iter();
            self.held.extend(sockets.map(|socket| Output::Send(socket, notice.clone())));
        }
    }

    /// One person's, or everyone's, oldest first.
    fn sockets_of(&self, id: RoomId, member: Option<MemberId>) -> Vec<Socket> {
        let sockets = self.rooms.get(&id).into_iter().flat_map(|slot| &slot.sockets).copied();
        sockets.filter(|socket| member.is_none_or(|id| self.lines[socket].member == id)).collect()
    }
}
