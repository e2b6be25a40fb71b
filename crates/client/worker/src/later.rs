//! Messages that are not for the table. In a release, the code that only they reach is cut into a
//! second wasm file, and fetched at the first of them.

use wasm_bindgen::throw_str;

use crate::{bench, coach};

pub(crate) fn handle(message: String) {
    wasm_bindgen_futures::spawn_local(load_and_answer(message));
}

/// The attribute makes this `async`.
#[cfg(not(debug_assertions))]
#[wasm_split_helpers::wasm_split(later)]
fn load_and_answer(message: String) {
    answer(&message);
}

#[cfg(debug_assertions)]
async fn load_and_answer(message: String) {
    answer(&message);
}

fn answer(message: &str) {
    // The page comes from this same build, so it has no other kind of message.
    if !bench::handle(message) && !coach::handle(message) {
        throw_str("the page sent an unknown command");
    }
}
