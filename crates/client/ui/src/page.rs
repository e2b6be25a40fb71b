//! The page around the screens: its events, its address and its storage.

use leptos::{ev, ev::EventDescriptor, prelude::*};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlElement, Url};

/// Hears one of the window's events for as long as the view being built is on show.
pub fn listen<E: EventDescriptor + 'static>(event: E, hear: impl Fn(E::EventType) + 'static)
where
    E::EventType: JsCast,
{
    let listener = window_event_listener(event, hear);
    on_cleanup(|| listener.remove());
}

/// Calls `changed` whenever another tab may have written a key of local storage.
pub fn watch(key: &'static str, changed: impl Fn() + Copy + 'static) {
    listen(ev::storage, move |event| {
        if event.key().is_none_or(|each| each == key) {
            changed();
        }
    });
    // A page that Back restores has heard nothing while it was away.
    listen(ev::pageshow, move |event| {
        if event.persisted() {
            changed();
        }
    });
}

pub fn after_paint(then: impl FnOnce() + 'static) {
    request_animation_frame(|| set_timeout(then, Default::default()));
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

/// What the bundler wrote in one of the page's `<meta>` tags.
pub fn meta(name: &str) -> String {
    let tag = find(&format!("meta[name={name}]"));
    tag.and_then(|tag| tag.get_attribute("content")).unwrap_or_default()
}

/// The whole of an address that is relative to the site.
pub fn absolute(address: &str) -> String {
    let here = location().href().unwrap_or_default();
    Url::new_with_base(address, &here).map(|url| url.href()).unwrap_or_default()
}

/// Asks the browser never to clear the storage, and says whether it agrees.
pub async fn keep_storage() -> bool {
    // The storage manager exists only in a secure context.
    let manager = Some(window().navigator().storage()).filter(|manager| !manager.is_undefined());
    let Some(asked) = manager.and_then(|manager| manager.persist().ok()) else { return false };
    JsFuture::from(asked).await.is_ok_and(|agreed| agreed.is_truthy())
}
