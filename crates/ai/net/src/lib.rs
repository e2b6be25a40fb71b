//! What the bots have learned: a policy [`Network`] for bids and cards under any rules, and the
//! [`Outlook`] of a match from its score.
//!
//! Inference is in integers, so every [`Kernel`] on every machine gives the same answer.

mod bid;
mod card;
mod kernel;
mod layers;
mod network;
mod offers;
mod outlook;
mod payoff;
mod playouts;
mod question;
mod seating;
mod situation;
mod stakes;

pub use card::choices;
pub use kernel::Kernel;
pub use layers::{ACTIVATION_LIMIT, Floats, Layers, TRAITS_A_CHOICE, WEIGHT_LIMIT, WIDTHS};
pub use network::{Network, NetworkError};
pub use offers::Offers;
pub use outlook::Outlook;
pub use payoff::Payoff;
pub use playouts::Playout;
pub use question::{POINTS_PER_OUTPUT, Question, Ratings};
pub use seating::{Skill, Style};
pub use situation::{Context, Situation};
