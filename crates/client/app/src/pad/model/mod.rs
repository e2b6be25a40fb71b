//! A score pad with no screen. The engine does all the checking and scoring.

mod chart;
mod csv;
mod form;
mod pad;
mod reckoning;
mod record;
mod setting;
#[cfg(test)]
mod tests;

pub use chart::race_chart;
pub use form::{Form, Step, Tile};
pub use pad::Pad;
pub use reckoning::{Flag, Reckoning, Row};
pub use setting::Setting;
