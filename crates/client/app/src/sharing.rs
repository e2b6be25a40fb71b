//! Sending shared pads to the server. What is unsent is stored, so it goes on after a dropped
//! connection, another screen or a reload.

use std::cell::Cell;
use std::time::Duration;

use gloo_timers::future::sleep;
use leptos::{prelude::*, task::spawn_local};
use spades_events::ask::{Ask, Done};
use spades_room::Token;
use spades_storage::{Share, keys::SHARES};
use spades_ui::{lasting, warn};

use crate::account::credentials;
use crate::feed;

pub(crate) const BEHIND: &str = "No connection. Keep scoring: it will catch up.";
const RETRY: Duration = Duration::from_secs(2);

thread_local! {
    static IS_SENDING: Cell<bool> = const { Cell::new(false) };
    static IS_BEHIND: ArcRwSignal<bool> = ArcRwSignal::default();
}

pub(crate) fn find(is_it: impl Fn(&Share) -> bool) -> Option<Share> {
    SHARES.load()?.shares.into_iter().find(is_it)
}

/// Whether the server has not answered, and something waits to be sent.
pub(crate) fn is_behind() -> bool {
    IS_BEHIND.with(|behind| lasting(behind).get())
}

pub(crate) fn begin(pad: u64, table: Option<(Token, u32)>) -> Share {
    let share = Share { pad, secret: credentials::random(), table, version: 0, unsent: None };
    SHARES.update(|all| all.shares.push(share.clone()));
    share
}

pub(crate) fn change(pad: u64, change: impl FnOnce(&mut Share)) {
    SHARES.update(|all| _ = all.shares.iter_mut().find(|share| share.pad == pad).map(change));
}

/// If the server cannot be told, its copy lasts its usual time.
pub(crate) fn stop(pad: u64) {
    let Some(share) = find(|share| share.pad == pad) else { return };
    SHARES.update(|all| all.shares.retain(|share| share.pad != pad));
    spawn_local(async move { _ = feed::ask::<Done>(&Ask::StopSharing(share.secret)).await });
}

pub(crate) fn post(pad: u64, record: String) {
    change(pad, |share| (share.version, share.unsent) = (share.version + 1, Some(record)));
    send();
}

/// Sends whatever is unsent, and keeps trying.
pub(crate) fn send() {
    if IS_SENDING.replace(true) {
        return;
    }
    spawn_local(async {
        while let Some(Share { pad, secret, table, version, unsent: Some(record) }) =
            find(|it| it.unsent.is_some())
        {
            let failure =
                feed::ask::<Done>(&Ask::KeepPad { secret, version, record, table }).await.err();
            let is_behind = failure.as_ref().is_some_and(|failure| failure.is_passing);
            IS_BEHIND.with(|behind| behind.set(is_behind));
            if is_behind {
                sleep(RETRY).await;
            } else {
                failure.into_iter().for_each(warn);
                change(pad, |share| _ = share.unsent.take_if(|_| share.version == version));
            }
        }
        IS_BEHIND.with(|behind| behind.set(false));
        IS_SENDING.set(false);
    });
}
