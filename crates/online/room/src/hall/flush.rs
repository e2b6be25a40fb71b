//! Store, then send.

use super::{Hall, Line, Output};
use crate::room::Room;
use crate::{Notice, RoomId, Store, Update, Write};

/// How often a failing store is tried again.
const RETRY_MS: u64 = 1000;

impl Hall {
    /// Does what has fallen due, commits every change as one group, and then adds to `outputs` what
    /// tells of them. If the commit fails, all play pauses with the changes kept back, until a later
    /// flush gets them stored.
    pub fn flush<S: Store>(
        &mut self,
        now: u64,
        store: &mut S,
        outputs: &mut Vec<Output>,
    ) -> Result<(), S::Error> {
        outputs.append(&mut self.prompt);
        match self.retry_at {
            Some(at) if now < at => return Ok(()),
            Some(_) => self.save(now, store, outputs).map(|()| self.recover(now))?,
            None => {}
        }
        while let Some(&(at, id)) = self.alarms.first()
            && at <= now
        {
            self.settle(now, id);
        }
        self.save(now, store, outputs)?;
        outputs.append(&mut self.held);
        for id in std::mem::take(&mut self.stirred) {
            self.show(now, id, outputs);
        }
        Ok(())
    }

    fn save<S: Store>(
        &mut self,
        now: u64,
        store: &mut S,
        outputs: &mut Vec<Output>,
    ) -> Result<(), S::Error> {
        let mut writes: Vec<_> = self.deleted.iter().map(|&room| Write::Delete { room }).collect();
        for &id in &self.stirred {
            if let Some(slot) = self.rooms.get(&id) {
                slot.room.unsaved(id, &mut writes);
            }
        }
        if !writes.is_empty()
            && let Err(error) = store.commit(&writes)
        {
            if self.retry_at.replace(now + RETRY_MS).is_none() {
                outputs.extend(self.lines.keys().map(|&to| Output::Send(to, Notice::Stalled)));
            }
            return Err(error);
        }
        self.deleted.clear();
        for id in &self.stirred {
            if let Some(slot) = self.rooms.get_mut(id) {
                slot.room.mark_saved();
            }
        }
        Ok(())
    }

    /// Every turn starts afresh, so that nobody's clock has run out meanwhile.
    fn recover(&mut self, now: u64) {
        self.retry_at = None;
        for slot in self.rooms.values_mut() {
            slot.room.pause();
            slot.room.changed = true;
        }
        for id in self.rooms.keys().copied().collect::<Vec<_>>() {
            self.settle(now, id);
        }
    }

    fn show(&mut self, now: u64, id: RoomId, outputs: &mut Vec<Output>) {
        let Some(slot) = self.rooms.get_mut(&id) else { return };
        let changed = std::mem::take(&mut slot.room.changed);
        for &socket in &slot.sockets {
            if let Some(line) = self.lines.get_mut(&socket).filter(|line| changed || line.lost) {
                let update = Box::new(line.update(now, &slot.room));
                outputs.push(Output::Send(socket, Notice::Update(update)));
            }
        }
    }
}

impl Line {
    fn update(&mut self, now: u64, room: &Room) -> Update {
        let lost = std::mem::take(&mut self.lost);
        self.updates += 1;
        let lobby = (lost || self.lobby_edition != room.lobby_edition()).then(|| {
            (self.lobby_edition, self.lobby_number) = (room.lobby_edition(), self.updates);
            room.lobby(self.member)
        });
        let match_id = room.match_id().unwrap_or_default();
        if lost || self.match_id != match_id {
            (self.match_id, self.rows) = (match_id.into(), 0);
        }
        let first_row = self.rows;
        let play = room.play_for(now, self.member, first_row);
        self.rows += play.as_ref().map_or(0, |play| play.snapshot.sheet.len());
        Update { number: self.updates, lobby, lobby_number: self.lobby_number, first_row, play }
    }
}
