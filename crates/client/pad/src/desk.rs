//! The pad that this tab has open, kept in step with the browser's storage and with other tabs.

use leptos::prelude::*;
use spades_house::without_signals;
use spades_rules::Rules;
use spades_ui::{Slot, last_rules, linked_house, notify, warn};
use wasm_bindgen::JsValue;

use crate::model::{Kept, Pad, Reckoning, Shelf};

pub const SHELF: Slot<Shelf> = Slot::new("spades.pads", 1, "score pads");

#[derive(Clone, Copy)]
pub struct Desk {
    pub pad: ReadSignal<Pad>,
    pub rules: Memo<Rules>,
    pub names: Memo<Vec<String>>,
    pub reckoning: Memo<Reckoning>,
    /// Fires when the pad is replaced rather than edited, so that half-done edits of it close.
    pub replaced: Trigger,
    set_pad: WriteSignal<Pad>,
    /// The pad as this tab last saw it stored. A new pad is stored once it is written on.
    seen: StoredValue<Option<Kept>>,
}

pub fn shelf() -> Shelf {
    SHELF.load().unwrap_or_default()
}

/// The rules for a new pad. Signals agreed on screen say nothing about a table of real cards.
pub fn usual_rules() -> Rules {
    without_signals(&last_rules())
}

fn new_id() -> u64 {
    shelf().free_id(js_sys::Date::now() as u64)
}

impl Desk {
    /// Opens the pad that the address names, or else the last one written on.
    pub fn new() -> Desk {
        let (pad, set_pad) = signal(Pad::new(new_id(), usual_rules()));
        let desk = Desk {
            pad,
            rules: Memo::new(move |_| pad.read().rules()),
            names: Memo::new(move |_| pad.read().names()),
            reckoning: Memo::new(move |_| pad.read().reckon()),
            replaced: Trigger::new(),
            set_pad,
            seen: StoredValue::new(None),
        };
        match linked_house() {
            Some(house) => desk.begin(house.rules()),
            None => {
                let fragment = window().location().hash().unwrap_or_default();
                desk.open_or_latest(fragment.strip_prefix("#pad=").and_then(|id| id.parse().ok()));
            }
        }
        SHELF.watch(move || _ = desk.catch_up(&shelf()));
        desk
    }

    /// Edits the pad and stores it. If another tab has written on it unnoticed, this tab shows
    /// that instead, since the edit was meant for what it had on screen.
    pub fn change(self, edit: impl FnOnce(&mut Pad)) {
        let shelf = shelf();
        if self.catch_up(&shelf) {
            return notify("This pad was changed in another tab. Here it is as it now stands.");
        }
        self.set_pad.update(edit);
        self.store(shelf);
    }

    pub fn open(self, kept: &Kept) {
        match kept.open() {
            Ok(pad) => self.show(pad, Some(kept.clone())),
            Err(why) => warn(format!("That pad could not be opened, and is untouched: {why}.")),
        }
    }

    /// A new pad, at its setup screen, with the names of the one now open.
    pub fn begin(self, rules: Rules) {
        let mut pad = Pad::new(new_id(), rules);
        pad.typed_names = self.pad.read_untracked().typed_names.clone();
        self.show(pad, None);
    }

    pub fn rematch(self) {
        self.add(self.pad.with_untracked(|pad| pad.rematch(new_id())));
    }

    /// An import is always a new pad, so it can overwrite nothing.
    pub fn import(self, bytes: &[u8]) {
        match Pad::import(new_id(), bytes) {
            Ok(pad) => {
                self.add(pad);
                notify("Imported as a new pad.");
            }
            Err(why) => warn(format!("That file was not imported: {why}.")),
        }
    }

    pub fn delete(self, id: u64) {
        let mut shelf = shelf();
        shelf.remove(id);
        SHELF.save(&shelf);
        self.catch_up(&shelf);
    }

    fn add(self, pad: Pad) {
        self.show(pad, None);
        self.store(shelf());
    }

    fn store(self, mut shelf: Shelf) {
        let kept = self.pad.with_untracked(Kept::new);
        if self.seen.read_value().is_none() {
            name_in_address(kept.id);
        }
        self.seen.set_value(Some(kept.clone()));
        shelf.put(kept);
        SHELF.save(&shelf);
    }

    /// Whether the stored pad was not what this tab last saw.
    fn catch_up(self, shelf: &Shelf) -> bool {
        let id = self.pad.read_untracked().id;
        let stale = shelf.find(id) != self.seen.read_value().as_ref();
        if stale {
            self.begin(usual_rules());
            self.open_or_latest(Some(id));
        }
        stale
    }

    fn open_or_latest(self, id: Option<u64>) {
        let shelf = shelf();
        if let Some(kept) = id.and_then(|id| shelf.find(id)).or(shelf.pads.first()) {
            self.open(kept);
        }
    }

    fn show(self, pad: Pad, stored: Option<Kept>) {
        if stored.is_some() {
            name_in_address(pad.id);
        }
        self.seen.set_value(stored);
        self.set_pad.set(pad);
        self.replaced.notify();
    }
}

/// So that each tab comes back to its own pad on a reload.
fn name_in_address(id: u64) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#pad={id}")));
    }
}
