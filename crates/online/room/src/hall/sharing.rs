//! A hall that is one of several on a store. A socket that belongs at another is dismissed as if
//! this one were stopping, and its host looks for the right one.

use std::collections::BTreeSet;

use super::{Hall, Socket};
use crate::room::Room;
use crate::{Dismissal, Entry, PlayerId, RoomId, Token, Unowned};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Alone,
    /// The one of several that has Quick play's queues.
    Queues,
    TablesOnly,
}

#[doc(hidden)]
impl Hall {
    /// Makes this one of several. Its batches then say how its rooms are found.
    pub fn share(&mut self, has_queues: bool) {
        self.role = if has_queues { Role::Queues } else { Role::TablesOnly };
    }

    /// One under which a room can be restored.
    pub fn spare_id(&self) -> RoomId {
        self.next_room
    }

    pub fn has_room(&self, id: RoomId) -> bool {
        self.rooms.contains_key(&id)
    }

    pub fn has_link(&self, link: Token) -> bool {
        Entry::links_for(link).iter().any(|hash| self.by_link_hash.contains_key(hash))
    }

    pub fn players_at(&self, id: RoomId) -> &[PlayerId] {
        self.rooms.get(&id).map_or(&[], |slot| &slot.players.0)
    }

    pub fn event_of(&self, id: RoomId) -> Option<Token> {
        Some(self.rooms.get(&id)?.room.terms()?.event)
    }

    /// Those that have a table here.
    pub fn events(&self) -> BTreeSet<Token> {
        self.rooms.values().filter_map(|slot| Some(slot.room.terms()?.event)).collect()
    }

    /// Takes in one of another hall's [`waits`](crate::Batch::waits).
    pub fn hear_wait(&mut self, player: PlayerId, until: u64) {
        if self.role == Role::Queues {
            self.make_wait(player, until);
        }
    }
}

impl Hall {
    /// Keeps a player from searching until then.
    pub(super) fn make_wait(&mut self, player: PlayerId, until: u64) {
        match self.role {
            Role::TablesOnly => self.batch.waits.push((player, until)),
            Role::Alone | Role::Queues => _ = self.waits.insert(player, until),
        }
    }

    /// Leaves a new table to whichever hall its players are sent to, so that the halls fill evenly.
    pub(super) fn hand_over(&mut self, room: &Room, sockets: impl Iterator<Item = Socket>) {
        self.batch.unowned.push(Unowned::new(room));
        sockets.for_each(|socket| self.dismiss(socket, Dismissal::Stopping));
    }

    /// Call it before the room's changes are taken.
    pub(super) fn list_in_directory(&mut self, id: RoomId) {
        let Some(slot) = self.rooms.get_mut(&id).filter(|_| self.role != Role::Alone) else {
            return;
        };
        if let Some(entry) = slot.room.is_state_unsaved().then(|| Entry::of(&slot.room))
            && slot.entry.as_ref() != Some(&entry)
        {
            self.batch.entries.push((id, slot.entry.insert(entry).clone()));
        }
    }
}
