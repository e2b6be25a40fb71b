//! The HTML around every page.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

/// Stands for the build id until every file is known.
pub(crate) const BUILD_ID: &str = "@SPADES_BUILD@";

/// The colour of the browser's bars, and of the screen while a page loads.
pub(crate) const THEME_COLOUR: &str = "#0d3b2c";

/// In each page, so that it holds on any host. Style attributes place and colour the cards.
fn policy(script: &str) -> String {
    let hash = BASE64_STANDARD.encode(Sha256::digest(script));
    format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'sha256-{hash}'; \
        worker-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; \
        img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'self'"
    )
}

pub(crate) struct Page<'a> {
    pub(crate) title: &'a str,
    pub(crate) description: &'a str,
    /// Runs before anything else is fetched. It is inline, since a file would cost a round trip.
    pub(crate) script: &'a str,
    /// The attributes of that script's element.
    pub(crate) script_data: &'a str,
    /// Files to ask for before any script has run. The first gets the connection that is open.
    pub(crate) preloads: &'a [&'a str],
    /// Inline too, so that the first layout is done while the wasm downloads.
    pub(crate) style: &'a str,
    pub(crate) head: &'a str,
    pub(crate) body: &'a str,
    pub(crate) sprite: &'a str,
}

impl Page<'_> {
    pub(crate) fn render(&self) -> String {
        let Self { script_data, style, head, body, sprite, .. } = self;
        let (title, description) = (escape(self.title), escape(self.description));
        // A browser hashes the script with its line ends made Unix's.
        let script = format!("\"use strict\";\n{}", self.script.replace('\r', ""));
        let policy = policy(&script);
        let preloads: String = self.preloads.iter().map(|file| preload(file)).collect();
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{preloads}<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<script{script_data}>{script}</script>
<title>{title}</title>
<meta name="description" content="{description}">
<meta name="theme-color" content="{THEME_COLOUR}">
<meta name="spades-build" content="{BUILD_ID}">
<style>{style}</style>
{head}<link rel="icon" href="favicon.svg" type="image/svg+xml">
<link rel="apple-touch-icon" href="apple-touch-icon.png">
<link rel="manifest" href="manifest.webmanifest">
</head>
<body>
{body}
{sprite}
</body>
</html>
"#
        )
    }
}

/// These come before the policy, which stops Chromium from reading ahead. With `crossorigin`,
/// Safari would not hand a wasm file to the script, and would fetch it again.
fn preload(file: &str) -> String {
    let kind = if file.ends_with(".js") { r#""modulepreload""# } else { r#""preload" as="fetch""# };
    format!("<link rel={kind} href=\"{file}\">\n")
}

/// Laid out unseen, so that the browser loads the table's fonts while the wasm downloads.
const LETTERS: &str = "Your bid 0123456789 · – …";

/// Covers all but the bar until the app has started, and says why if it cannot.
pub(crate) fn splash() -> String {
    format!(
        r##"<div id="splash" style="position:fixed;inset:0;display:grid;place-content:center;padding:2rem;text-align:center;font:1.125rem/1.5 system-ui,sans-serif;color:#fff;background:{THEME_COLOUR}">
<svg width="72" height="72" viewBox="0 0 100 100" aria-hidden="true" style="margin:auto;fill:#fff;--suit-s:#fff"><use href="#suit-S"/></svg>
<p aria-hidden="true" style="position:absolute;visibility:hidden;font:1em var(--font)">{LETTERS}<b>{LETTERS}</b><b style="font-weight:600">{LETTERS}</b></p>
<p id="splash-message" role="alert" style="max-width:26rem"></p>
<noscript><p style="max-width:26rem">Spades needs JavaScript. Switch it on and reload, or read the <a href="guide.html" style="color:inherit">guide</a>, which works without it.</p></noscript>
</div>"##
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
