//! What the worker needs from the browser.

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
    fn random<const N: usize>() -> [u8; N] {
        let mut bytes = [0; N];
        scope().crypto().unwrap_throw().get_random_values_with_u8_array(&mut bytes).unwrap_throw();
        bytes
    }
    Entropy { key: random(), id: u64::from_le_bytes(random()), seed: u64::from_le_bytes(random()) }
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
    let wait = at.saturating_sub(now()) as i32;
    let call = Closure::once_into_js(call);
    scope()
        .set_timeout_with_callback_and_timeout_and_arguments_0(call.unchecked_ref(), wait)
        .unwrap_throw();
}
