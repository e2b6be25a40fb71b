//! Every screen of Spades. The [`router`] names a screen, and the [`shell`] draws it.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod account;
mod advice;
mod backup;
mod banter;
mod chart;
mod coach;
mod cribsheet;
mod friends;
mod invite;
mod judging;
mod later;
mod lesson_page;
mod menu;
mod online;
mod pad;
mod place;
mod play;
mod porch;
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
