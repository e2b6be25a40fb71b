//! From a room to its writes, and back.

use serde::{Deserialize, Serialize};
use spades_rules::{RecordError, Seat};
use spades_table::{Sitting, Table};

use super::{Room, State};
use crate::{
    Batch, MatchResult, MemberId, Notice, Offence, RoomId, StoredRoom, TableReport, Write,
};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It gives a place and not the text, which holds the deal key.
    #[error("its state is unreadable at column {}", .0.column())]
    State(#[from] serde_json::Error),
    #[error("its hands are unreadable: {0}")]
    Hands(#[from] RecordError),
    #[error("{0}")]
    Damaged(&'static str),
}

#[derive(Debug, Default)]
pub(super) struct Unsaved {
    pub(super) state: bool,
    pub(super) hands: bool,
    pub(super) last_match: bool,
    pub(super) results: Vec<MatchResult>,
    pub(super) offences: Vec<Offence>,
    pub(super) reports: Vec<TableReport>,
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
    /// How many are stored beside it. The first release did not say.
    #[serde(default)]
    hands: Option<usize>,
}

impl Room {
    /// Everyone starts as having just dropped out, so that they have their full time to return.
    pub(crate) fn restore(now: u64, stored: &StoredRoom) -> Result<Room, RestoreError> {
        let Saved::<State> { room: state, table, hands } = serde_json::from_str(&stored.state)?;
        let mut room = Room::around(state);
        room.state.people.iter_mut().for_each(|person| person.drop_out(now));
        room.put_off_deal(now);
        room.last_match = stored.last_match.as_deref().map(serde_json::from_str).transpose()?;
        if hands.is_some_and(|count| count != stored.hands.len())
            || table.is_some() && stored.hands.is_empty()
        {
            return Err(RestoreError::Damaged("a hand is missing"));
        }
        if let Some(sitting) = table {
            if !sitting.fits(&room.state.settings.rules) {
                return Err(RestoreError::Damaged("its list of players does not fit its seats"));
            }
            room.lay(Table::resume(room.state.settings.rules, room.key(), sitting, &stored.hands)?);
            room.unsaved.hand_count = stored.hands.len();
        }
        room.check().map_err(RestoreError::Damaged)?;
        Ok(room)
    }

    /// What the rest of the room takes for granted.
    fn check(&self) -> Result<(), &'static str> {
        let State { people, departed, settings, next_member, .. } = &self.state;
        let named =
            people.iter().flat_map(|it| [it.seat, it.next_seat, it.claim, it.namesake]).flatten();
        let is_shared =
            |seat| people.iter().filter(|it| it.seat.or(it.next_seat) == Some(seat)).count() > 1;
        if !named.chain(departed.iter().map(|it| it.seat)).all(|seat| settings.rules.has_seat(seat))
        {
            return Err("a seat is out of range");
        } else if settings.rules.seats().any(is_shared) {
            return Err("two people have one seat");
        } else if people.iter().any(|it| {
            it.id.0 >= *next_member || people.iter().filter(|other| other.id == it.id).count() > 1
        }) {
            return Err("two people have one number");
        }
        let Some(table) = &self.table else {
            return if self.is_finished() { Err("a finished match is missing") } else { Ok(()) };
        };
        let players = settings.rules.seats().zip(table.snapshot(None).players);
        let mut misplaced =
            players.filter(|(seat, it)| it.bot.is_none() != self.holder(*seat).is_some());
        match (self.is_finished(), table.game().outcome()) {
            (true, None) => Err("a hand is missing"),
            (false, _) if misplaced.next().is_some() => {
                Err("its people are not in the match's seats")
            }
            _ => Ok(()),
        }
    }

    /// Hands over the results, offences and reports that are not yet stored.
    pub(crate) fn take_lasting(&mut self, batch: &mut Batch) {
        batch.results.append(&mut self.unsaved.results);
        batch.offences.append(&mut self.unsaved.offences);
        batch.reports.append(&mut self.unsaved.reports);
    }

    pub(crate) fn offences(&self) -> &[Offence] {
        &self.unsaved.offences
    }

    /// Hands over what has changed since the last call. For an action, that is one hand.
    pub(crate) fn take_unsaved(&mut self, room: RoomId, batch: &mut Batch) {
        batch.writes.extend(self.writes(room));
        self.take_lasting(batch);
        self.unsaved = Unsaved { hand_count: self.hand_count(), ..Unsaved::default() };
    }

    fn writes(&self, room: RoomId) -> Vec<Write> {
        let mut writes = Vec::new();
        let unsaved = &self.unsaved;
        if self.is_state_unsaved() {
            writes.push(Write::State { room, json: self.saved_state() });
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
        writes
    }

    /// A deal also resets who is ready.
    pub(crate) fn is_state_unsaved(&self) -> bool {
        self.unsaved.state || self.hand_count() != self.unsaved.hand_count
    }

    pub(crate) fn saved_state(&self) -> String {
        let table = self.table.as_ref().map(Table::sitting);
        json(&Saved { room: &self.state, table, hands: Some(self.hand_count()) })
    }

    pub(super) fn hand_count(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.game().hand_count())
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a room is plain data")
}
