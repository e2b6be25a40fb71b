//! What the routes share, and those that answer plain requests.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use spades_room::{Reach, Venue};

use crate::access::{self, Access};
use crate::crowd::Crowd;
use crate::tables::{Desk, Report};

const NO_STORE: [(header::HeaderName, &str); 1] = [(header::CACHE_CONTROL, "no-store")];

pub(crate) struct Api {
    pub(crate) access: Access,
    pub(crate) crowd: Crowd,
    pub(crate) desk: Option<Desk>,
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
