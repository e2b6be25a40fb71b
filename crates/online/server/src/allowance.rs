//! Limits on how often something may be done.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// One for each `each` of time, and `burst` at once.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    each: Duration,
    burst: u32,
    paid_until: Instant,
}

impl Allowance {
    pub(crate) fn new(each: Duration, burst: u32) -> Allowance {
        Allowance { each, burst, paid_until: Instant::now() }
    }

    /// Or else how long to wait.
    pub(crate) fn spend(&mut self, now: Instant) -> Result<(), Duration> {
        let paid_until = self.paid_until.max(now) + self.each;
        match paid_until.saturating_duration_since(now + self.each * self.burst) {
            Duration::ZERO => self.paid_until = paid_until,
            wait => return Err(wait),
        }
        Ok(())
    }
}

/// The same for each address.
pub(crate) struct Allowances {
    whole: Allowance,
    /// With the size at which to forget those that are whole again.
    spent: Mutex<(HashMap<IpAddr, Allowance>, usize)>,
}

impl Allowances {
    pub(crate) fn new(each: Duration, burst: u32) -> Allowances {
        Allowances { whole: Allowance::new(each, burst), spent: Mutex::default() }
    }

    pub(crate) fn spend(&self, address: IpAddr) -> Result<(), Duration> {
        let (now, (spent, limit)) = (Instant::now(), &mut *self.spent());
        if spent.len() >= *limit {
            spent.retain(|_, allowance| now < allowance.paid_until);
            *limit = 2 * spent.len() + 64;
        }
        spent.entry(address).or_insert(self.whole).spend(now)
    }

    pub(crate) fn refund(&self, address: IpAddr) {
        self.spent()
            .0
            .entry(address)
            .and_modify(|allowance| allowance.paid_until -= allowance.each);
    }

    fn spent(&self) -> MutexGuard<'_, (HashMap<IpAddr, Allowance>, usize)> {
        self.spent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What each address may ask.
pub(crate) struct Rates {
    pub(crate) asks: Allowances,
    pub(crate) new_players: Allowances,
    pub(crate) guesses: Allowances,
    pub(crate) exports: Allowances,
    pub(crate) event_asks: Allowances,
    pub(crate) event_codes: Allowances,
    pub(crate) new_events: Allowances,
    pub(crate) new_pads: Allowances,
    pub(crate) event_tables: Allowances,
}

impl Default for Rates {
    fn default() -> Rates {
        Rates {
            asks: Allowances::new(Duration::from_millis(50), 400),
            // A whole club may share an address.
            new_players: Allowances::new(Duration::from_secs(60), 200),
            guesses: Allowances::new(Duration::from_secs(60), 10),
            exports: Allowances::new(Duration::from_secs(20), 3),
            // Each phone in a room asks again after every change.
            event_asks: Allowances::new(Duration::from_millis(2), 4000),
            event_codes: Allowances::new(Duration::from_secs(6), 200),
            new_events: Allowances::new(Duration::from_secs(120), 60),
            new_pads: Allowances::new(Duration::from_secs(10), 200),
            event_tables: Allowances::new(Duration::from_secs(30), 300),
        }
    }
}
