//! The hall's store. An action, its match's result and its event's standings are one commit.

use std::time::Instant;

use spades_events::ask::Subject;
use spades_room::{Batch, Store, Write};

use super::desk::Desk;
use super::owned::Owned;
use crate::database::rooms::add_batch;
use crate::database::{Connection, Error, Result, take_turn};
use crate::events::store::add_report;
use crate::peers::directory;
use crate::peers::news::News;

pub(super) struct HallStore<'a> {
    pub(super) connection: &'a mut Connection,
    pub(super) owned: Option<&'a mut Owned>,
    pub(super) desk: &'a Desk,
    pub(super) now: u64,
}

impl Store for HallStore<'_> {
    type Error = Error;

    fn commit(&mut self, writes: &[Write]) -> Result<()> {
        let mut batch = Batch::default();
        batch.writes = writes.into();
        self.commit_batch(&batch)
    }

    fn commit_batch(&mut self, batch: &Batch) -> Result<()> {
        self.owned.iter_mut().for_each(|owned| owned.note_new(batch));
        let began = Instant::now();
        let stored = self.desk.change_apart(self.connection, |db, news| {
            news.extend(
                batch.reports.iter().map(|report| News::Page(Subject::Event(report.event))),
            );
            news.extend(batch.waits.iter().map(|&(player, until)| News::Wait(player, until)));
            add(db, self.owned.as_deref(), self.now, batch)
        });
        self.desk.metrics.note_commit(began.elapsed(), stored.is_ok().then_some(batch));
        stored?;
        self.owned.iter_mut().for_each(|owned| owned.note_stored(batch));
        Ok(())
    }
}

fn add(db: &Connection, owned: Option<&Owned>, now: u64, batch: &Batch) -> Result<()> {
    // Ratings and events are read and then written, and other processes write them too.
    if !batch.results.is_empty() || !batch.reports.is_empty() {
        take_turn(db)?;
    }
    match owned {
        None => add_batch(db, batch, |room| Some(room.into()))?,
        Some(owned) => {
            owned.lease.hold(db)?;
            add_batch(db, batch, |room| owned.key_of(room))?;
            batch
                .entries
                .iter()
                .try_for_each(|it| directory::put(db, Some(owned.lease.id), &it.1))?;
            batch.unowned.iter().try_for_each(|room| directory::add_unowned(db, room))?;
        }
    }
    batch.reports.iter().try_for_each(|report| add_report(db, now, report))
}
