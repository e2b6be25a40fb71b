//! The table page. A [`host::Host`] sends snapshots, the [`stage::Stage`] times them, and
//! [`table::Table`] draws whichever is on stage.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod address;
mod coach;
mod dialogs;
mod friends;
mod host;
mod keys;
mod laid;
mod later;
mod news;
mod pace;
mod scene;
mod setup;
mod solo;
mod sound;
mod stage;
mod stats;
mod table;
mod taps;
mod timer;

use leptos::prelude::*;
use spades_ui::Notices;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{stage::Stage, table::Table};

#[wasm_bindgen(start)]
fn start() {
    taps::guard();
    mount_to_body(|| {
        let stage = Stage::new();
        later::fetch(stage);
        keys::listen(stage);
        let table = if friends::is_asked_for() {
            later::show(stage, |parts| parts.friends).into_any()
        } else {
            if !coach::start_side_game(stage) {
                solo::start(stage);
            }
            view! { <Show when=move || stage.is_set()><Table stage /></Show> }.into_any()
        };
        view! {
            {table}
            {later::show(stage, |parts| parts.dialogs)}
            <Notices />
        }
    });
}
