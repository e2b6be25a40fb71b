//! Keeps the screen on while it is being read, and not touched.

use leptos::{ev, prelude::*, task::spawn_local};
use spades_ui::listen;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

// `web-sys` has these only behind an unstable flag.
#[wasm_bindgen]
extern "C" {
    type Sentinel;
    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"])]
    fn request(kind: &str) -> Result<js_sys::Promise, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn released(this: &Sentinel) -> bool;
    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
}

struct Lock(Sentinel);

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.release();
    }
}

/// Holds a wake lock whenever `wanted`. A browser that has none, or refuses, is left alone.
pub fn stay_awake(wanted: Memo<bool>) {
    let held = StoredValue::new_local(None::<Lock>);
    let renew = move || {
        if !wanted.get() {
            held.set_value(None);
        } else if held.read_value().as_ref().is_none_or(|lock| lock.0.released()) {
            // Over plain HTTP there is nothing to ask.
            let Ok(asked) = request("screen") else { return };
            spawn_local(async move {
                let lock = JsFuture::from(asked).await.ok().map(|lock| Lock(lock.unchecked_into()));
                held.try_set_value(lock.filter(|_| wanted.try_get_untracked() == Some(true)));
            });
        }
    };
    Effect::new(renew);
    // The lock lapses when the page is hidden, and Safari grants it only on a tap.
    listen(ev::visibilitychange, move |_| renew());
    listen(ev::click, move |_| renew());
}
