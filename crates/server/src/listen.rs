//! Takes a port, and serves on it.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use tokio::net::TcpListener;

use crate::Site;

/// Why the server could not take its address.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ListenError {
    /// Another program has the port.
    #[error(
        "port {0} is in use. If Spades is already running, open http://127.0.0.1:{0}/. \
         Otherwise choose another with --port; saved matches and stats stay with the old address"
    )]
    Busy(u16),
    /// The host is not this machine's, or the port is not this user's to take.
    #[error("cannot listen on host {host}, port {port}")]
    Unavailable { host: String, port: u16, source: io::Error },
}

/// A server that has its port, and answers once it is run.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Port 0 takes any free port.
    pub async fn bind(host: &str, port: u16) -> Result<Self, ListenError> {
        let explain = |source: io::Error| match source.kind() {
            io::ErrorKind::AddrInUse => ListenError::Busy(port),
            _ => ListenError::Unavailable { host: host.to_owned(), port, source },
        };
        let listener = TcpListener::bind((host, port)).await.map_err(explain)?;
        let address = listener.local_addr().map_err(explain)?;
        Ok(Self { listener, address })
    }

    /// The address that was bound.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a browser on this machine finds the game.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Serves until the future is dropped.
    pub async fn run(self, site: Site) -> io::Result<()> {
        axum::serve(self.listener, crate::router(site)).await
    }
}
