//! A timeout that can be started again.

use std::time::Duration;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

/// It ends with the view that made it. Leptos's own timeout leaks its callback when cancelled.
#[derive(Clone, Copy, Default)]
pub struct Timer(StoredValue<Option<Timeout>, LocalStorage>);

impl Timer {
    /// Runs `then` after `delay`, in place of anything this timer was waiting to run.
    pub fn start(self, delay: Duration, then: impl FnOnce() + 'static) {
        let then: Box<dyn FnOnce()> = Box::new(then);
        self.0.try_set_value(Some(Timeout::new(delay.as_millis() as u32, then)));
    }

    pub fn stop(self) {
        self.0.try_set_value(None);
    }
}
