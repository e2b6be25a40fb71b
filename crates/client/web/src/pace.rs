//! How long things take on the page.

use std::{cell::Cell, time::Duration};

use spades_table::Pace;
use spades_ui::{change_settings, settings};

use crate::address;

pub(crate) const PACES: [(Pace, &str); 4] = [
    (Pace::Slow, "Slow"),
    (Pace::Normal, "Normal"),
    (Pace::Fast, "Fast"),
    (Pace::Instant, "Instant"),
];

/// Even at the instant pace, what ends a hand or a match stays this long.
const GLANCE_MS: u32 = 500;

thread_local! {
    /// `?pace=` holds for this visit, or until the player chooses another.
    static ASKED: Cell<Option<Pace>> = Cell::new(address::query("pace").and_then(|asked| {
        PACES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(&asked)).map(|(pace, _)| pace)
    }));
}

pub(crate) fn current() -> Pace {
    let chosen = settings().pace;
    ASKED.get().unwrap_or(chosen)
}

pub(crate) fn choose(pace: Pace) {
    ASKED.set(None);
    change_settings(|settings| settings.pace = pace);
}

/// One movement of a card.
pub(crate) fn beat() -> Duration {
    Duration::from_millis(match current() {
        Pace::Slow => 400,
        Pace::Normal => 300,
        Pace::Fast => 190,
        Pace::Instant => 0,
    })
}

/// How long a finished trick lies on the table. The last of a hand lies longer.
pub(crate) fn trick(last: bool) -> Duration {
    let pace = current();
    Duration::from_millis(
        (pace.trick_ms() + if last { pace.turn_ms() } else { 0 }).max(GLANCE_MS).into(),
    )
}

/// How long the last hand's score is shown before the result.
pub(crate) fn last_score() -> Duration {
    Duration::from_millis((current().trick_ms() * 3).max(GLANCE_MS).into())
}
