//! Every screen of Spades. The [`router`] names a screen, and the [`shell`] draws it.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod advice;
mod backup;
mod banter;
mod coach;
mod cribsheet;
mod friends;
mod judging;
mod later;
mod lesson_page;
mod menu;
mod pad;
mod play;
mod route;
mod router;
mod settings;
mod shell;
mod solo;
mod study;
mod table;
mod taps;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    leptos::mount::mount_to_body(shell::app);
}
