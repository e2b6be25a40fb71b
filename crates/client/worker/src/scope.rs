//! What the worker needs from the browser.

use gloo_timers::callback::Timeout;
use spades_table::Entropy;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

pub(crate) fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Milliseconds since the worker started.
pub(crate) fn now() -> u64 {
    scope().performance().unwrap_throw().now() as u64
}

pub(crate) fn entropy() -> Entropy {
    let (mut key, random) = ([0; 32], || getrandom::u64().unwrap_throw());
    getrandom::fill(&mut key).unwrap_throw();
    Entropy { key, id: random(), seed: random() }
}

pub(crate) fn post(text: &str) {
    scope().post_message(&text.into()).unwrap_throw();
}

pub(crate) fn on_message(mut handle: impl FnMut(String) + 'static) {
    let listener = Closure::<dyn FnMut(_)>::new(move |event: MessageEvent| {
        handle(event.data().as_string().unwrap_or_default());
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

pub(crate) fn call_at(at: u64, call: impl FnOnce() + 'static) {
    Timeout::new(at.saturating_sub(now()) as u32, call).forget();
}
