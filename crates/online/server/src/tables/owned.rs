//! The lease of a process that is one of several, and the rooms that it holds by it.

use std::collections::HashMap;

use spades_room::{Batch, RoomId, Write};

use crate::database::rooms::RoomKey;
use crate::peers::directory;
use crate::peers::lease::Lease;

pub(super) struct Owned {
    pub(super) lease: Lease,
    /// The last renewal failed.
    pub(super) is_cut_off: bool,
    /// A claim seemed to fail, and may have been stored all the same.
    pub(super) may_own_more: bool,
    /// A hall numbers its rooms by itself.
    keys: HashMap<RoomId, RoomKey>,
    pub(super) ids: HashMap<RoomKey, RoomId>,
}

impl Owned {
    pub(super) fn new(lease: Lease) -> Owned {
        Owned {
            lease,
            is_cut_off: false,
            may_own_more: false,
            keys: HashMap::new(),
            ids: HashMap::new(),
        }
    }

    pub(super) fn key_of(&self, room: RoomId) -> Option<RoomKey> {
        self.keys.get(&room).copied()
    }

    pub(super) fn add(&mut self, room: RoomId, key: RoomKey) {
        self.keys.insert(room, key);
        self.ids.insert(key, room);
    }

    /// A new room's first batch has its entry.
    pub(super) fn note_new(&mut self, batch: &Batch) {
        batch.entries.iter().for_each(|(room, entry)| self.add(*room, directory::key(entry)));
    }

    pub(super) fn note_stored(&mut self, batch: &Batch) {
        for write in batch.writes.iter().filter(|write| matches!(write, Write::Delete { .. })) {
            self.keys.remove(&write.room()).inspect(|key| _ = self.ids.remove(key));
        }
    }
}
