//! What the first deal can do without. In a release, all code that is reached only through [`parts`]
//! is cut into a second wasm file, and fetched once the table shows.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use spades_table::Snapshot;
use wasm_split_helpers::SplitLoaderError;

use crate::{coach::Coach, dialogs::Dialogs, friends, stage::Stage, table::Summary};

const RETRY: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub(crate) struct Parts {
    pub(crate) coach: fn(Stage) -> AnyView,
    pub(crate) dialogs: fn(Stage) -> AnyView,
    pub(crate) friends: fn(Stage) -> AnyView,
    pub(crate) summary: fn(Stage) -> AnyView,
    /// Files a match in the history.
    pub(crate) file: fn(&Snapshot, String),
}

fn parts() -> Parts {
    Parts {
        coach: |stage| view! { <Coach stage /> }.into_any(),
        dialogs: |stage| view! { <Dialogs stage /> }.into_any(),
        friends: friends::page,
        summary: |stage| view! { <Summary stage /> }.into_any(),
        file: spades_archive::file,
    }
}

/// The attribute makes this `async`.
#[cfg(not(debug_assertions))]
#[wasm_split_helpers::wasm_split(later, fallible)]
fn load() -> Result<Parts, SplitLoaderError> {
    Ok(parts())
}

#[cfg(debug_assertions)]
async fn load() -> Result<Parts, SplitLoaderError> {
    Ok(parts())
}

thread_local! {
    static PARTS: ArcRwSignal<Option<Parts>> = ArcRwSignal::new(None);
}

/// One of the parts, from when they have come.
pub(crate) fn show(stage: Stage, pick: fn(Parts) -> fn(Stage) -> AnyView) -> impl IntoView {
    move || {
        let parts = PARTS.with(|parts| spades_ui::lasting(parts).get())?;
        Some(untrack(|| pick(parts)(stage)))
    }
}

/// Calls `then` with the parts, fetching them if need be.
pub(crate) fn with(then: impl FnOnce(Parts) + 'static) {
    attempt(Box::new(then), true);
}

/// Waits for the table, or for a dialog to say why there is none, so as not to slow either.
/// The friends' page has nothing to show without them.
pub(crate) fn fetch(stage: Stage) {
    Effect::new(move |asked: Option<bool>| {
        asked == Some(true) || {
            let wanted = stage.is_set() || stage.screen().is_some() || friends::is_asked_for();
            if wanted {
                with(|parts| PARTS.with(|signal| signal.set(Some(parts))));
            }
            wanted
        }
    });
}

fn attempt(then: Box<dyn FnOnce(Parts)>, first: bool) {
    spawn_local(async move {
        match load().await {
            Ok(parts) => then(parts),
            Err(_) => {
                if first {
                    spades_ui::warn("Part of the game did not load. Check your connection.");
                }
                set_timeout(|| attempt(then, false), RETRY);
            }
        }
    });
}
