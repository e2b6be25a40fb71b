//! Serves the game over HTTP.

mod headers;
mod listen;
mod site;
mod static_files;

use axum::{Router, middleware};

pub use listen::{ListenError, Server};
pub use site::Site;

/// Every route. Whatever no other route claims is looked for among the site's files.
fn router(site: Site) -> Router {
    Router::new()
        .fallback_service(static_files::service(site))
        .layer(middleware::map_response(headers::secure))
}
