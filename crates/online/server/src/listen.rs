//! The server: its addresses, and its run from start to stop.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use tokio::net::TcpListener;

use crate::api::Api;
use crate::connection::Connections;
use crate::https::{self, Certificates};
use crate::routes::router;
use crate::{Access, Https, Site, Tables, port};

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
    /// Another program has a port that a domain needs. `flag` chooses that port.
    #[error(
        "port {port} is in use. Stop the web server or the other Spades that has it. To keep a web \
         server, put Spades behind it, with --public-url in place of --domain. Or choose another \
         port with {flag}, and forward to that"
    )]
    WebPortBusy { port: u16, flag: &'static str },
    /// This user may not take a port that a domain needs.
    #[error(
        "this user may not listen on port {port}. On Linux, allow it with `sudo setcap \
         cap_net_bind_service=+ep` and this program's path, or with \
         AmbientCapabilities=CAP_NET_BIND_SERVICE in its systemd unit. Or choose a port above 1023 \
         with {flag}, and forward to that"
    )]
    WebPortForbidden { port: u16, flag: &'static str },
}

/// A server that has its port, and answers once it is run.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    /// With the listener for plain HTTP.
    https: Option<(Https, TcpListener)>,
}

impl Server {
    /// Port 0 takes any free port.
    pub async fn bind(host: &str, port: u16) -> Result<Self, ListenError> {
        let explain = |source: io::Error| match source.kind() {
            io::ErrorKind::AddrInUse => ListenError::Busy(port),
            _ => ListenError::Unavailable { host: host.to_owned(), port, source },
        };
        let listener = port::listen(host, port).await.map_err(explain)?;
        let address = listener.local_addr().map_err(explain)?;
        Ok(Self { listener, address, https: None })
    }

    /// Takes `port` for HTTPS, and another for plain HTTP. With no `host`, on every interface.
    pub async fn bind_https(
        host: Option<&str>,
        port: u16,
        https: Https,
    ) -> Result<Self, ListenError> {
        let take = async |port, flag| {
            let listener = match host {
                Some(host) => port::listen(host, port).await,
                None => port::listen_everywhere(port),
            };
            listener.and_then(|it| Ok((it.local_addr()?, it))).map_err(|source| {
                match source.kind() {
                    io::ErrorKind::AddrInUse => ListenError::WebPortBusy { port, flag },
                    io::ErrorKind::PermissionDenied => ListenError::WebPortForbidden { port, flag },
                    _ => ListenError::Unavailable {
                        host: host.unwrap_or("0.0.0.0").into(),
                        port,
                        source,
                    },
                }
            })
        };
        let (address, listener) = take(port, "--port").await?;
        let (_, plain) = take(https.http_port, "--http-port").await?;
        Ok(Self { listener, address, https: Some((https, plain)) })
    }

    /// The address that was bound.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where a browser on this machine finds the game.
    pub fn url(&self) -> String {
        if let Some((https, _)) = &self.https {
            return https.domain.url().to_string();
        }
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Where the other devices of this network find the game, likeliest first.
    pub fn network_urls(&self) -> Vec<String> {
        let addresses = match self.address.ip() {
            ip if ip.is_loopback() || self.https.is_some() => Vec::new(),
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
        mut access: Access,
        tables: Option<Tables>,
        stop: impl Future<Output = ()>,
    ) {
        allow_many_files();
        if let Some((https, _)) = &self.https {
            access.public_url.get_or_insert_with(|| https.domain.url());
        }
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

    async fn accept(self, router: Router, access: Access) {
        let connections = Connections::new(&access);
        let Some((https, plain)) = self.https else {
            return connections.accept(self.listener, None, router).await;
        };
        let certificates = Arc::new(Certificates::default());
        let url = access.public_url.clone().unwrap_or_else(|| https.domain.url());
        tokio::join!(
            connections.accept(self.listener, Some(certificates.clone().acceptor()), router),
            connections.accept(plain, None, https::redirect(&url, certificates.clone())),
            https::keep_current(&https, self.address.port(), &certificates),
        );
    }
}

/// The default route's address is the one that other devices can reach. Without such a route: home
/// routers hand out 192.168 and 10, and containers and VPNs tend to take the rest.
fn likeliest_first(mut all: Vec<Ipv4Addr>, routed: &[Ipv4Addr]) -> Vec<IpAddr> {
    let rank = |ip: &Ipv4Addr| [192, 10].iter().position(|&first| first == ip.octets()[0]);
    all.sort_by_key(|ip| (!routed.contains(ip), rank(ip).unwrap_or(2)));
    all.into_iter().map(IpAddr::from).collect()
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
