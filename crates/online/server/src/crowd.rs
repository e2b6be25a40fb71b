//! Counts open connections, in all and by address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Default)]
pub(crate) struct Crowd(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's share, given up when dropped.
pub(crate) struct Place(Crowd, IpAddr);

impl Crowd {
    pub(crate) fn enter(&self, address: IpAddr, most: usize, most_each: usize) -> Option<Place> {
        let mut counts = self.counts();
        let own = counts.by_address.get(&address).copied().unwrap_or(0);
        (counts.all < most && own < most_each).then(|| {
            counts.all += 1;
            counts.by_address.insert(address, own + 1);
            Place(self.clone(), address)
        })
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.all -= 1;
        if let Some(others @ 1..) = counts.by_address.remove(&self.1).map(|own| own - 1) {
            counts.by_address.insert(self.1, others);
        }
    }
}
