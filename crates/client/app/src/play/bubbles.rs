//! What has just been said aloud at the table.

use std::time::Duration;

use leptos::prelude::*;
use spades_rules::Seat;
use spades_ui::lasting;

/// A bubble stays this long, and a little longer for each letter.
const GLANCE_MS: u64 = 2800;
const LETTER_MS: u64 = 40;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Bubble {
    /// `None` for someone with no seat.
    pub(crate) seat: Option<Seat>,
    pub(crate) name: String,
    pub(crate) words: String,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Bubbles(RwSignal<Vec<Bubble>>);

impl Bubbles {
    pub(super) fn get(self) -> Vec<Bubble> {
        lasting(&self.0).get()
    }

    /// It takes the place of the speaker's last.
    pub(super) fn show(self, bubble: Bubble) {
        self.0.update(|shown| {
            shown.retain(|old| (old.seat, &old.name) != (bubble.seat, &bubble.name));
            shown.push(bubble.clone());
        });
        let time = Duration::from_millis(GLANCE_MS + LETTER_MS * bubble.words.len() as u64);
        set_timeout(
            move || _ = self.0.try_update(|shown| shown.retain(|each| *each != bubble)),
            time,
        );
    }
}
