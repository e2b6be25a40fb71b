//! The routes that are not files.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::{ConnectInfo, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use spades_room::{Reach, Venue};

use crate::access::{self, Access};
use crate::crowd::Crowd;
use crate::socket;
use crate::tables::{Desk, Report};

const NO_STORE: [(header::HeaderName, &str); 1] = [(header::CACHE_CONTROL, "no-store")];
/// Enough for any usual request. The library's 128 kB for each socket would be most of the
/// server's memory.
const READ_BUFFER_BYTES: usize = 1024;

pub(crate) struct Api {
    pub(crate) access: Access,
    pub(crate) crowd: Crowd,
    desk: Option<Desk>,
    network_url: Option<String>,
}

impl Api {
    pub(crate) fn new(access: Access, desk: Option<Desk>, network_url: Option<String>) -> Api {
        Api { access, crowd: Crowd::default(), desk, network_url }
    }
}

pub(crate) async fn check_host(
    State(api): State<Arc<Api>>,
    request: Request,
    next: Next,
) -> Response {
    if api.access.knows_host(request.headers()) {
        return next.run(request).await;
    }
    let why =
        "This server does not go by that name. To serve it there, start it with --public-url.\n";
    (StatusCode::FORBIDDEN, why).into_response()
}

pub(crate) async fn venue(State(api): State<Arc<Api>>, headers: HeaderMap) -> Response {
    let reach = match &api.access.public_url {
        Some(url) => Reach::At(url.to_string()),
        None if !access::names_loopback(&headers) => Reach::AsAsked,
        None => api.network_url.clone().map_or(Reach::Loopback, Reach::At),
    };
    (NO_STORE, Json(Venue { open: api.desk.is_some(), reach })).into_response()
}

/// The table's link and the seat's secret come in the first message, so no URL holds them.
pub(crate) async fn table(
    State(api): State<Arc<Api>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !api.access.knows_origin(&headers) {
        tracing::warn!(%peer, "refused a socket from another site's page; is --public-url right?");
        return (StatusCode::FORBIDDEN, "Only this server's own pages may connect.\n")
            .into_response();
    }
    let Some(desk) = api.desk.clone() else {
        let why = "This server has no data folder, so it hosts no tables.\n";
        return (StatusCode::SERVICE_UNAVAILABLE, why).into_response();
    };
    let address = api.access.address(peer.ip(), &headers);
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_message_size(api.access.message_bytes)
        .max_frame_size(api.access.message_bytes)
        .on_upgrade(move |socket| socket::serve(socket, address, api, desk))
}

#[derive(Serialize)]
struct Health {
    status: &'static str,
    #[serde(flatten)]
    report: Option<Report>,
}

pub(crate) async fn health(State(api): State<Arc<Api>>) -> Response {
    let report = match &api.desk {
        Some(desk) => desk.report().await,
        None => None,
    };
    let (code, status) = match &report {
        None if api.desk.is_none() => (StatusCode::OK, "solo-only"),
        None => (StatusCode::SERVICE_UNAVAILABLE, "unresponsive"),
        Some(report) if report.census.stalled => (StatusCode::SERVICE_UNAVAILABLE, "cannot-store"),
        Some(_) => (StatusCode::OK, "ok"),
    };
    (code, NO_STORE, Json(Health { status, report })).into_response()
}
