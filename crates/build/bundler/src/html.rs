//! The HTML around every page.

/// Stands for the build id until every file is known.
pub(crate) const BUILD_ID: &str = "@SPADES_BUILD@";

/// The colour of the browser's bars, and of the screen while a page loads.
pub(crate) const THEME_COLOUR: &str = "#0d3b2c";

/// In each page, so that it holds on any host. Style attributes place and colour the cards.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    worker-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; manifest-src 'self'; base-uri 'none'; form-action 'self'";

/// What every page has in common.
pub(crate) struct Shell {
    pub(crate) sprite: String,
    /// The script that runs before the first paint.
    pub(crate) boot: String,
}

pub(crate) struct Page<'a> {
    pub(crate) title: &'a str,
    pub(crate) description: &'a str,
    pub(crate) style: &'a str,
    pub(crate) head: &'a str,
    pub(crate) body: &'a str,
}

impl Shell {
    pub(crate) fn render(&self, page: &Page) -> String {
        let Self { sprite, boot } = self;
        let Page { style, head, body, .. } = page;
        let (title, description) = (escape(page.title), escape(page.description));
        // With a policy in the page, Chromium does not read ahead of a script that it waits for.
        // So the script comes after the downloads, which would otherwise start a round trip late.
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>{title}</title>
<meta name="description" content="{description}">
<meta name="theme-color" content="{THEME_COLOUR}">
<meta name="referrer" content="no-referrer">
<meta name="spades-build" content="{BUILD_ID}">
<link rel="stylesheet" href="{style}">
{head}<script src="{boot}"></script>
<link rel="icon" href="favicon.svg" type="image/svg+xml">
<link rel="apple-touch-icon" href="apple-touch-icon.png">
<link rel="manifest" href="manifest.webmanifest">
</head>
<body>
{sprite}
{body}
</body>
</html>
"#
        )
    }
}

/// Starts a download before the script that needs it has arrived.
pub(crate) fn preload(name: &str) -> String {
    format!("<link rel=\"preload\" href=\"{name}\" as=\"fetch\" crossorigin>\n")
}

/// Covers a wasm page until it has started, and says why if it cannot.
pub(crate) fn splash() -> String {
    format!(
        r##"<div id="splash" style="position:fixed;inset:0;display:grid;place-content:center;padding:2rem;text-align:center;font:1.125rem/1.5 system-ui,sans-serif;color:#fff;background:{THEME_COLOUR}">
<svg width="72" height="72" viewBox="0 0 100 100" aria-hidden="true" style="margin:auto;fill:#fff;--suit-s:#fff"><use href="#suit-S"/></svg>
<p id="splash-message" role="alert" style="max-width:26rem"></p>
<noscript><p style="max-width:26rem">Spades needs JavaScript. Switch it on and reload, or read the <a href="guide.html" style="color:inherit">guide</a>, which works without it.</p></noscript>
</div>"##
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
