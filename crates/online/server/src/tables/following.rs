//! Keeping the hall up to date with the players and events that others change in the database.

use spades_room::{Dismissal, Notice, PlayerId, RoomId};

use super::keeper::Keeper;
use crate::database::Result;
use crate::events;
use crate::players::{self, devices};

impl Keeper {
    pub(super) fn follow_players(&mut self, now: u64) -> Result<()> {
        for (player, revision) in players::revised_since(&self.database.connection, self.revision)?
        {
            self.hang_up_removed_devices(player)?;
            self.follow(now, player)?;
            self.revision = revision;
        }
        Ok(())
    }

    pub(super) fn follow_players_at(&mut self, now: u64, room: RoomId) -> Result<()> {
        for player in self.hall.players_at(room).to_vec() {
            if players::was_revised(&self.database.connection, player)? {
                self.follow(now, player)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, now: u64, player: PlayerId) -> Result<()> {
        match players::profile(&self.database.connection, now, player)? {
            Some(profile) => self.hall.refresh(now, &profile),
            None => self.hall.forget(now, player),
        }
        Ok(())
    }

    fn hang_up_removed_devices(&mut self, player: PlayerId) -> Result<()> {
        let owners =
            self.sockets.iter().filter_map(|(&socket, (_, owner))| Some((socket, (*owner)?)));
        for (socket, owner) in Vec::from_iter(owners.filter(|(_, owner)| owner.player == player)) {
            if !devices::exists(&self.database.connection, owner)? {
                self.send(socket, Notice::Dismissed(Dismissal::SignedOut));
            }
        }
        Ok(())
    }

    /// An event that cannot be read just now is left for the next look.
    pub(super) fn arrange(&mut self, now: u64) -> Result<()> {
        while let Some(&event) = self.unarranged.first() {
            let fixtures = events::store::fixtures(&self.database.connection, now, event)?;
            self.unarranged.remove(&event);
            fixtures.inspect(|fixtures| self.hall.arrange(now, event, fixtures));
        }
        Ok(())
    }
}
