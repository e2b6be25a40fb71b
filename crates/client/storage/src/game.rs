//! Games on the table, and matches on their way to the history or a review.

use serde::{Deserialize, Serialize};
use spades_rules::{Record, Seat};
use spades_table::Notes;

use crate::browser::now;

/// A game against bots. Each has a save of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Match,
    Daily,
    /// A hand taken up from a review, a link or the practice list.
    Again,
    /// The guided first hand.
    Lesson,
}

impl Game {
    pub const ALL: [Game; 4] = [Game::Match, Game::Daily, Game::Again, Game::Lesson];
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    /// The text of the match record.
    pub record: String,
    /// The address that the game leads to when it ends.
    #[serde(default)]
    pub back: String,
}

impl SavedGame {
    /// The game as the history would hold it now.
    pub fn entry(&self) -> Option<Entry> {
        let id = Notes::of(&Record::read(self.record.as_bytes()).ok()?)?.id;
        Some(Entry::now(id, Seat::default(), self.record.clone()))
    }

    /// Of two copies of one game, the one that got further. Of two games, the other if `replace`.
    pub(crate) fn merge(self, other: SavedGame, replace: bool) -> SavedGame {
        let id = |game: &SavedGame| game.entry().map(|entry| entry.id);
        let same = id(&self) == id(&other);
        if (same && other.record.len() > self.record.len()) || (!same && replace) {
            other
        } else {
            self
        }
    }
}

/// One open table. A game is played in the tab that claimed it last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tab {
    pub id: u32,
}

impl Tab {
    /// Stored by whatever writes a game from outside its table, so that every table stands aside.
    pub const NONE: Tab = Tab { id: 0 };
}

/// One match of the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    /// When it ended, in seconds since 1970.
    pub when: u32,
    /// Where the player sat.
    pub seat: Seat,
    /// The text of the match record.
    pub record: String,
}

impl Entry {
    pub fn now(id: String, seat: Seat, record: String) -> Entry {
        Entry { id, when: now(), seat, record }
    }
}

/// Matches that the database has not taken yet. It answers late, and the page may be gone by then.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Finished {
    pub(crate) matches: Vec<Entry>,
}

/// The same, as the first release kept them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct FirstUnfiled {
    pub(crate) matches: Vec<Opened>,
}

/// A match under review that is kept nowhere else: a file, or a friends' match in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    pub entry: Entry,
}
