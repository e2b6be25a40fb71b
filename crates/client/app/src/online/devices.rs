//! The browsers that are one player, and the two ways to add another.

use leptos::{prelude::*, task::spawn_local};
use spades_room::account::{Ask, CODE_MINUTES, Device};
use spades_ui::{Confirm, Dialog, Glyph, button, copy_text, dates, notify};

use crate::account::{self, Server, me, submit};
use crate::panels::{about, list};
use crate::{invite, place::Place, porch::porch, route::Panel, router};

pub(super) fn devices(devices: &[Device]) -> AnyView {
    let row = |device: &Device| {
        let (id, added) = (device.id, format!("Added {}", dates::short(device.added)));
        let seen = match device.is_this {
            true => "This device".into(),
            false => format!("Last seen {}", dates::short(device.seen)),
        };
        let label = format!("Remove {}: {seen}", device.label);
        let remove = move || router::open_item(Panel::Confirm, id);
        view! {
            <li>
                <div>{about(device.label.clone(), vec![seen, added])}</div>
                {button("btn icon-only quiet", Glyph::Trash, &label, remove)}
            </li>
        }
        .into_any()
    };
    let has_phrase = || me().is_some_and(|me| me.has_phrase);
    view! {
        {list("Devices", devices.iter().map(row).collect())}
        <p class="muted fine" hidden=has_phrase>"You have no recovery phrase. Without one, losing your devices loses this player."</p>
        <div class="actions">
            <button class="btn" on:click=|_| router::open_item(Panel::Confirm, "code")>"Add a device"</button>
            <button class="btn" on:click=|_| router::open_item(Panel::Confirm, "phrase")>"Recovery phrase"</button>
        </div>
    }
    .into_any()
}

pub(super) fn removal(device: &Device, is_last: bool, changed: Callback<()>) -> AnyView {
    let words = match untrack(me).is_some_and(|me| me.has_phrase) {
        true if device.made_phrase && !device.is_this => {
            "It is signed out at once. Your recovery phrase was made on it, so that ends too: make a new one."
        }
        _ if !is_last => "It is signed out at once, and can be added again with a new code.",
        true => "This is your only device. Only your recovery phrase will bring you back.",
        false => {
            "This is your only device, and you have no recovery phrase. You will lose this player for good."
        }
    };
    let id = device.id;
    let remove = move || submit(Ask::RemoveDevice(id), move || _ = changed.try_run(()));
    view! { <Confirm title=format!("Remove {}?", device.label) action="Remove" rather="Keep it" on_confirm=remove on_close=router::close>{words}</Confirm> }
        .into_any()
}

/// Asks for a secret, which the server can show only once.
fn fetch(asked: Ask, secret: RwSignal<Option<String>>, is_waiting: RwSignal<bool>) {
    is_waiting.set(true);
    spawn_local(async move {
        account::ask(&asked).await.map_or_else(notify, |it| _ = secret.try_set(Some(it)));
        is_waiting.try_set(false);
        account::refresh();
    });
}

pub(super) fn new_code() -> AnyView {
    let code = RwSignal::default();
    fetch(Ask::NewCode, code, RwSignal::default());
    let shown = move || {
        let (code, server) = (code.get()?, Server::get());
        let link = server.address_of(Place::Device(code.clone()).route());
        let how = if server.is_loopback() {
            "In your other browser,"
        } else {
            "Scan this with your other device. Or on that device,"
        };
        Some(view! {
            <p>{how}" open this site, choose “Played here before?” and type the code."</p>
            <div class="invite">
                {(!server.is_loopback()).then(|| invite::qr_code(&link, "QR code that adds a device".into()))}
                <p class="command secret"><code>{code}</code></p>
            </div>
            <p class="muted fine">{format!("It works once, for {CODE_MINUTES} minutes. Whoever has it can play as you.")}</p>
        })
    };
    view! { <Dialog title="Add a device" on_close=router::close>{shown}</Dialog> }.into_any()
}

pub(super) fn new_phrase() -> AnyView {
    let (phrase, asked) = (RwSignal::default(), RwSignal::new(false));
    let has_one = untrack(me).is_some_and(|me| me.has_phrase);
    let make = move |_| fetch(Ask::NewPhrase, phrase, asked);
    let shown = move || {
        match phrase.get() {
        None => view! {
            <p>"Eight words that bring you back on any device, even if you lose all of yours."</p>
            <p hidden=!has_one>"You have one already. It cannot be shown again, and a new one replaces it."</p>
            <footer class="actions"><button class="btn primary" disabled=asked on:click=make>"Make a phrase"</button></footer>
        }
        .into_any(),
        Some(phrase) => view! {
            <p class="command secret" role="status"><code>{phrase.clone()}</code></p>
            <p>"Write it down now: it is shown only this once. Whoever has it can play as you."</p>
            <footer class="actions">
                <button class="btn" on:click=move |_| copy_text(phrase.clone())>"Copy"</button>
                <button class="btn primary" on:click=|_| router::close()>"Done"</button>
            </footer>
        }
        .into_any(),
    }
    };
    view! { <Dialog title="Recovery phrase" on_close=router::close>{shown}</Dialog> }.into_any()
}

/// The page that a code's QR leads to. It takes a tap, so that no link alone can change who one is.
pub(super) fn arrival(code: String) -> AnyView {
    let body = view! {
        <h1>"Sign in"</h1>
        <p class="muted">"Play here as the player you are on your other device."</p>
        {account::sign_in(code, Callback::new(|()| router::redirect(Place::Home.route())))}
    };
    porch(body.into_any())
}
