//! A link for someone else, to send or to scan.

use std::fmt::Write;

use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};
use spades_ui::{Glyph, button, copy_text, notify};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlInputElement, ShareData};

use crate::{account::Server, route::Route};

/// The blank border that scanners need, in modules.
const MARGIN: i32 = 3;

/// `label` names the link.
pub(crate) fn invite(route: Route, label: &'static str) -> AnyView {
    (move || {
        let server = Server::get();
        let url = server.address_of(route.clone());
        let field = NodeRef::<leptos::html::Input>::new();
        let shared = url.clone();
        let share =
            browser_method(&window().navigator(), "share").filter(|_| !server.is_loopback());
        view! {
            <div class="invite">
                {if server.is_loopback() { loopback() } else { qr_code(&url, format!("QR code of {}", label.to_ascii_lowercase())) }}
                <input
                    node_ref=field
                    class="input"
                    readonly
                    aria-label=label
                    prop:value=url
                    on:focus=move |_| _ = field.get().map(|field| field.select())
                />
                <div class="actions">
                    {button("btn", Glyph::Link, "Copy link", move || _ = field.get().map(copy))}
                    {share.map(|_| view! {
                        {button("btn", Glyph::Upload, "Share", move || send(&shared))}
                    })}
                </div>
            </div>
        }
    })
    .into_any()
}

pub(crate) fn command(text: &'static str) -> impl IntoView {
    view! { <p class="command"><code>{text}</code></p> }
}

fn loopback() -> AnyView {
    view! {
        <div>
            <p><b>"Only this computer can open this link. "</b>"To let in phones on your Wi-Fi, stop the server and start it like this:"</p>
            {command("spades serve --host 0.0.0.0")}
            <p class="muted fine">
                "This page will then have a link and a QR code that work. For friends far away, put a
                tunnel in front and add " <code>"--public-url"</code> "."
            </p>
        </div>
    }
    .into_any()
}

pub(crate) fn qr_code(url: &str, label: String) -> AnyView {
    let Ok(code) = QrCode::encode_text(url, QrCodeEcc::Low) else { return ().into_any() };
    let mut path = String::new();
    for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
        if code.get_module(x, y) {
            _ = write!(path, "M{} {}h1v1h-1z", x + MARGIN, y + MARGIN);
        }
    }
    let size = code.size() + 2 * MARGIN;
    view! {
        <svg class="qr" viewBox=format!("0 0 {size} {size}") role="img" aria-label=label>
            <path d=path />
        </svg>
    }
    .into_any()
}

/// Plain HTTP has no clipboard, but the old way of copying a selection still works there.
fn copy(field: HtmlInputElement) {
    field.select();
    let copied = browser_method(&document(), "execCommand")
        .and_then(|command| command.call1(&document(), &"copy".into()).ok());
    if copied == Some(JsValue::TRUE) { notify("Copied.") } else { copy_text(field.value()) }
}

/// Opens a phone's share sheet. Closing that unused is no error.
fn send(url: &str) {
    let data = ShareData::new();
    data.set_url(url);
    let sharing = JsFuture::from(window().navigator().share_with_data(&data));
    leptos::task::spawn_local(async { _ = sharing.await });
}

fn browser_method(object: &JsValue, name: &str) -> Option<js_sys::Function> {
    js_sys::Reflect::get(object, &name.into()).ok()?.dyn_into().ok()
}
