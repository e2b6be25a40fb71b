//! Takes a port, and serves on it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::{ConnectInfo, Request};
use axum::http::HeaderMap;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use spades_room::Dismissal;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

use crate::api::Api;
use crate::crowd::{Crowd, Place};
use crate::routes::router;
use crate::{Access, Site, Tables};

/// How long a connection may take to send a request's headers.
const REQUEST_TIME: Duration = Duration::from_secs(30);
/// How long a connection takes requests, and then how long it has to read its last answer.
const CONNECTION_TIME: Duration = Duration::from_secs(120);
const REFUSAL_TIME: Duration = Duration::from_millis(100);
/// However low the limits on sockets are set, a few browsers can load the page at once.
const FEWEST_CONNECTIONS: usize = 32;
/// A browser opens this many to load a page, and a whole room may scan one code at once.
const CONNECTIONS_PER_BROWSER: usize = 6;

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

    /// Where the other devices of this network find the game, likeliest first.
    pub fn network_urls(&self) -> Vec<String> {
        let addresses = match self.address.ip() {
            ip if ip.is_loopback() => Vec::new(),
            ip if ip.is_unspecified() => {
                let [all, routed] = [getifs::local_ipv4_addrs(), getifs::best_local_ipv4_addrs()]
                    .map(|found| {
                        Vec::from_iter(found.unwrap_or_default().iter().map(|each| each.addr()))
                    });
                likeliest_first(all, &routed)
            }
            ip => vec![ip],
        };
        let url = |ip| format!("http://{}/", SocketAddr::new(ip, self.address.port()));
        addresses.into_iter().map(url).collect()
    }

    /// Serves until `stop` is ready, then stores what is left and tells the pages. Without
    /// `tables` it serves solo play alone.
    pub async fn run(
        self,
        site: Site,
        access: Access,
        tables: Option<Tables>,
        stop: impl Future<Output = ()>,
    ) {
        allow_many_files();
        let network_url = self.network_urls().into_iter().next();
        let desk = tables.as_ref().map(Tables::desk);
        let router = router(site, Api::new(access.clone(), desk, network_url));
        tokio::select! {
            () = self.accept(router, access) => {}
            () = stop => {}
        }
        if let Some(tables) = tables {
            tables.close().await;
        }
        tracing::info!("stopped");
    }

    /// In place of `axum::serve`, which would wait for ever on a request that never comes.
    async fn accept(self, router: Router, access: Access) {
        let crowd = Crowd::default();
        loop {
            let (stream, peer) = match self.listener.accept().await {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            // A proxy's connections are many people's.
            let most = access.sockets.max(FEWEST_CONNECTIONS);
            let own = if access.trusts(peer.ip()) {
                most
            } else {
                access.sockets_per_address.saturating_mul(CONNECTIONS_PER_BROWSER)
            };
            let address = access.address(peer.ip(), &HeaderMap::new());
            match crowd.enter(address, most, own.max(FEWEST_CONNECTIONS)) {
                Some(place) => _ = tokio::spawn(answer(stream, peer, router.clone(), place)),
                None => _ = tokio::spawn(timeout(REFUSAL_TIME, refuse(stream))),
            }
        }
    }
}

/// The default route's address is the one that other devices can reach. Without such a route: home
/// routers hand out 192.168 and 10, and containers and VPNs tend to take the rest.
fn likeliest_first(mut all: Vec<Ipv4Addr>, routed: &[Ipv4Addr]) -> Vec<IpAddr> {
    let rank = |ip: &Ipv4Addr| [192, 10].iter().position(|&first| first == ip.octets()[0]);
    all.sort_by_key(|ip| (!routed.contains(ip), rank(ip).unwrap_or(2)));
    all.into_iter().map(IpAddr::from).collect()
}

/// Ends when the connection closes or becomes a table's socket, which is counted apart.
async fn answer(stream: TcpStream, peer: SocketAddr, router: Router, _place: Place) {
    // It only makes messages prompter.
    _ = stream.set_nodelay(true);
    let service = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        service.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIME);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(CONNECTION_TIME, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = timeout(CONNECTION_TIME, connection).await;
    }
}

async fn refuse(mut stream: TcpStream) -> io::Result<u64> {
    let head = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain";
    stream.write_all(format!("{head}\r\n\r\n{}\n", Dismissal::TooManySockets).as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and lose the reason.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}

/// Each socket is a file, and the usual soft limit is about a thousand.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        // Where there is no hard limit, as on macOS, the kernel still has one of about this.
        let most = limit.maximum.or(Some(10_240));
        if limit.current.is_some() && limit.current < most {
            _ = setrlimit(Resource::Nofile, Rlimit { current: most, ..limit });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_routes_address_comes_before_a_virtual_adapters() {
        let [docker, virtual_box, wifi] =
            ["172.17.0.1", "192.168.56.1", "10.0.0.7"].map(|ip| ip.parse().unwrap());
        let all = vec![docker, virtual_box, wifi];
        assert_eq!(likeliest_first(all.clone(), &[wifi]), [wifi, virtual_box, docker]);
        assert_eq!(likeliest_first(all, &[]), [virtual_box, wifi, docker]);
    }
}
