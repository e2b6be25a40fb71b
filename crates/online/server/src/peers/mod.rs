//! Several processes on one PostgreSQL database.
//!
//! Each holds a [`lease`], and the [`directory`] says which lease owns each room. The oldest also has
//! Quick play's queues. A socket may arrive at any process, whose [`Route`] carries it to the
//! owner's [`relay`]. Changes to events go round as [`news`].

pub(crate) mod directory;
pub(crate) mod lease;
pub(crate) mod news;
pub(crate) mod relay;
mod route;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicI64, Ordering};

use spades_room::Token;
use tokio::sync::watch;

use self::lease::ProcessId;
pub(crate) use self::route::Route;

/// The others must be given one address, so in place of "all of them" it is the default route's.
pub(crate) fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        let routed = getifs::best_local_ipv4_addrs().unwrap_or_default();
        address.set_ip(routed.first().map_or(Ipv4Addr::LOCALHOST, |it| it.addr()).into());
    }
    address
}

/// This process's place among the others.
#[derive(Debug)]
pub(crate) struct Peers {
    /// Where the others reach it, and what they must say.
    address: SocketAddr,
    secret: Token,
    /// Its latest lease, or 0.
    own: AtomicI64,
    /// The leases that last stood, and the highest ever seen.
    leases: watch::Sender<(Vec<ProcessId>, ProcessId)>,
}

impl Peers {
    pub(crate) fn new(address: SocketAddr) -> Peers {
        let (own, leases) = Default::default();
        Peers { address, secret: crate::random_token(), own, leases }
    }

    fn own(&self) -> ProcessId {
        self.own.load(Ordering::Relaxed)
    }

    pub(crate) fn count(&self) -> usize {
        self.leases.borrow().0.len()
    }

    /// Gives whether any lease has ended since the last call.
    pub(crate) fn note_leases(&self, standing: &[ProcessId]) -> bool {
        let has_ended = self.leases.borrow().0.iter().any(|id| !standing.contains(id));
        self.leases.send_if_modified(|(known, highest)| {
            *highest = standing.iter().copied().fold(*highest, ProcessId::max);
            std::mem::replace(known, standing.into()) != standing
        });
        has_ended
    }

    /// A paused process closes no connection, so this is how its end is learnt.
    fn ended(&self, id: ProcessId) -> impl Future<Output = ()> + use<> {
        let mut leases = self.leases.subscribe();
        async move {
            _ = leases.wait_for(|(known, highest)| id <= *highest && !known.contains(&id)).await
        }
    }
}
