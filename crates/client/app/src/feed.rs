//! Keeping an event, a club or a shared pad current, and asking the server about them.

use std::sync::Arc;

use gloo_timers::{callback::Interval, future::sleep};
use leptos::{ev, prelude::*, task::spawn_local};
use serde::de::DeserializeOwned;
use spades_events::ask::{Ask, Subject};
use spades_events::page::{Shown, Viewer};
use spades_room::Dismissal;
use spades_ui::{listen, set_if_new};
use std::time::Duration;
use web_sys::AbortController;

use crate::account::{self, Failure};
use crate::upgrade;

/// Between one change and asking for the next, so that a busy room is not asked about every tap.
pub(crate) const PROMPT: Duration = Duration::from_millis(400);
const RETRY: Duration = Duration::from_millis(1500);

pub(crate) async fn ask<T: DeserializeOwned>(ask: &Ask) -> Result<T, Failure> {
    read(post(ask, None).await?)
}

async fn post(ask: &Ask, stop: Option<AbortController>) -> Result<String, Failure> {
    account::post_to("api/events", serde_json::to_string(ask).expect("an ask is plain data"), stop)
        .await
}

fn read<T: DeserializeOwned>(text: String) -> Result<T, Failure> {
    account::read(&text).map_err(|words| Failure { words, is_passing: false })
}

/// It ends with the view that made it.
pub(crate) struct Feed<P: 'static> {
    /// The last that came, which stays while the server does not answer.
    pub(crate) page: RwSignal<Option<Arc<P>>>,
    pub(crate) viewer: RwSignal<Viewer>,
    pub(crate) trouble: RwSignal<Option<Failure>>,
    /// By the server's clock.
    pub(crate) now: RwSignal<u64>,
    /// Notify it to ask at once, as after signing up.
    pub(crate) refresh: Trigger,
    /// How far the server's clock is ahead of this one.
    lead: StoredValue<f64>,
}

impl<P> Clone for Feed<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Feed<P> {}

impl<P: DeserializeOwned + Send + Sync> Feed<P> {
    pub(crate) fn start(subject: Subject, pause: Duration) -> Feed<P> {
        let (page, viewer, trouble, now, refresh, lead) = Default::default();
        let feed = Feed { page, viewer, trouble, now, refresh, lead };
        Effect::new(move || {
            feed.refresh.track();
            // A browser has few connections to one server, so a watch must not outlive its screen.
            let asking = StoredValue::new_local(None::<AbortController>);
            on_cleanup(move || {
                _ = asking.try_with_value(|it| it.iter().for_each(AbortController::abort))
            });
            spawn_local(feed.follow(subject, pause, asking));
        });
        StoredValue::new_local(Interval::new(500, move || feed.tick()));
        listen(ev::online, move |_| feed.refresh.notify());
        listen(ev::visibilitychange, move |_| {
            _ = (!document().hidden()).then(|| feed.refresh.notify())
        });
        upgrade::reload_when(move || feed.gone() == Some(Dismissal::Outdated.to_string()));
        feed
    }

    fn tick(self) {
        self.now.set((js_sys::Date::now() + self.lead.get_value()) as u64);
    }

    async fn follow(
        self,
        subject: Subject,
        pause: Duration,
        asking: StoredValue<Option<AbortController>, LocalStorage>,
    ) {
        let mut seen = None;
        loop {
            let stop = AbortController::new().ok();
            if asking.try_set_value(stop.clone()).is_some() {
                return;
            }
            let answer = post(&Ask::Watch { subject, seen }, stop).await.and_then(read::<Shown<P>>);
            if asking.is_disposed() {
                return;
            }
            set_if_new(self.trouble, answer.as_ref().err().cloned());
            seen = answer.as_ref().ok().map(|shown| shown.revision);
            match answer {
                Ok(shown) => self.show(shown),
                Err(failure) if failure.is_passing => sleep(RETRY).await,
                Err(_) => return,
            }
            sleep(pause).await;
        }
    }

    fn show(self, shown: Shown<P>) {
        self.lead.set_value(shown.now as f64 - js_sys::Date::now());
        self.tick();
        set_if_new(self.viewer, shown.viewer);
        if let Some(page) = shown.page {
            self.page.set(Some(Arc::new(page)));
        }
    }

    /// Reads the page, for a view that is drawn only while there is one.
    pub(crate) fn seen<T: Default>(self, read: impl FnOnce(&P) -> T) -> T {
        self.page.get().as_deref().map(read).unwrap_or_default()
    }

    /// Why there is no page, and will be none.
    pub(crate) fn gone(self) -> Option<String> {
        self.trouble.get().filter(|trouble| !trouble.is_passing).map(String::from)
    }

    pub(crate) fn is_offline(self) -> bool {
        self.trouble.read().as_ref().is_some_and(|trouble| trouble.is_passing)
    }
}
