//! Several processes on one PostgreSQL database.
//!
//! Each holds a [`lease`], and the [`directory`] says which lease owns each room. The oldest also has
//! Quick play's queues. A socket may arrive at any process, which [relays](crate::relay) it to the
//! owner. Changes to events go round as [`news`].

pub(crate) mod directory;
pub(crate) mod lease;
pub(crate) mod news;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicI64, Ordering};

use spades_room::Token;
use tokio::sync::watch;

use self::directory::Process;
use self::lease::ProcessId;
use crate::database::DatabaseUrl;

/// The others must be given one address, so in place of "all of them" it is the default route's.
pub(crate) fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        let routed = getifs::best_local_ipv4_addrs().unwrap_or_default();
        address.set_ip(routed.first().map_or(Ipv4Addr::LOCALHOST, |it| it.addr()).into());
    }
    address
}

pub(crate) fn warn_if_exposed(url: &DatabaseUrl, address: SocketAddr) {
    if url.is_in_the_clear() {
        tracing::warn!(
            "the line to the database is not encrypted; to encrypt it, add ?sslmode=require"
        );
    }
    let is_private = match address.ip() {
        IpAddr::V4(ip) => ip.is_loopback() || ip.is_private(),
        IpAddr::V6(ip) => ip.is_loopback() || ip.is_unique_local(),
    };
    if !is_private {
        tracing::warn!(%address, "other processes reach this one unencrypted; name a private address with --peer-address");
    }
}

/// This process's place among the others.
#[derive(Debug)]
pub(crate) struct Peers {
    /// Where the others reach it, and what they must say.
    address: SocketAddr,
    pub(crate) secret: Token,
    /// Its latest lease, or 0.
    own: AtomicI64,
    /// The newest that was said to be out of reach, so that it is not said for every socket.
    unreached: AtomicI64,
    /// The leases that last stood, and the highest ever seen.
    leases: watch::Sender<(Vec<ProcessId>, ProcessId)>,
}

impl Peers {
    pub(crate) fn new(address: SocketAddr) -> Peers {
        let (own, unreached, leases) = Default::default();
        Peers { address, secret: crate::random_token(), own, unreached, leases }
    }

    pub(crate) fn own(&self) -> ProcessId {
        self.own.load(Ordering::Relaxed)
    }

    pub(crate) fn note_unreached(
        &self,
        Process { id, address, .. }: &Process,
        error: &std::io::Error,
    ) {
        if self.unreached.fetch_max(*id, Ordering::Relaxed) < *id {
            tracing::warn!(address, %error, "cannot reach another process; unless it has just died, check its --peer-address and firewall");
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.leases.borrow().0.len()
    }

    pub(crate) fn note_leases(&self, standing: &[ProcessId]) {
        self.leases.send_if_modified(|(known, highest)| {
            *highest = standing.iter().copied().fold(*highest, ProcessId::max);
            std::mem::replace(known, standing.into()) != standing
        });
    }

    /// A paused process closes no connection, so this is how its end is learnt.
    pub(crate) fn ended(&self, id: ProcessId) -> impl Future<Output = ()> + use<> {
        let mut leases = self.leases.subscribe();
        async move {
            _ = leases.wait_for(|(known, highest)| id <= *highest && !known.contains(&id)).await
        }
    }
}
