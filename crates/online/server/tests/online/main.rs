//! Tables and players, over real sockets and a real database.

mod copies;
mod data;
mod events;
mod peers;
mod players;
mod public;
mod recovery;
mod support;
mod tables;
