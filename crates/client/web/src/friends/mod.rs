//! Play with friends: the same table, hosted by a server, with a lobby before it.

mod banner;
mod invite;
mod line;
mod lobby;
mod parts;
mod pass;
mod people;
mod porch;
mod session;
mod setup;
mod venue;

use leptos::{ev, prelude::*};
use spades_room::Status;
use spades_ui::Dialog;

use crate::{stage::Stage, table::Table};
use session::{Session, Sheet};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Porch,
    Lobby,
    Table,
}

/// Some static hosts drop the `.html`.
pub(crate) fn is_asked_for() -> bool {
    let path = window().location().pathname().unwrap_or_default();
    path.trim_end_matches(".html").ends_with("/friends")
}

/// The whole of friends.html. What follows its `#` is the table's link, which so reaches no log.
pub(crate) fn page(stage: Stage) -> AnyView {
    let session = Session::start(stage);
    window_event_listener(ev::hashchange, move |_| {
        match (pass::linked(), session.link.get_untracked()) {
            (Some(asked), here) if Some(asked) != here => _ = window().location().reload(),
            // A link such as `#settings` has had its turn by the time that this runs.
            (_, Some(here)) => set_timeout(move || pass::show_link(here), Default::default()),
            _ => {}
        }
    });
    let place = Memo::new(move |_| match &*session.lobby.read() {
        _ if matches!(*session.status.read(), Status::Dismissed(_)) => Place::Porch,
        Some(lobby) if !lobby.started => Place::Lobby,
        Some(_) if stage.is_set() => Place::Table,
        _ => Place::Porch,
    });
    let seated = Memo::new(move |_| session.my_seat().is_some());
    Effect::new(move || {
        place.track();
        seated.track();
        session.sheet.set(None);
    });
    let shown = move || match place.get() {
        Place::Porch => porch::porch(session),
        Place::Lobby => lobby::lobby(session),
        Place::Table => view! { <Table stage /> }.into_any(),
    };
    view! {
        {shown}
        <Show when=move || place.get() != Place::Porch>{banner::banners(session)}</Show>
        <For each=move || session.sheet.get() key=|&sheet| sheet children=move |sheet| dialog(session, sheet) />
    }
    .into_any()
}

fn dialog(session: Session, sheet: Sheet) -> AnyView {
    let (title, body) = match sheet {
        Sheet::People => ("People".to_owned(), people::everyone(session)),
        Sheet::Person(id) => (untrack(|| session.name(id)), people::person(session, id)),
        Sheet::Phrases => ("Say something".to_owned(), parts::phrases(session)),
        Sheet::Invite => ("Invite".to_owned(), invite::invite(session)),
        Sheet::Rules => ("Rules".to_owned(), setup::rules(session)),
        Sheet::Leave => ("Leave this table?".to_owned(), people::leave(session)),
    };
    view! { <Dialog title on_close=move || session.sheet.set(None)>{body}</Dialog> }.into_any()
}
