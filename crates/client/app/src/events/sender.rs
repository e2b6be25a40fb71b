//! Asking the server for a change, and waiting for a page to come.

use leptos::{prelude::*, task::spawn_local};
use serde::de::DeserializeOwned;
use spades_events::ask::{Ask, Done};
use spades_room::Token;
use spades_ui::{dismiss, warn};

use crate::feed::{self, Feed};
use crate::porch::{porch, waiting};
use crate::{place::Place, router};

/// One request at a time, so that a second tap before the answer does nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Sender {
    is_busy: StoredValue<bool>,
    /// The last refusal, which stays on show until the next request.
    refusal: StoredValue<Option<String>>,
    /// Of the page that the change will show in.
    refresh: Option<Trigger>,
}

impl Sender {
    pub(super) fn new(refresh: Option<Trigger>) -> Sender {
        let sender = Sender { refresh, ..Sender::default() };
        on_cleanup(move || sender.clear());
        sender
    }

    pub(super) fn refuse(self, why: impl ToString) {
        self.clear();
        self.refusal.set_value(Some(why.to_string()));
        warn(why.to_string());
    }

    fn clear(self) {
        self.refusal.try_update_value(Option::take).flatten().inspect(|why| dismiss(why));
    }

    pub(super) fn send(self, ask: Ask, then: impl FnOnce(Done) + 'static) {
        self.send_boxed(ask, Box::new(then));
    }

    fn send_boxed(self, ask: Ask, then: Box<dyn FnOnce(Done)>) {
        if std::mem::replace(&mut *self.is_busy.write_value(), true) {
            return;
        }
        self.clear();
        spawn_local(async move {
            let answer = feed::ask(&ask).await;
            if self.is_busy.try_set_value(false).is_none() {
                self.refresh.inspect(|refresh| refresh.notify());
                answer.map_or_else(|failure| self.refuse(failure.words), then);
            }
        });
    }

    /// For an ask that gives a link.
    pub(super) fn open(self, ask: Ask, place: fn(Token) -> Place) {
        self.send(ask, move |done| {
            if let Done::Link(link) = done {
                router::go(place(link).route());
            }
        });
    }
}

/// Draws `page` once, when the feed has one.
pub(super) fn once_loaded<P: DeserializeOwned + Send + Sync>(
    feed: Feed<P>,
    page: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let (page, state) = (
        Callback::new(move |()| page()),
        Memo::new(move |_| (feed.gone(), feed.page.read().is_some())),
    );
    let draw = move |state| {
        match state {
        (Some(why), _) => porch(view! {
            <h1>"Nothing here"</h1>
            <p role="alert">{why}</p>
            <div class="stack"><a class="btn primary" href=Place::Events.href()>"Club night"</a></div>
        }.into_any()),
        (None, false) => porch(waiting("Connecting…".into())),
        (None, true) => untrack(|| page.run(())),
    }
    };
    view! {
        <For each=move || [state.get()] key=Clone::clone children=draw />
        <aside class="banners" aria-label="Connection" aria-live="polite">
            <p class="news trouble" hidden=move || !feed.is_offline()><span class="spinner"></span>"Reconnecting…"</p>
        </aside>
    }
    .into_any()
}
