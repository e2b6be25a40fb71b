//! The two bundles, and the addresses of the app.

/// The crate `crates/client/app`, which draws every screen.
pub(crate) const APP: &str = "app";

/// The crate `crates/client/worker`, which runs in the Web Worker.
pub(crate) const WORKER: &str = "worker";

pub(crate) const BUNDLES: [&str; 2] = [APP, WORKER];

/// Release 0.1 had a bundle of each of these names. They stand for the app.
const FORMER_NAMES: [&str; 4] = ["web", "pad", "study", "cribsheet"];

/// The bundle that a name stands for.
pub(crate) fn bundle(name: &str) -> Option<&'static str> {
    let name = if FORMER_NAMES.contains(&name) { APP } else { name };
    BUNDLES.into_iter().find(|&bundle| bundle == name)
}

/// An HTML file that runs the app.
pub(crate) struct AppPage {
    pub(crate) file: &'static str,
    pub(crate) title: &'static str,
    pub(crate) description: &'static str,
    /// The split-off parts that its screen cannot show without, which it downloads at once.
    pub(crate) parts: &'static [&'static str],
    /// Whether it starts the worker at once.
    pub(crate) needs_worker: bool,
}

pub(crate) const DESCRIPTION: &str =
    "Play Spades free in your browser, with no account and no ads. Works offline.";

pub(crate) const APP_PAGES: [AppPage; 5] = [
    AppPage {
        file: "index.html",
        title: "Spades",
        description: DESCRIPTION,
        parts: &[],
        needs_worker: true,
    },
    AppPage {
        file: "friends.html",
        title: "Friends · Spades",
        description: "Join a table of Spades, with no account and nothing to install.",
        parts: &["friends"],
        needs_worker: false,
    },
    AppPage {
        file: "study.html",
        title: "Review · Spades",
        description: "Go over your matches of Spades, card by card.",
        parts: &["study"],
        needs_worker: true,
    },
    AppPage {
        file: "pad.html",
        title: "Score pad · Spades",
        description: "Keep score for a game of Spades played with real cards.",
        parts: &["pad"],
        needs_worker: false,
    },
    AppPage {
        file: "cribsheet.html",
        title: "Play with real cards · Spades",
        description: "A page to print: how to play your rules of Spades with real cards.",
        parts: &["pad"],
        needs_worker: false,
    },
];
