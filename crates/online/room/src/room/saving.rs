//! From a room to its writes, and back.

use serde::{Deserialize, Serialize};
use spades_rules::{RecordError, Seat};
use spades_table::{Sitting, Table};

use super::{Room, State};
use crate::{MemberId, Notice, RoomId, StoredRoom, Write};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It gives a place and not the text, which holds the deal key.
    #[error("its state is unreadable at column {}", .0.column())]
    State(#[from] serde_json::Error),
    #[error("its hands are unreadable: {0}")]
    Hands(#[from] RecordError),
}

#[derive(Debug, Default)]
pub(super) struct Unsaved {
    pub(super) state: bool,
    pub(super) hands: bool,
    pub(super) last_match: bool,
    /// The stored hands are of an earlier match.
    stale_hands: bool,
    /// How many hands had been started at the last save. The latest of them may have gone on.
    hand_count: usize,
}

impl Unsaved {
    pub(super) fn start_again(&mut self) {
        (self.stale_hands, self.hand_count) = (true, 0);
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct LastMatch {
    pub(super) record: String,
    pub(super) seats: Vec<(MemberId, Seat)>,
}

impl LastMatch {
    pub(super) fn notice(&self, member: MemberId) -> Option<Notice> {
        let &(_, seat) = self.seats.iter().find(|&&(id, _)| id == member)?;
        Some(Notice::Finished { record: self.record.clone(), seat })
    }
}

#[derive(Serialize, Deserialize)]
struct Saved<S> {
    room: S,
    table: Option<Sitting>,
}

impl Room {
    /// Everyone starts as having just dropped out, so that they have their full time to return.
    pub(crate) fn restore(now: u64, stored: &StoredRoom) -> Result<Room, RestoreError> {
        let Saved::<State> { room: state, table } = serde_json::from_str(&stored.state)?;
        let mut room = Room::around(state);
        room.state.people.iter_mut().for_each(|person| person.drop_out(now));
        room.last_match = stored.last_match.as_deref().map(serde_json::from_str).transpose()?;
        if let Some(sitting) = table {
            room.lay(Table::resume(room.state.settings.rules, room.key(), sitting, &stored.hands)?);
            room.unsaved.hand_count = stored.hands.len();
        }
        Ok(room)
    }

    /// What has changed since [`mark_saved`](Room::mark_saved). For an action, that is one hand.
    pub(crate) fn unsaved(&self, room: RoomId, writes: &mut Vec<Write>) {
        let unsaved = &self.unsaved;
        // A deal also resets who is ready.
        if unsaved.state || self.hand_count() != unsaved.hand_count {
            let table = self.table.as_ref().map(Table::sitting);
            writes.push(Write::State { room, json: json(&Saved { room: &self.state, table }) });
        }
        if unsaved.stale_hands {
            writes.push(Write::ClearHands { room });
        }
        if let Some(table) = self.table.as_ref().filter(|_| unsaved.hands) {
            for number in unsaved.hand_count.saturating_sub(1)..self.hand_count() {
                writes.extend(table.hand_line(number).map(|json| Write::Hand {
                    room,
                    number,
                    json,
                }));
            }
        }
        if let Some(last_match) = self.last_match.as_ref().filter(|_| unsaved.last_match) {
            writes.push(Write::LastMatch { room, json: json(last_match) });
        }
    }

    pub(crate) fn mark_saved(&mut self) {
        self.unsaved = Unsaved { hand_count: self.hand_count(), ..Unsaved::default() };
    }

    fn hand_count(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.game().hand_count())
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a room is plain data")
}
