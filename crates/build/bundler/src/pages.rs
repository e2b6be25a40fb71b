//! The pages that run wasm. Each is the crate `crates/client/BUNDLE`, with its own `style` folder.

pub(crate) struct App {
    pub(crate) bundle: &'static str,
    pub(crate) file: &'static str,
    pub(crate) title: &'static str,
    pub(crate) description: &'static str,
    /// Whether the page needs the worker at once, so that it is worth preloading.
    pub(crate) needs_worker: bool,
}

pub(crate) const DESCRIPTION: &str =
    "Play Spades free in your browser, with no account and no ads. Works offline.";

#[rustfmt::skip]
pub(crate) const APPS: &[App] = &[
    App { bundle: "web", file: "index.html", title: "Spades", needs_worker: true, description: DESCRIPTION },
    App { bundle: "web", file: "friends.html", title: "Friends · Spades", needs_worker: false, description: "Join a table of Spades, with no account and nothing to install." },
    App { bundle: "pad", file: "pad.html", title: "Score pad · Spades", needs_worker: false, description: "Keep score for a game of Spades played with real cards." },
    App { bundle: "cribsheet", file: "cribsheet.html", title: "Play with real cards · Spades", needs_worker: false, description: "A page to print: how to play your rules of Spades with real cards." },
    App { bundle: "study", file: "study.html", title: "Review · Spades", needs_worker: true, description: "Go over your matches of Spades, card by card." },
];

/// The crate that runs in the Web Worker.
pub(crate) const WORKER: &str = "worker";

pub(crate) fn bundles() -> impl Iterator<Item = &'static str> {
    let mut bundles: Vec<_> = APPS.iter().map(|app| app.bundle).chain([WORKER]).collect();
    bundles.dedup();
    bundles.into_iter()
}
