//! Keeps the screen on while a match is being scored.

use js_sys::{Function, Promise, Reflect};
use leptos::{ev, prelude::*, task::spawn_local};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// Holds a wake lock whenever `wanted`. A browser that has none, or refuses, is left alone.
pub fn stay_awake(wanted: Memo<bool>) {
    let held = StoredValue::new_local(None::<JsValue>);
    let asking = StoredValue::new(false);
    let release = move || {
        if let Some(lock) = held.write_value().take().filter(|lock| !is_released(lock)) {
            call(&lock, "release", &JsValue::UNDEFINED);
        }
    };
    let renew = move || {
        if !wanted.get_untracked() {
            return release();
        }
        if asking.get_value() || held.read_value().as_ref().is_some_and(|lock| !is_released(lock)) {
            return;
        }
        let manager = Reflect::get(&window().navigator(), &"wakeLock".into()).unwrap_or_default();
        let Some(request) = call(&manager, "request", &"screen".into()) else { return };
        asking.set_value(true);
        spawn_local(async move {
            held.set_value(JsFuture::from(request).await.ok());
            asking.set_value(false);
            if !wanted.get_untracked() {
                release();
            }
        });
    };
    Effect::new(move || {
        wanted.track();
        renew();
    });
    // The lock lapses when the page is hidden, and Safari grants it only on a tap.
    window_event_listener(ev::visibilitychange, move |_| renew());
    window_event_listener(ev::click, move |_| renew());
}

fn is_released(lock: &JsValue) -> bool {
    Reflect::get(lock, &"released".into()).is_ok_and(|released| released.is_truthy())
}

/// `web-sys` has the Wake Lock API only behind an unstable flag.
fn call(target: &JsValue, method: &str, argument: &JsValue) -> Option<Promise> {
    let method: Function = Reflect::get(target, &method.into()).ok()?.dyn_into().ok()?;
    method.call1(target, argument).ok()?.dyn_into().ok()
}
