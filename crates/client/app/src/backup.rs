//! Saving a copy of the player's progress, and reminding them to.

use leptos::{
    prelude::*,
    task::{spawn_local, spawn_local_scoped_with_cancellation},
};
use spades_storage::{Reminder, keys::REMINDER, now, progress};
use spades_ui::{dismiss, download, keep_storage, offer};

const REMIND_EVERY_SECONDS: u32 = 30 * 86_400;
const WORDS: &str = "This browser may clear your saved games. Keep a copy?";

pub(crate) fn export() {
    REMINDER.save(&Reminder { when: now() });
    spawn_local(async {
        download("spades-progress.json", "application/json", &progress::export().await)
    });
}

/// Offers an export while `quiet`, if the browser will not promise to keep the storage.
pub(crate) fn remind(quiet: Memo<bool>) {
    Effect::new(move || {
        if quiet.get() {
            on_cleanup(|| dismiss(WORDS));
            spawn_local_scoped_with_cancellation(async {
                let is_due =
                    |last: Reminder| now().saturating_sub(last.when) > REMIND_EVERY_SECONDS;
                if !keep_storage().await && REMINDER.load().is_none_or(is_due) {
                    REMINDER.save(&Reminder { when: now() });
                    offer(WORDS.into(), "Export progress", export);
                }
            });
        }
    });
}
