//! What halls that share a store know of each other's rooms.

use crate::room::Room;
use crate::{Fixture, Listing, PlayerId, RestoreError, StoredRoom, Token};

/// What a room is found by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Hashes. The first never changes.
    pub links: Vec<Token>,
    pub players: Vec<PlayerId>,
    /// Those of them whom Quick play leads back here.
    pub engaged: Vec<PlayerId>,
    /// As its players are shown it, if they are.
    pub listing: Option<Listing>,
}

impl Entry {
    pub(crate) fn of(room: &Room) -> Entry {
        Entry {
            links: room.link_hashes().collect(),
            players: room.players_here().collect(),
            engaged: room.players_here().filter(|&it| room.engagement(it).is_some()).collect(),
            listing: room.own_listing(),
        }
    }

    pub fn of_stored(stored: &StoredRoom) -> Result<Entry, RestoreError> {
        Room::restore(0, stored).map(|room| Entry::of(&room))
    }

    /// The room that a page's link leads to has one of these: the first if it is an invitation, and
    /// the second if it is from a list, which has only the hash to give out.
    pub fn links_for(link: Token) -> [Token; 2] {
        [link.link_hash(), link]
    }
}

/// A room that is stored before its deal, for any hall to take up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unowned {
    pub entry: Entry,
    pub state: String,
}

impl Unowned {
    pub fn for_event(now: u64, fixture: &Fixture, mut random: fn() -> [u8; 32]) -> Unowned {
        let mut room = Room::for_event(now, fixture, &mut random);
        room.follow(now, Some(fixture));
        Unowned::new(&room)
    }

    pub(crate) fn new(room: &Room) -> Unowned {
        Unowned { entry: Entry::of(room), state: room.saved_state() }
    }
}
