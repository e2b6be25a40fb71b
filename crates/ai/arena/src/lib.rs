//! Measures one bot against another. The same cards are played from each side of the table,
//! so that the luck of the cards cancels out.
//!
//! ```
//! use spades_arena::{Arena, Entrant};
//! use spades_bots::Level;
//! use spades_rules::Rules;
//!
//! let arena = Arena::new(Rules::default()).matches(10).seed(7);
//! let report = arena.run(&Level::Normal.into(), &Entrant::from(Level::Random))?;
//! assert!(report.win_rate() > 0.5);
//! # Ok::<(), spades_arena::ArenaError>(())
//! ```

mod arena;
mod entrant;
mod error;
mod outside;
mod protocol;
mod report;
mod round;
mod statistics;

pub use arena::Arena;
pub use entrant::{Entrant, Player};
pub use error::{ArenaError, EntrantError, Fault};
pub use protocol::{answer_json, serve};
pub use report::{Habits, Report};
pub use round::PlayedMatch;
pub use statistics::Verdict;
