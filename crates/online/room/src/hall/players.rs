//! Who is where: each player's tables, and what the lobby shows.

use super::{Hall, Role, Socket};
use crate::room::Room;
use crate::{Dismissal, Listing, Overview, PlayerId, Profile, RoomId};

impl Hall {
    /// Says whose a new socket is, before its greeting.
    pub fn identify(&mut self, socket: Socket, profile: Profile) {
        self.identified.insert(socket, profile);
    }

    /// Takes in a player's new name, blocks or ban.
    pub fn refresh(&mut self, now: u64, profile: &Profile) {
        self.identified
            .values_mut()
            .filter(|it| it.id == profile.id)
            .for_each(|it| *it = profile.clone());
        if let Some(socket) = self.queue.refresh(profile).filter(|_| profile.banned) {
            self.leave_queue(now, socket);
            self.dismiss(socket, Dismissal::Banned);
        }
        self.at_each_table(now, profile.id, |room| room.refresh(now, profile));
    }

    /// Takes a player who has deleted themselves from every table. Close their sockets too.
    pub fn forget(&mut self, now: u64, player: PlayerId) {
        self.at_each_table(now, player, |room| room.forget(now, player));
    }

    /// The newest first.
    pub fn tables_of(&self, player: PlayerId) -> Vec<Listing> {
        let listings = self.rooms_of(player).rev().filter_map(|(_, room)| room.own_listing());
        listings.take(Listing::MOST).collect()
    }

    /// It looks at every table, so ask now and then and share the answer.
    pub fn overview(&self) -> Overview {
        let public = || self.rooms.values().map(|slot| &slot.room).filter(|room| room.is_public());
        let on_offer = public().rev().filter(|room| room.is_on_offer());
        Overview {
            playing: public().filter(|room| !room.is_finished()).map(Room::connected).sum(),
            waiting: self.queue.counts(),
            tables: on_offer.take(Listing::MOST).map(Room::listing).collect(),
        }
    }

    /// For a report: the id and the finished hands of the match at a table that both have been at.
    pub fn evidence(&self, reporter: PlayerId, accused: PlayerId) -> Option<(String, String)> {
        self.rooms_of(reporter).rev().find_map(|(_, room)| room.evidence([reporter, accused]))
    }

    pub(super) fn rooms_of(
        &self,
        player: PlayerId,
    ) -> impl DoubleEndedIterator<Item = (RoomId, &Room)> {
        let ids = self.by_player.range((player, 0)..=(player, RoomId::MAX));
        ids.filter_map(|(_, id)| Some((*id, &self.rooms.get(id)?.room)))
    }

    fn at_each_table(&mut self, now: u64, player: PlayerId, change: impl Fn(&mut Room)) {
        for id in Vec::from_iter(self.rooms_of(player).map(|(id, _)| id)) {
            self.working_on = Some(id);
            self.rooms.get_mut(&id).into_iter().for_each(|slot| change(&mut slot.room));
            self.settle(now, id);
        }
        self.working_on = None;
    }

    /// Brings what the hall knows of a room's people up to date.
    pub(super) fn index(&mut self, id: RoomId) {
        let Some(slot) = self.rooms.get_mut(&id) else { return };
        let (room, (players, edition)) = (&slot.room, &mut slot.players);
        _ = if room.takes_arrivals() { self.vacant.insert(id) } else { self.vacant.remove(&id) };
        if std::mem::replace(edition, room.lobby_edition()) == room.lobby_edition() {
            return;
        }
        players.drain(..).for_each(|player| _ = self.by_player.remove(&(player, id)));
        players.extend(room.players_here());
        self.by_player.extend(players.iter().map(|&player| (player, id)));
        // Another hall reads them from the store.
        for offence in room.offences().iter().filter(|_| self.role != Role::TablesOnly) {
            self.waits.insert(offence.player, offence.wait_until);
        }
    }
}
