//! Seats, turns and pace around a [`Game`](spades_rules::Game), with no I/O, clock or entropy.
//!
//! A host (the solo worker or the server) feeds a [`Table`] its [`Input`]s and carries out the
//! [`Effect`]s that come back, in order. Pages speak to a host in [`Command`]s and [`Reply`]s.

mod claim;
mod message;
mod notes;
mod pace;
mod player;
mod table;

pub use claim::sure_winner;
pub use message::{Command, FaceDown, NewMatch, Reply, Snapshot};
pub use notes::{EarlierPlayer, Notes};
pub use pace::Pace;
pub use player::{Level, Player};
pub use table::{Asked, Decision, Effect, Entropy, Input, OpenError, Sitting, Table, Task};
