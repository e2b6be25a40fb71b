//! A player's past matches, kept in the browser. Tables write here; the study page reads.
//! `docs/coach.md` lists what is stored where.

mod database;
mod entry;
mod filing;
mod side_game;

pub use database::{Change, Database, DatabaseError, Shelf};
pub use entry::{Entry, Fate, Summary};
pub use filing::{Filed, Loan, file, file_waiting, waiting};
pub use side_game::{SavedGame, SideGame};
