//! The tables that events have seated.

use super::{Hall, Role};
use crate::room::Room;
use crate::{Fixture, Token};

impl Hall {
    /// Takes every table of one event that is to play on screens now. Its others are paused,
    /// or deleted if they are unused.
    #[doc(hidden)]
    pub fn arrange(&mut self, now: u64, event: Token, fixtures: &[Fixture]) {
        let is_its = |room: &Room| room.terms().is_some_and(|terms| terms.event == event);
        let mut ids =
            Vec::from_iter(self.rooms.iter().filter(|it| is_its(&it.1.room)).map(|it| *it.0));
        // Several halls would each make the same room, so there it is stored with its event.
        let is_alone = self.role == Role::Alone;
        for fixture in fixtures.iter().filter(|fixture| is_alone && !fixture.begun) {
            let is_new = !self.by_link_hash.contains_key(&fixture.link.link_hash());
            if is_new && self.check_room_for_table().is_ok() {
                let room = Room::for_event(now, fixture, &mut *self.random);
                ids.push(self.add_new(room, None));
            }
        }
        for id in ids {
            let Some(slot) = self.rooms.get_mut(&id) else { continue };
            self.working_on = Some(id);
            let table = slot.room.terms().map(|terms| terms.table);
            let fixture = fixtures.iter().find(|it| Some(it.terms.table) == table);
            if fixture.is_none() && slot.room.is_unused() {
                self.delete(id);
            } else {
                slot.room.follow(now, fixture);
                self.settle(now, id);
            }
        }
        self.working_on = None;
    }
}
