//! The pace of play. `?pace=` holds for the visit, or until the player chooses another.

use leptos::prelude::untrack;
use spades_table::Pace;
use spades_ui::{change_settings, settings};

use crate::router;

pub(crate) fn current() -> Pace {
    let chosen = settings().pace;
    untrack(router::address).pace.unwrap_or(chosen)
}

pub(crate) fn choose(pace: Pace) {
    router::remember(|address| address.pace = None);
    change_settings(|settings| settings.pace = pace);
}

/// One movement of a card.
pub(crate) fn beat_ms() -> u32 {
    match current() {
        Pace::Slow => 400,
        Pace::Normal => 300,
        Pace::Fast => 190,
        Pace::Instant => 0,
    }
}
