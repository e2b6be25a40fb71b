//! Tournaments and clubs, with no I/O, clock or entropy of their own.
//!
//! A [`Club`] holds people, and each of its [`Event`]s seats them. An event that stands alone has a
//! club with no name. What a browser is shown is in [`page`], and what it may ask in [`ask`].
//!
//! Only the `spades` binary and its pages use this crate, so its items may change. What a `Club`
//! and an `Event` serialise to is stored, and may not.

pub mod ask;
mod club;
mod event;
pub mod list;
pub mod page;
pub mod schedule;
mod season;
mod setup;

pub use club::{Club, ClubChange, PersonId};
pub use event::{Change, EntrantId, Event, Score, TableAct, TableId};
pub use season::{club_page, records};
pub use setup::{Format, RoundEnd, Setup, Where};

/// Why nothing was changed, in a player's words.
pub type Refusal = String;
