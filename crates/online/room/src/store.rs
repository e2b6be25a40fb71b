//! What a hall keeps, so that it survives a restart.

use crate::{MatchResult, Offence, TableReport};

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
