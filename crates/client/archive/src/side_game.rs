//! Games that are played beside the match in progress, and never in its place.

use serde::{Deserialize, Serialize};
use spades_ui::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideGame {
    Daily,
    /// A hand taken up from a review, a link or the practice list.
    Again,
    /// The guided first hand.
    Lesson,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    /// The text of the match record.
    pub record: String,
    /// Where the game leads when it ends, relative to the site.
    pub back: String,
}

impl SideGame {
    /// How many hands the daily deal has.
    pub const DAILY_HANDS: usize = 4;

    /// The game that `?play=NAME` opens on the table.
    pub fn named(name: &str) -> Option<SideGame> {
        [SideGame::Daily, SideGame::Again, SideGame::Lesson]
            .into_iter()
            .find(|game| game.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["daily", "again", "lesson"][self as usize]
    }

    pub fn slot(self) -> Slot<SavedGame> {
        match self {
            SideGame::Daily => Slot::new("spades.side.daily", 1, "daily deal"),
            SideGame::Again => Slot::new("spades.side.again", 1, "practice hand"),
            SideGame::Lesson => Slot::new("spades.side.lesson", 1, "first hand"),
        }
    }
}
