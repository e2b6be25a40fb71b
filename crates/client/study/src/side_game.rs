//! Hands a game to the table page, to be played beside the match in progress.

use leptos::prelude::*;
use spades_archive::{SavedGame, SideGame};
use spades_rules::Record;
use spades_ui::warn;

use crate::route;

/// `back` is the fragment of this page that the game leads to when it ends.
pub(crate) fn start(game: SideGame, record: &Record, back: &str) {
    if game.slot().save(&SavedGame { record: record.write(), back: format!("study.html{back}") }) {
        resume(game);
    } else {
        warn(
            "The hand cannot be passed to the table, because this browser's storage is full or blocked.",
        );
    }
}

pub(crate) fn resume(game: SideGame) {
    // Any `?pace=` goes along.
    let query = window().location().search().unwrap_or_default().replace('?', "&");
    route::go(&format!("./?play={}{query}", game.name()));
}

/// Plays on from the end of an excerpt.
pub(crate) fn try_again(mut excerpt: Record, back: &str) {
    if let Some(name) = excerpt.names.first_mut() {
        *name = "You".into();
    }
    start(SideGame::Again, &excerpt, back);
}
