//! What a hall keeps, so that it survives a restart.

use crate::{Entry, MatchResult, Offence, PlayerId, TableReport, Unowned};

pub type RoomId = u32;

/// One change to a [`StoredRoom`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    /// Comes first for a new room.
    State {
        room: RoomId,
        json: String,
    },
    /// Replaces hand `number` (from 0), or adds it.
    Hand {
        room: RoomId,
        number: usize,
        json: String,
    },
    ClearHands {
        room: RoomId,
    },
    LastMatch {
        room: RoomId,
        json: String,
    },
    Delete {
        room: RoomId,
    },
}

impl Write {
    pub fn room(&self) -> RoomId {
        use Write::{ClearHands, Delete, Hand, LastMatch, State};
        let (State { room, .. }
        | Hand { room, .. }
        | ClearHands { room }
        | LastMatch { room, .. }
        | Delete { room }) = self;
        *room
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredRoom {
    pub id: RoomId,
    /// The people, the settings and the deal key. Links and secrets are in it only as hashes.
    pub state: String,
    /// The hands of the match, each as a record has it.
    pub hands: Vec<String>,
    pub last_match: Option<String>,
}

/// What one commit stores: all of it, or none. It may come again if a commit seemed to fail.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Batch {
    pub writes: Vec<Write>,
    pub results: Vec<MatchResult>,
    pub offences: Vec<Offence>,
    #[doc(hidden)]
    pub reports: Vec<TableReport>,
    /// The rest come only from a hall that is one of several.
    #[doc(hidden)]
    pub entries: Vec<(RoomId, Entry)>,
    #[doc(hidden)]
    pub unowned: Vec<Unowned>,
    /// Who may not search, and until when, for the hall that has the queues.
    #[doc(hidden)]
    pub waits: Vec<(PlayerId, u64)>,
}

pub trait Store {
    type Error;

    /// Makes all of the writes, in order, or none.
    fn commit(&mut self, writes: &[Write]) -> Result<(), Self::Error>;

    /// A store that knows no players has no results to keep, and needs only `commit`.
    fn commit_batch(&mut self, batch: &Batch) -> Result<(), Self::Error> {
        self.commit(&batch.writes)
    }
}
