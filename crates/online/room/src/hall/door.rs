//! Letting sockets in and out.

use std::net::IpAddr;

use super::{Hall, Line, Output, Socket};
use crate::room::{Mail, Room, Visitor};
use crate::{Dismissal, Door, Entry, Greeting, MemberId, Name, Notice, RoomId, Settings, Token};

/// Sockets for one person at one table. A reload leaves a dead one behind for a while.
const MOST_TABS: usize = 4;

impl Hall {
    /// The room, unless the socket has joined a queue.
    pub(super) fn enter(
        &mut self,
        now: u64,
        socket: Socket,
        address: IpAddr,
        greeting: Greeting,
    ) -> Result<Option<RoomId>, Dismissal> {
        let Greeting { build, secret, name, door } = greeting;
        let profile = self.identified.remove(&socket);
        if self.build.as_ref().is_some_and(|own| *own != build) {
            return Err(Dismissal::Outdated);
        }
        let link = match door {
            Door::Quick(search) => return self.search(now, socket, profile, search),
            Door::Join(link) => link,
            Door::Create(settings) => {
                if profile.is_none() {
                    let name = name.as_ref().ok_or(Dismissal::NameNeeded)?;
                    Name::choose(name.as_str()).map_err(Dismissal::Refused)?;
                }
                self.create(now, address, settings)?
            }
        };
        let [invited, listed] = Entry::links_for(link).map(|hash| self.by_link_hash.get(&hash));
        let id = *invited.or(listed).ok_or(Dismissal::NoSuchTable)?;
        let invited = invited.is_some();
        let room = &mut self.rooms.get_mut(&id).ok_or(Dismissal::NoSuchTable)?.room;
        self.working_on = Some(id);
        let visitor = Visitor { secret, name, profile: profile.as_ref(), invited };
        let member = room.admit(now, visitor, &self.limits)?;
        let own = if invited { None } else { room.add_link(member, secret) };
        self.by_link_hash.extend(own.map(|own| (own.link_hash(), id)));
        self.plug(socket, id, member, own.unwrap_or(link));
        Ok(Some(id))
    }

    pub(super) fn plug(&mut self, socket: Socket, id: RoomId, member: MemberId, link: Token) {
        let Some(slot) = self.rooms.get_mut(&id) else { return };
        slot.sockets.push(socket);
        self.held
            .extend(slot.room.last_match_for(member).map(|notice| Output::Send(socket, notice)));
        let line = Line {
            room: id,
            member,
            link: (link, false),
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
    }

    fn create(
        &mut self,
        now: u64,
        address: IpAddr,
        settings: Settings,
    ) -> Result<Token, Dismissal> {
        let link = Token::new((self.random)().as_chunks().0[0]);
        let room = Room::new(now, link.link_hash(), settings, &mut *self.random)
            .map_err(Dismissal::Settings)?;
        let made = || self.by_address.get(&address).into_iter().flatten();
        if made().count() >= self.limits.tables_per_address {
            let unused = made().filter_map(|id| Some((self.rooms.get(id)?.room.worth()?, *id)));
            let full = Dismissal::TooManyFromAddress(self.limits.tables_per_address);
            self.delete(unused.min().ok_or(full)?.1);
        }
        self.check_room_for_table()?;
        self.add_new(room, Some(address));
        Ok(link)
    }

    pub(super) fn check_room_for_table(&self) -> Result<(), Dismissal> {
        let most = self.limits.tables;
        if self.rooms.len() < most { Ok(()) } else { Err(Dismissal::TooManyTables(most)) }
    }

    pub(super) fn hang_up(&mut self, now: u64, socket: Socket, last_heard: u64) -> Option<RoomId> {
        self.identified.remove(&socket);
        self.leave_queue(now, socket);
        let line = self.unplug(socket)?;
        if self.sockets_of(line.room, Some(line.member)).is_empty() {
            self.working_on = Some(line.room);
            self.rooms.get_mut(&line.room)?.room.lose(now, line.member, last_heard);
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
                Mail::Wait(player, until) => {
                    self.make_wait(player, until);
                    continue;
                }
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
