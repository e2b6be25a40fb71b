//! The player whom the server knows this browser as.

pub(crate) mod credentials;
mod manners;
mod naming;
mod server;

use std::cell::Cell;

use leptos::{ev, prelude::*, task::spawn_local};
use spades_room::account::{Ask, Me};
use spades_ui::{change_settings, lasting, listen, notify, settings};

pub(crate) use self::manners::manners;
pub(crate) use self::naming::{Form, Naming, sign_in};
pub(crate) use self::server::{Failure, Server, ask, look_up, post, post_to, read};

thread_local! {
    /// `None` until the server has been asked.
    static ME: ArcRwSignal<Option<Option<Me>>> = ArcRwSignal::default();
    static DROPS_COOKIES: Cell<bool> = const { Cell::new(false) };
}

pub(crate) const NO_COOKIES: &str = "The server knows a player by one cookie, which this browser does not keep. \
    Allow cookies for this site, and try again.";

pub(crate) fn me() -> Option<Me> {
    ME.with(|me| lasting(me).get().flatten())
}

/// Whether the server has been asked who this browser is.
pub(crate) fn has_asked() -> bool {
    ME.with(|me| lasting(me).read().is_some())
}

pub(crate) fn drops_cookies() -> bool {
    DROPS_COOKIES.get()
}

/// Keeps the server and the player current for as long as the view being built is on show.
pub(crate) fn watch() {
    refresh();
    listen(ev::visibilitychange, |_| _ = (!document().hidden()).then(refresh));
    listen(ev::online, |_| refresh());
    let portraits = Memo::new(|_| Some((settings().portrait, me()?.portrait)));
    Effect::new(move || _ = portraits.get().map(|(here, there)| share_portrait(here, there)));
}

pub(crate) fn refresh() {
    spawn_local(async {
        if Server::find().await.is_open() && change(&Ask::Me).await.is_err() && !untrack(has_asked)
        {
            set(None);
        }
    });
}

/// For an ask that gives the player.
pub(crate) async fn change(asked: &Ask) -> Result<(), String> {
    let mut me: Option<Me> = ask(asked).await?;
    if matches!(asked, Ask::SignUp { .. } | Ask::SignIn(_)) {
        credentials::update(|credentials| {
            // A browser that keeps no cookie can still join friends under the name.
            credentials.name = me.as_ref().map(|me| me.name.clone());
            // So that this device follows the player's portrait.
            credentials.portrait = untrack(settings).portrait;
        });
        me = ask(&Ask::Me).await?;
        DROPS_COOKIES.set(me.is_none());
        if me.is_none() && matches!(asked, Ask::SignIn(_)) {
            return Err(NO_COOKIES.into());
        }
    }
    set(me);
    Ok(())
}

/// The same, and says what went wrong.
pub(crate) fn submit(asked: Ask, then: impl FnOnce() + 'static) {
    let then: Box<dyn FnOnce()> = Box::new(then);
    spawn_local(async move { change(&asked).await.map_or_else(notify, |()| then()) });
}

fn set(new: Option<Me>) {
    if untrack(|| !has_asked() || me() != new) {
        ME.with(|me| me.set(Some(new)));
    }
}

/// Whichever has changed since the two last agreed is followed by the other.
fn share_portrait(here: Option<u8>, there: Option<u8>) {
    if here == there {
        credentials::update(|credentials| credentials.portrait = here);
    } else if credentials::load().portrait == here {
        untrack(|| change_settings(|settings| settings.portrait = there));
    } else {
        submit(Ask::Portrait(here), || {});
    }
}
