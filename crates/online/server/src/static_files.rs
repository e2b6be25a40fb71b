//! Answers requests for the site's files.

use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode, Uri, header};
use axum::response::{AppendHeaders, Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get};

use crate::{Site, headers};

/// Each encoding with the suffix of its files, smallest first.
const ENCODINGS: [(&str, &str); 2] = [("br", "br"), ("gzip", "gz")];

pub(crate) fn service(site: Site) -> MethodRouter {
    get(respond).with_state(site)
}

async fn respond(State(site): State<Site>, uri: Uri, request: HeaderMap) -> Response {
    let name = match uri.path().strip_prefix('/') {
        Some("") | None => "index.html",
        Some(name) => name,
    };
    let (Some(content_type), Some(plain)) = (content_type(name), site.file(name)) else {
        return (StatusCode::NOT_FOUND, Html(include_str!("not_found.html"))).into_response();
    };

    // Weak, since one tag stands for every encoding.
    let tag = format!("\"{}\"", site.build().unwrap_or_default());
    let caching = [
        (header::CACHE_CONTROL, cache_control(name).to_owned()),
        (header::ETAG, format!("W/{tag}")),
        (header::VARY, "Accept-Encoding".to_owned()),
    ];
    // A browser replaces the stored headers with those of a 304, so that needs the policy too.
    let page = Some(&plain).filter(|_| name.ends_with(".html"));
    let policy = page.and_then(|page| headers::page_policy(page));
    let policy = AppendHeaders(policy.map(|policy| (header::CONTENT_SECURITY_POLICY, policy)));
    if items(&request, header::IF_NONE_MATCH)
        .any(|held| held == "*" || held.trim_start_matches("W/") == tag)
    {
        return (StatusCode::NOT_MODIFIED, caching, policy).into_response();
    }

    let preloads = page.map(|page| headers::page_preloads(page)).unwrap_or_default();
    let preloads = AppendHeaders(preloads.into_iter().map(|link| (header::LINK, link)));
    let (encoding, body) = ENCODINGS
        .into_iter()
        .filter(|(encoding, _)| accepts(&request, encoding))
        .find_map(|(encoding, suffix)| {
            Some((Some(encoding), site.file(&format!("{name}.{suffix}"))?))
        })
        .unwrap_or((None, plain));
    let encoding = AppendHeaders(encoding.map(|encoding| (header::CONTENT_ENCODING, encoding)));
    (caching, policy, preloads, [(header::CONTENT_TYPE, content_type)], encoding, body)
        .into_response()
}

/// A name with a hash in it, `STEM.HASH.EXTENSION`, never changes its content.
fn cache_control(name: &str) -> &'static str {
    if name.matches('.').count() == 2 { "public, max-age=31536000, immutable" } else { "no-cache" }
}

fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "bin" => "application/octet-stream",
        _ => return None,
    })
}

/// The items of a header that is a list.
fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    items(request, header::ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let refused = weight.split_once('=').is_some_and(|(_, q)| q.trim().parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(encoding) && !refused
    })
}
