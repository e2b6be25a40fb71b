//! The security headers of every response, and those that a page names in its head.

use axum::http::HeaderValue;
use axum::response::Response;

/// For all but the site's pages. It is what binds the worker.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    worker-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
];

pub(crate) async fn secure(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// The policy in a page's `meta` tag, which names the page's inline script by its hash, with the
/// ban on framing that such a tag cannot carry.
pub(crate) fn page_policy(html: &[u8]) -> Option<HeaderValue> {
    let (_, rest) = head(html).split_once(r#"http-equiv="Content-Security-Policy" content=""#)?;
    let (policy, _) = rest.split_once('"')?;
    format!("{policy}; frame-ancestors 'none'").try_into().ok()
}

/// A page's preloads as `Link` values, which a browser follows before it has read the page.
pub(crate) fn page_preloads(html: &[u8]) -> Vec<String> {
    let link = |line: &str| {
        let (kind, file) =
            line.strip_prefix("<link ")?.strip_suffix("\">")?.split_once(" href=\"")?;
        kind.contains("preload").then(|| format!("<{file}>; {}", kind.replace(' ', "; ")))
    };
    head(html).lines().filter_map(link).collect()
}

fn head(html: &[u8]) -> &str {
    html[..html.len().min(1024)].utf8_chunks().next().map_or("", |chunk| chunk.valid())
}
