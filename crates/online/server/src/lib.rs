//! Serves the game over HTTP, and hosts friends' tables over WebSockets.
//!
//! Each socket is a task that checks sizes and rates. One thread owns the
//! [`Hall`](spades_room::Hall) and its database, and bots think on a pool of their own.

mod access;
mod api;
mod crowd;
mod headers;
mod listen;
mod site;
mod socket;
mod static_files;
mod tables;

use std::sync::Arc;

use axum::routing::get;
use axum::{Router, middleware};

pub use access::{Access, Proxy, PublicUrl, UrlError};
pub use listen::{ListenError, Server};
pub use site::Site;
pub use spades_room::Limits;
pub use tables::{DataError, Tables};

/// Every route. Whatever no other route claims is looked for among the site's files.
fn router(site: Site, api: api::Api) -> Router {
    let api = Arc::new(api);
    Router::new()
        .route("/api/venue", get(api::venue))
        .route("/api/table", get(api::table))
        .fallback_service(static_files::service(site))
        .layer(middleware::from_fn_with_state(api.clone(), api::check_host))
        // A monitor may know the server by any name.
        .route("/health", get(api::health))
        .layer(middleware::map_response(headers::secure))
        .with_state(api)
}
