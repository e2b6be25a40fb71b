//! `spades serve --domain`, against Pebble, the test authority. Everything is on loopback.
#![cfg(all(unix, feature = "site"))]

mod authority;
mod failures;
mod process;
mod server;
mod serving;
