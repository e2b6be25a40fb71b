//! A person whom the server knows from one table to the next.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Name, QuickGame, Ratings};

/// It is no secret, and proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

/// What the hall needs of a player, as the store has it when their socket opens.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    pub id: PlayerId,
    pub name: Name,
    pub portrait: Option<u8>,
    /// From public play. Friends' tables stay open to them.
    pub banned: bool,
    /// How many matches they have left within [`Offence::MEMORY_MS`](crate::Offence::MEMORY_MS).
    pub offences: u32,
    /// When they may next look for a game.
    pub wait_until: u64,
    /// Those whom they block, and those who block them.
    pub avoids: BTreeSet<PlayerId>,
    pub ratings: BTreeMap<QuickGame, Ratings>,
    /// The leaderboard points that they have won from each opponent, less those lost to them.
    pub won_from: BTreeMap<(QuickGame, PlayerId), f64>,
}

impl Profile {
    /// Someone who has not played.
    pub fn new(id: PlayerId, name: Name) -> Profile {
        Profile {
            id,
            name,
            portrait: None,
            banned: false,
            offences: 0,
            wait_until: 0,
            avoids: BTreeSet::new(),
            ratings: BTreeMap::new(),
            won_from: BTreeMap::new(),
        }
    }

    pub fn ratings_in(&self, game: QuickGame) -> Ratings {
        self.ratings.get(&game).copied().unwrap_or_default()
    }
}
