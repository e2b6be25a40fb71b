//! The time that the hall is told.

use std::time::Instant;

use crate::system_time;

/// A reading of the system's clock, and when it was made.
pub(super) struct Clock(u64, Instant);

impl Clock {
    pub(super) fn new() -> Clock {
        Clock(0, Instant::now())
    }

    /// It follows the system's clock forward, and ticks on by itself if that is set back.
    pub(super) fn read(&mut self) -> u64 {
        let (system, steady) = (system_time(), self.0 + self.1.elapsed().as_millis() as u64);
        if system > steady {
            *self = Clock(system, Instant::now());
        }
        system.max(steady)
    }
}
