//! All that Spades keeps in a browser. [`keys`] lists local storage, and `database` its stores.
//! Outside a browser, local storage is a map in memory, so that what uses it has native tests.

mod browser;
mod counts;
mod database;
mod days;
mod error;
mod figures;
mod game;
pub mod history;
mod houses;
pub mod keys;
mod learning;
mod merge;
mod pads;
mod preferences;
pub mod progress;
pub mod reviews;
mod slot;
mod summary;

pub use browser::{now, on_trouble};
pub use days::{Begun, Day, Days};
pub use error::{StorageError, Unreadable};
pub use figures::Row;
pub use game::{Entry, Game, Opened, SavedGame, Tab};
pub use houses::Houses;
pub use learning::{Course, Solving};
pub use pads::{Pads, SavedPad, Share, Shares};
pub use preferences::{Colour, Credentials, HandOrder, Muted, Reminder, Settings, Setup, Theme};
pub use slot::Slot;
pub use summary::{Fate, Kind, Summary, Tries};
