//! What plain HTTP answers beside HTTPS.

use std::sync::Arc;

use axum::Router;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Redirect};

use super::Certificates;
use crate::PublicUrl;

const NOT_YET: &str = "This server has no certificate yet. Try again in a minute. \
    If you run it, its log says what is missing.\n";

/// Always to the public address, whichever host the request names.
pub(crate) fn redirect(to: &PublicUrl, certificates: Arc<Certificates>) -> Router {
    let site = to.to_string();
    Router::new().fallback(async move |uri: Uri| {
        if certificates.current().is_none() {
            return (StatusCode::SERVICE_UNAVAILABLE, NOT_YET).into_response();
        }
        let rest = uri.path_and_query().and_then(|it| it.as_str().strip_prefix('/'));
        Redirect::permanent(&format!("{site}{}", rest.unwrap_or_default())).into_response()
    })
}
