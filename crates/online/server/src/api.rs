//! What the routes share, and those that answer plain requests.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use spades_room::{Dismissal, Reach, Venue, duration_in_words};
use tokio::sync::Mutex;

use crate::access::{self, Access};
use crate::allowance::{Allowances, Rates};
use crate::crowd::Crowd;
use crate::players::Failure;
use crate::tables::desk::Desk;
use crate::tables::message::Report;

/// How long one look at the hall serves everyone in the lobby.
const LOBBY_TIME: Duration = Duration::from_secs(1);

pub(crate) const NO_STORE: [(header::HeaderName, &str); 1] = [(header::CACHE_CONTROL, "no-store")];

pub(crate) struct Api {
    pub(crate) access: Access,
    pub(crate) crowd: Crowd,
    pub(crate) desk: Option<Desk>,
    pub(crate) rates: Rates,
    lobby: Mutex<Option<(Instant, Bytes)>>,
    network_url: Option<String>,
}

impl Api {
    pub(crate) fn new(access: Access, desk: Option<Desk>, network_url: Option<String>) -> Api {
        Api {
            access,
            crowd: Crowd::default(),
            desk,
            rates: Rates::default(),
            lobby: Mutex::default(),
            network_url,
        }
    }

    fn is_public(&self) -> bool {
        self.public_desk().is_ok()
    }

    pub(crate) fn public_desk(&self) -> Result<&Desk, Refusal> {
        let desk = self.desk.as_ref().filter(|desk| desk.public_play);
        desk.ok_or_else(|| Refusal(StatusCode::NOT_FOUND, Dismissal::NoPublicPlay.to_string()))
    }
}

/// With its reason, in a player's words.
pub(crate) struct Refusal(pub(crate) StatusCode, pub(crate) String);

impl Refusal {
    pub(crate) fn unavailable() -> Refusal {
        let why = "The server cannot use its database just now. Try again later.";
        Refusal(StatusCode::SERVICE_UNAVAILABLE, why.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, NO_STORE, self.1).into_response()
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Refusal {
        match failure {
            Failure::Refused(why) => Refusal(StatusCode::BAD_REQUEST, why),
            Failure::Missing(why) => Refusal(StatusCode::NOT_FOUND, why),
            Failure::Database(error) => {
                tracing::error!(%error, "cannot use the database for a request");
                Refusal::unavailable()
            }
        }
    }
}

pub(crate) fn spend(allowances: &Allowances, address: IpAddr, things: &str) -> Result<(), Refusal> {
    allowances.spend(address).map_err(|wait| {
        let wait = duration_in_words(wait.as_millis() as u64 + 1);
        Refusal(
            StatusCode::TOO_MANY_REQUESTS,
            format!("Too many {things} from your address. Try again in {wait}."),
        )
    })
}

/// Another site's page cannot post JSON without asking first, and is never given leave.
pub(crate) async fn read_posted<T>(
    headers: &HeaderMap,
    body: Body,
    most_bytes: usize,
    read: fn(&[u8]) -> serde_json::Result<T>,
) -> Result<T, Refusal> {
    if !access::text_of(headers, header::CONTENT_TYPE).starts_with("application/json") {
        return Err(Refusal(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "A request must be sent as application/json.".into(),
        ));
    }
    let too_large = format!("That is too long: a request can have up to {most_bytes} bytes.");
    let bytes = to_bytes(body, most_bytes)
        .await
        .or(Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, too_large)))?;
    let unreadable =
        "The server could not read the request. If the game has been updated, reload the page.";
    read(&bytes).or(Err(Refusal(StatusCode::BAD_REQUEST, unreadable.into())))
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
    let open = api.desk.as_ref().and_then(Desk::registry).is_some();
    (NO_STORE, Json(Venue { open, reach, public: api.is_public() })).into_response()
}

/// Pages are the same files on every host, so this cookie is what tells their bar, before the first
/// paint and with no request, that there is public play. It says nothing of the visitor.
pub(crate) async fn mark_pages(
    State(api): State<Arc<Api>>,
    request: Request,
    next: Next,
) -> Response {
    let is_page = request.uri().path().ends_with(".html") || request.uri().path() == "/";
    let cookie = match access::cookie_in(request.headers(), "spades-public") {
        None if is_page && api.is_public() => {
            Some("spades-public=1; SameSite=Lax; Max-Age=34560000")
        }
        Some(_) if is_page && !api.is_public() => Some("spades-public=; SameSite=Lax; Max-Age=0"),
        _ => None,
    };
    let mut response = next.run(request).await;
    response
        .headers_mut()
        .extend(cookie.map(|it| (header::SET_COOKIE, HeaderValue::from_static(it))));
    response
}

/// Everyone is sent the same bytes, so a visitor costs the same however many there are.
pub(crate) async fn lobby(State(api): State<Arc<Api>>) -> Result<Response, Refusal> {
    let (desk, mut shared) = (api.public_desk()?, api.lobby.lock().await);
    if shared.as_ref().is_none_or(|(made, _)| made.elapsed() >= LOBBY_TIME) {
        let json = desk.overview().await.and_then(|it| serde_json::to_vec(&it).ok());
        *shared = Some((Instant::now(), json.unwrap_or_default().into()));
    }
    let json = shared.as_ref().map(|it| it.1.clone()).filter(|json| !json.is_empty());
    let json = json.ok_or_else(Refusal::unavailable)?;
    Ok((NO_STORE, [(header::CONTENT_TYPE, "application/json")], json).into_response())
}

#[derive(Serialize)]
struct Health {
    status: &'static str,
    #[serde(flatten)]
    report: Option<Report>,
}

pub(crate) async fn health(State(api): State<Arc<Api>>) -> Response {
    let open = api.desk.as_ref().filter(|desk| desk.registry().is_some());
    let report = match open {
        Some(desk) => desk.report().await,
        None => None,
    };
    let (code, status) = match &report {
        None if api.desk.is_none() => (StatusCode::OK, "solo-only"),
        None if open.is_none() => (StatusCode::SERVICE_UNAVAILABLE, "cannot-store"),
        None => (StatusCode::SERVICE_UNAVAILABLE, "unresponsive"),
        Some(report) if report.census.stalled => (StatusCode::SERVICE_UNAVAILABLE, "cannot-store"),
        Some(_) => (StatusCode::OK, "ok"),
    };
    (code, NO_STORE, Json(Health { status, report })).into_response()
}
