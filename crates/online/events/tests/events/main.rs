//! Whole events, with no server.

mod clubs;
mod mending;
mod night;
mod properties;
mod schedules;
mod standings;
mod tables;
