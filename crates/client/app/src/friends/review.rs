//! Opening the review of a match that a server has.

use leptos::prelude::*;
use spades_storage::{Entry, Opened, keys::OPENED};
use spades_ui::warn;

use super::session::Session;
use crate::route::{Panel, Route, Source};
use crate::{play::Host, router};

/// A review before the end would be a coach in a rated match, or in an event's.
pub(super) fn is_allowed(session: Session) -> bool {
    untrack(|| {
        let is_over = session.play.scene().view.outcome.is_some();
        session.seen(|lobby| match lobby.event {
            Some(at) => is_over && !at.secret_deals,
            None => is_over || lobby.mode.is_none_or(|mode| !mode.rated),
        })
    })
}

/// The review gets a tab of its own, so that the seat is not left.
pub(super) fn review(session: Session, hand: Option<usize>, panel: Option<Panel>) {
    let (scene, Some(record)) = (session.play.scene(), session.record()) else { return };
    let entry = Entry::now(scene.match_id.clone(), scene.bottom(), record);
    let Some(route) = lend(entry, hand) else { return };
    let mut address = router::address().to(route);
    address.panel = panel.map(|panel| (panel, String::new()));
    _ = window().open_with_url_and_target(&address.href(), "_blank");
}

/// Puts a match where the review will find it, and gives the way there.
pub(crate) fn lend(entry: Entry, hand: Option<usize>) -> Option<Route> {
    let route = Route::review(Source::Table(entry.id.clone()), hand);
    let is_saved = OPENED.save(&Opened { entry });
    if !is_saved {
        warn("The review cannot open, because this browser's storage is full or blocked.");
    }
    is_saved.then_some(route)
}
