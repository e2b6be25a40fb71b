//! Every screen of Spades. The [`router`] names a screen, and the [`shell`] draws it.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod account;
mod advice;
mod awake;
mod backup;
mod banter;
mod chart;
mod coach;
mod cribsheet;
mod csv;
mod events;
mod feed;
mod friends;
mod invite;
mod judging;
mod later;
mod lesson_page;
mod menu;
mod online;
mod pad;
mod panels;
mod place;
mod play;
mod porch;
mod round;
mod route;
mod router;
mod settings;
mod sharing;
mod shell;
mod solo;
mod study;
mod table;
mod taps;
mod upgrade;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    leptos::mount::mount_to_body(shell::app);
}
