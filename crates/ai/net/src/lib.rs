//! What the bots have learned: a policy [`Network`] for bids and cards, and the [`Outlook`] of a
//! match from its score.
//!
//! Inference is in integers, so every [`Kernel`] on every machine gives the same answer.

mod bid;
mod card;
mod kernel;
mod layers;
mod network;
mod outlook;
mod playouts;
mod question;

pub use card::{Situation, choices};
pub use kernel::Kernel;
pub use layers::{ACTIVATION_LIMIT, Floats, Layers, WEIGHT_LIMIT, WIDTHS};
pub use network::{Network, NetworkError};
pub use outlook::Outlook;
pub use question::{POINTS_PER_OUTPUT, Question, Ratings};
