//! Accepts connections, within the limits on their number and their time.

use std::io;
use std::net::SocketAddr;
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
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use crate::Access;
use crate::crowd::{Crowd, Place};

/// How long a connection may take for its handshake, and to send a request's headers.
const REQUEST_TIME: Duration = Duration::from_secs(30);
/// How long a connection takes requests, and then how long it has to read its last answer.
const CONNECTION_TIME: Duration = Duration::from_secs(120);
const REFUSAL_TIME: Duration = Duration::from_millis(100);
/// However low the limits on sockets are set, a few browsers can load the page at once.
const FEWEST_CONNECTIONS: usize = 32;
/// A browser opens this many to load a page, and a whole room may scan one code at once.
const CONNECTIONS_PER_BROWSER: usize = 6;
/// Over TLS a refusal needs a handshake, so it takes longer, and only so many are made at once.
const TLS_REFUSAL_TIME: Duration = Duration::from_secs(2);
const MOST_TLS_REFUSALS: usize = 256;

/// One count for all of a server's ports.
pub(crate) struct Connections<'a> {
    access: &'a Access,
    open: Crowd,
    refused: Crowd,
}

impl Connections<'_> {
    pub(crate) fn new(access: &Access) -> Connections<'_> {
        Connections { access, open: Crowd::default(), refused: Crowd::default() }
    }

    /// In place of `axum::serve`, which would wait for ever on a request that never comes.
    pub(crate) async fn accept(
        &self,
        listener: TcpListener,
        tls: Option<TlsAcceptor>,
        router: Router,
    ) {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => self.admit(stream, peer, tls.clone(), router.clone()),
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }

    fn admit(&self, stream: TcpStream, peer: SocketAddr, tls: Option<TlsAcceptor>, router: Router) {
        // It only makes messages prompter.
        _ = stream.set_nodelay(true);
        // A proxy's connections are many people's.
        let most = self.access.sockets.max(FEWEST_CONNECTIONS);
        let own = if self.access.trusts(peer.ip()) {
            most
        } else {
            self.access.sockets_per_address.saturating_mul(CONNECTIONS_PER_BROWSER)
        };
        let address = self.access.address(peer.ip(), &HeaderMap::new());
        match (self.open.enter(address, most, own.max(FEWEST_CONNECTIONS)), tls) {
            (Some(place), None) => _ = tokio::spawn(answer(stream, peer, router, place)),
            (Some(place), Some(tls)) => {
                tokio::spawn(async move {
                    if let Ok(Ok(stream)) = timeout(REQUEST_TIME, tls.accept(stream)).await {
                        answer(stream, peer, router, place).await;
                    }
                });
            }
            (None, None) => _ = tokio::spawn(timeout(REFUSAL_TIME, refuse(stream))),
            (None, Some(tls)) => {
                if let Some(place) =
                    self.refused.enter(address, MOST_TLS_REFUSALS, CONNECTIONS_PER_BROWSER)
                {
                    tokio::spawn(timeout(TLS_REFUSAL_TIME, async move {
                        let _place = place;
                        refuse(tls.accept(stream).await?).await
                    }));
                }
            }
        }
    }
}

/// Ends when the connection closes or becomes a table's socket, which is counted apart.
async fn answer<S>(stream: S, peer: SocketAddr, router: Router, _place: Place)
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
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

async fn refuse(mut stream: impl AsyncRead + AsyncWrite + Unpin) -> io::Result<u64> {
    let head = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain";
    stream.write_all(format!("{head}\r\n\r\n{}\n", Dismissal::TooManySockets).as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and lose the reason.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
}
