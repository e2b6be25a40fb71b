//! The `hard` and `expert` levels: imagine the unseen cards, play each choice out, and leave the
//! natural one only for a gain that is clear of the noise.
//!
//! Floats here use only exactly rounded operations and `libm`, so every machine decides alike.

mod analysis;
mod belief;
mod budget;
mod candidate;
mod choose;
mod counted;
mod evidence;
mod explain;
mod habits;
mod manners;
mod options;
mod race;
mod run;
mod signals;
mod trials;

pub(crate) use self::analysis::analyse;
pub use self::analysis::{Analysis, Estimate};
pub(crate) use self::budget::Effort;
pub use self::budget::{Budget, Part};
pub(crate) use self::choose::choose;
pub(crate) use self::run::Searched;
