//! Events, clubs and shared pads. `spades_events` decides; this stores, and tells those watching.

mod answer;
mod code;
mod pads;
pub(crate) mod route;
pub(crate) mod store;
mod watch;

pub(crate) use self::watch::Watchers;
