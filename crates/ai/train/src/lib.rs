//! Trains the bots' network by self-play, under every kind of rules and on every core.
//!
//! Hands are played by the integer network. At a decision, rival choices are each played out on the
//! same deal, with every seat seeing only its own cards, and the network learns their differences.
//! That is policy iteration: it needs no critic, and the luck of the deal cancels.

mod batch;
mod checkpoint;
mod matches;
mod model;
mod optimiser;
mod run;
mod selfplay;

pub use run::{Plan, Progress, train};
