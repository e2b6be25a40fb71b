//! Every route.

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};

use crate::api::{self, Api};
use crate::players::route;
use crate::site::Site;
use crate::{events, headers, socket, static_files};

/// Whatever no other route claims is looked for among the site's files.
pub(crate) fn router(site: Site, api: Api) -> Router {
    let api = Arc::new(api);
    let mark_pages = middleware::from_fn_with_state(api.clone(), api::mark_pages);
    Router::new()
        .route("/api/venue", get(api::venue))
        .route("/api/table", get(socket::open))
        .route("/api/player", post(route::ask))
        .route("/api/events", post(events::route::ask))
        .route("/api/lobby", get(api::lobby))
        .route("/api/leaders/{game}", get(route::leaders))
        .fallback_service(static_files::service(site).layer(mark_pages))
        .layer(middleware::from_fn_with_state(api.clone(), api::check_host))
        // A monitor may know the server by any name.
        .route("/health", get(api::health))
        .layer(middleware::map_response(headers::secure))
        .with_state(api)
}
