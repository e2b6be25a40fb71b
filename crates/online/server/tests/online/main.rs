//! Tables and players, over real sockets and a real database.

mod events;
mod players;
mod public;
mod recovery;
mod support;
mod tables;
