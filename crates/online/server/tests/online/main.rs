//! Tables and players, over real sockets and a real database.

mod players;
mod public;
mod recovery;
mod support;
mod tables;
