//! The score pad page. `model` knows nothing of the browser; `view` draws it; `desk` joins the two
//! to the browser's storage.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod awake;
mod desk;
mod model;
mod view;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(start)]
fn start() {
    leptos::mount::mount_to_body(view::app);
}
