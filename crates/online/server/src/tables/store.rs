//! The hall's store. An action, its match's result and its event's standings are one commit.

use rusqlite::{Connection, Result};
use spades_events::ask::Subject;
use spades_room::{Batch, Store, Write};

use crate::database::{add_batch, transact};
use crate::events::{Watchers, store::add_report};

pub(crate) struct HallStore<'a> {
    pub(crate) connection: &'a mut Connection,
    pub(crate) watchers: &'a Watchers,
    pub(crate) now: u64,
}

impl Store for HallStore<'_> {
    type Error = rusqlite::Error;

    fn commit(&mut self, writes: &[Write]) -> Result<()> {
        let mut batch = Batch::default();
        batch.writes = writes.into();
        self.commit_batch(&batch)
    }

    fn commit_batch(&mut self, batch: &Batch) -> Result<()> {
        transact(self.connection, |db| {
            add_batch(db, batch)?;
            batch.reports.iter().try_for_each(|report| add_report(db, self.now, report))
        })?;
        batch.reports.iter().for_each(|report| self.watchers.wake(Subject::Event(report.event)));
        Ok(())
    }
}
