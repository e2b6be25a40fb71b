//! Store, then send.

use std::sync::Arc;

use super::{Hall, Line, Output};
use crate::room::Room;
use crate::{Batch, Notice, RoomId, Store, Update};

/// How often a failing store is tried again.
const RETRY_MS: u64 = 1000;

pub(super) struct Commit {
    batch: Arc<Batch>,
    /// What tells of the batch, and of nothing later.
    outputs: Vec<Output>,
    pub(super) is_under_way: bool,
}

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
        while let Some(batch) = self.begin_commit(now, outputs) {
            let (was_stalled, result) = (self.is_stalled(), store.commit_batch(&batch));
            self.end_commit(now, result.is_ok(), outputs);
            // Recovering changes every table, so that takes a second commit.
            if result.is_err() || !was_stalled {
                return result;
            }
        }
        Ok(())
    }

    /// The first half of a [`flush`](Hall::flush), for a store that answers later. Events may go on
    /// meanwhile, and no other batch is handed out until [`end_commit`](Hall::end_commit).
    pub fn begin_commit(&mut self, now: u64, outputs: &mut Vec<Output>) -> Option<Arc<Batch>> {
        outputs.append(&mut self.prompt);
        if self.commit.is_none() {
            self.gather(now);
            if self.batch == Batch::default() {
                outputs.append(&mut self.held);
                return None;
            }
            let (batch, outputs) =
                (Arc::new(std::mem::take(&mut self.batch)), std::mem::take(&mut self.held));
            self.commit = Some(Commit { batch, outputs, is_under_way: false });
        }
        let is_due = self.retry_at.is_none_or(|at| at <= now);
        let commit = self.commit.as_mut().filter(|commit| is_due && !commit.is_under_way)?;
        commit.is_under_way = true;
        Some(commit.batch.clone())
    }

    /// A batch that was not `stored` is handed out again after a while.
    pub fn end_commit(&mut self, now: u64, stored: bool, outputs: &mut Vec<Output>) {
        if let Some(commit) = self.commit.take_if(|_| stored) {
            outputs.extend(commit.outputs);
            if self.retry_at.take().is_some() {
                self.recover(now);
            }
        } else if let Some(commit) = &mut self.commit {
            commit.is_under_way = false;
            if self.retry_at.replace(now + RETRY_MS).is_none() {
                outputs.extend(self.lines.keys().map(|&to| Output::Send(to, Notice::Stalled)));
            }
        }
    }

    fn gather(&mut self, now: u64) {
        while let Some(&(at, id)) = self.alarms.first()
            && at <= now
        {
            self.settle(now, id);
        }
        self.pair(now);
        while let Some(id) = self.stirred.pop_first() {
            self.working_on = Some(id);
            self.list_in_directory(id);
            self.save_and_show(now, id);
        }
        self.working_on = None;
    }

    /// Every turn starts afresh, so that nobody's clock has run out meanwhile.
    fn recover(&mut self, now: u64) {
        for slot in self.rooms.values_mut() {
            slot.room.pause();
            slot.room.excuse_absences(now);
            slot.room.changed = true;
        }
        for id in self.rooms.keys().copied().collect::<Vec<_>>() {
            self.settle(now, id);
        }
    }

    fn save_and_show(&mut self, now: u64, id: RoomId) {
        let Some(slot) = self.rooms.get_mut(&id) else { return };
        slot.room.take_unsaved(id, &mut self.batch);
        let changed = std::mem::take(&mut slot.room.changed);
        for &socket in &slot.sockets {
            let Some(line) = self.lines.get_mut(&socket).filter(|line| changed || line.lost) else {
                continue;
            };
            if (line.lost || !line.link.1) && slot.room.is_settled_for(line.member) {
                line.link.1 = true;
                self.held.push(Output::Send(socket, Notice::Welcome { link: line.link.0 }));
            }
            let update = Box::new(line.update(now, &slot.room));
            self.held.push(Output::Send(socket, Notice::Update(update)));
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
