//! Keeping a lease, and taking over rooms.

use spades_room::{Dismissal, Door, Overview, PlayerId};

use super::keeper::Keeper;
use crate::database::rooms::{self, RoomKey};
use crate::database::{Connection, Result, transact_apart};
use crate::peers::directory::{self, Place};

/// The most rooms taken over at once, so that those in play wait only a moment.
const MOST_TAKEN: usize = 32;

impl Keeper {
    /// Renews any lease, and takes over some of its share of the rooms that have no owner.
    pub(super) fn renew(&mut self, now: u64) -> Result<()> {
        let Some((owned, peers)) = self.owned.as_mut().zip(self.desk.peers.as_ref()) else {
            return Ok(());
        };
        let lobby = if self.desk.public_play { self.hall.overview() } else { Overview::default() };
        let standing = owned.lease.renew(&self.database.connection, &lobby);
        owned.is_cut_off = standing.is_err();
        let (standing, own) = (standing?, owned.lease.id);
        self.hall.share(standing.first() == Some(&own));
        peers.note_leases(&standing);
        if owned.may_own_more {
            directory::disown_all_but(&self.database.connection, own, owned.ids.keys().copied())?;
            owned.may_own_more = false;
        }
        // Of processes that start together, the first must not take everything.
        if owned.lease.is_steady() && !self.hall.census().stalled {
            let taken =
                self.take_over(now, |db| directory::claim_share(db, own, &standing, MOST_TAKEN))?;
            if taken == MOST_TAKEN {
                self.renew_at = now;
            }
        }
        Ok(())
    }

    /// If this fails, the lease runs out by itself.
    pub(super) fn give_up_lease(&self) {
        _ = self.owned.as_ref().map(|owned| owned.lease.give_up(&self.database.connection));
    }

    /// Makes ready what a greeting asks for. One that belongs elsewhere is sent on by the dismissal.
    pub(super) fn open_door(
        &mut self,
        now: u64,
        door: &Door,
        player: Option<PlayerId>,
    ) -> Result<(), Dismissal> {
        match self.take_if_own(now, door, player) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Dismissal::Stopping),
            Err(_) => Err(Dismissal::Stalled),
        }
    }

    /// The caller has looked too, but only here can nothing be seated between the look and the answer.
    fn take_if_own(&mut self, now: u64, door: &Door, player: Option<PlayerId>) -> Result<bool> {
        let Some(owned) = &self.owned else { return Ok(true) };
        if self.hall.census().stalled
            || matches!(door, &Door::Join(link) if self.hall.has_link(link))
        {
            return Ok(true);
        }
        let (db, own) = (&self.database.connection, owned.lease.id);
        match directory::locate(db, door, player)? {
            None => Ok(true),
            Some(Place { process, .. }) if process.id != own => Ok(false),
            Some(Place { room: None, .. }) => {
                self.hall.share(true);
                Ok(true)
            }
            Some(Place { room: Some(key), .. }) => match owned.ids.get(&key) {
                Some(&id) if self.hall.has_room(id) => Ok(true),
                // It is damaged. A search may have a seat elsewhere by now, so it is looked up again.
                Some(_) => directory::free_players(db, key).map(|_| matches!(door, Door::Join(_))),
                None => {
                    let claim = |db: &Connection| {
                        Ok(Vec::from_iter(directory::claim(db, own, key)?.then_some(key)))
                    };
                    Ok(self.take_over(now, claim)? > 0)
                }
            },
        }
    }

    /// Gives how many rooms it claimed.
    fn take_over(
        &mut self,
        now: u64,
        claim: impl FnOnce(&Connection) -> Result<Vec<RoomKey>>,
    ) -> Result<usize> {
        let ids = self.hall.spare_id()..;
        let found = transact_apart(&mut self.database.connection, |db| {
            let read = |(key, id)| Ok((key, id, rooms::read(db, key, id)?));
            claim(db)?.into_iter().zip(ids).map(read).collect::<Result<Vec<_>>>()
        });
        self.owned.iter_mut().for_each(|owned| owned.may_own_more |= found.is_err());
        let found = found?;
        let (count, mut followed) = (found.len(), Ok(()));
        for (key, id, room) in found {
            self.owned.iter_mut().for_each(|owned| owned.add(id, key));
            followed = self.take_up(now, key, id, room).and(followed);
        }
        self.desk.metrics.taken_over.inc_by(count as u64);
        followed.and_then(|()| self.arrange(now)).map(|()| count)
    }
}
