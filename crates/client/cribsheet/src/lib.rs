//! `cribsheet.html`: one printed page on how to play a house's rules with real cards.
//!
//! The address's fragment is a rules link or a preset's key. With none, the sheet is for the rules
//! last played.

mod pack;
mod sheet;

use leptos::{ev, prelude::*};
use spades_house::House;
use spades_ui::{Dialog, HousePicker, Notices, SiteBar, last_rules, warn};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    mount_to_body(page);
}

fn page() -> impl IntoView {
    let house = RwSignal::new(addressed_house());
    window_event_listener(ev::hashchange, move |_| house.set(addressed_house()));
    let choosing = RwSignal::new(false);
    view! {
        <SiteBar current="cribsheet.html" />
        <main class="page">
            <div class="actions">
                <button class="btn" on:click=move |_| choosing.set(true)>"Change rules"</button>
                <button class="btn primary" on:click=|_| _ = window().print()>"Print"</button>
            </div>
            {move || house.with(sheet::sheet)}
        </main>
        {move || choosing.get().then(|| chooser(house.get_untracked(), choosing))}
        <Notices />
    }
}

fn addressed_house() -> House {
    let fragment = window().location().hash().unwrap_or_default();
    let usual = || House::new("", last_rules());
    if fragment.is_empty() {
        return usual();
    }
    House::from_link(&fragment).unwrap_or_else(|why| {
        warn(format!(
            "The rules in that link could not be opened: {why}. These are your usual rules."
        ));
        usual()
    })
}

/// The choice goes into the address, so that the sheet can be reloaded and shared.
fn chooser(house: House, open: RwSignal<bool>) -> AnyView {
    let rules = RwSignal::new(house.rules());
    let show = move |_| {
        if rules.get() != house.rules() {
            _ = window().location().set_hash(&House::new("", rules.get()).to_link());
        }
        open.set(false);
    };
    view! {
        <Dialog title="Rules to print" class="wide" on_close=move |()| open.set(false)>
            <HousePicker rules />
            <footer class="actions">
                <button class="btn primary" on:click=show>"Show the sheet"</button>
            </footer>
        </Dialog>
    }
    .into_any()
}
