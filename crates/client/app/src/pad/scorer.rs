//! The pad that this tab has open, kept in step with the browser's storage and with other tabs.

use leptos::prelude::*;
use spades_house::without_signals;
use spades_room::Token;
use spades_rules::{Rules, Side};
use spades_storage::keys::{PADS, SHARES};
use spades_storage::{Pads, SavedPad, Share};
use spades_ui::{last_rules, linked_house, notify, set_if_new, side_name, warn, watch};

use super::model::{Pad, Reckoning};
use crate::{route::Route, router, sharing};

#[derive(Clone, Copy)]
pub struct Scorer {
    pub pad: ReadSignal<Pad>,
    pub rules: Memo<Rules>,
    pub names: Memo<Vec<String>>,
    pub reckoning: Memo<Reckoning>,
    /// Fires when the pad is replaced rather than edited, so that half-done edits of it close.
    pub replaced: Trigger,
    /// Whether someone else keeps it.
    pub is_watched: bool,
    pub share: RwSignal<Option<Share>>,
    set_pad: WriteSignal<Pad>,
    /// The pad as this tab last saw it stored. A new pad is stored once it is written on.
    seen: StoredValue<Option<SavedPad>>,
}

pub fn stored_pads() -> Pads {
    PADS.load().unwrap_or_default()
}

/// The rules for a new pad. Signals agreed on screen say nothing about a table of real cards.
pub fn usual_rules() -> Rules {
    without_signals(&last_rules())
}

pub fn new_id() -> u64 {
    stored_pads().free_id(js_sys::Date::now() as u64)
}

impl Scorer {
    fn around(pad: Pad, is_watched: bool) -> Scorer {
        let (pad, set_pad) = signal(pad);
        Scorer {
            pad,
            rules: Memo::new(move |_| pad.read().rules()),
            names: Memo::new(move |_| pad.read().names()),
            reckoning: Memo::new(move |_| pad.read().reckon()),
            replaced: Trigger::new(),
            is_watched,
            share: RwSignal::default(),
            set_pad,
            seen: StoredValue::new(None),
        }
    }

    /// Of someone else's pad, which is never stored.
    pub fn watching(first: Pad, latest: Memo<Option<Pad>>) -> Scorer {
        let scorer = Scorer::around(first, true);
        Effect::new(move || latest.get().into_iter().for_each(|pad| scorer.set_pad.set(pad)));
        scorer
    }

    /// Opens the pad that the address names, or else the last one written on.
    pub fn new(which: &str) -> Scorer {
        let scorer = Scorer::around(Pad::new(new_id(), usual_rules()), false);
        match linked_house(which) {
            Some(house) => {
                router::remember(|address| address.route = Route::Pad(String::new()));
                scorer.begin(house.rules());
            }
            None => {
                scorer.open_or_latest(which.strip_prefix("pad=").and_then(|id| id.parse().ok()))
            }
        }
        watch(PADS.key(), move || _ = scorer.catch_up(&stored_pads()));
        watch(SHARES.key(), move || scorer.find_share());
        let shared = Memo::new(move |_| {
            let share = scorer.share.get()?;
            Some((share.pad, share.secret, scorer.pad.read().export().write()))
        });
        Effect::new(move || {
            shared.get().into_iter().for_each(|(pad, _, record)| sharing::post(pad, record))
        });
        scorer
    }

    pub fn find_share(self) {
        let id = self.pad.read_untracked().id;
        set_if_new(self.share, sharing::find(|share| share.pad == id));
    }

    /// For an event that has only now come to follow this pad.
    pub fn send_again(self) {
        self.pad.try_with_untracked(|pad| sharing::post(pad.id, pad.export().write()));
    }

    /// The event and the table whose score this pad keeps.
    pub fn table(self) -> Option<(Token, u32)> {
        self.share.read().as_ref()?.table
    }

    pub fn side_name(self, side: Side) -> String {
        side_name(&self.rules.get(), &self.names.read(), side)
    }

    /// Edits the pad and stores it. If another tab has written on it unnoticed, this tab shows
    /// that instead, since the edit was meant for what it had on screen.
    pub fn change(self, edit: impl FnOnce(&mut Pad)) {
        let pads = stored_pads();
        if self.catch_up(&pads) {
            return notify("This pad was changed in another tab. Here it is as it now stands.");
        }
        self.set_pad.update(edit);
        self.store(pads);
    }

    pub fn open(self, kept: &SavedPad) {
        match Pad::open(kept) {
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

    /// Those who watch this pad see the next.
    pub fn rematch(self) {
        let (old, next) = self.pad.with_untracked(|pad| (pad.id, pad.rematch(new_id())));
        sharing::change(old, |share| share.pad = next.id);
        self.add(next);
    }

    /// An import is always a new pad, so it can overwrite nothing.
    pub fn import(self, bytes: &[u8]) {
        match Pad::import(new_id(), bytes) {
            Ok(pad) => {
                router::close();
                self.add(pad);
                notify("Imported as a new pad.");
            }
            Err(why) => warn(format!("That file was not imported: {why}.")),
        }
    }

    pub fn delete(self, id: u64) {
        let mut pads = stored_pads();
        pads.remove(id);
        sharing::stop(id);
        PADS.save(&pads);
        self.catch_up(&pads);
    }

    fn add(self, pad: Pad) {
        self.show(pad, None);
        self.store(stored_pads());
    }

    fn store(self, mut pads: Pads) {
        let kept = self.pad.with_untracked(Pad::saved);
        if self.seen.read_value().is_none() {
            name_in_address(kept.id);
        }
        self.seen.set_value(Some(kept.clone()));
        pads.put(kept);
        PADS.save(&pads);
    }

    /// Whether the stored pad was not what this tab last saw.
    fn catch_up(self, pads: &Pads) -> bool {
        let id = self.pad.read_untracked().id;
        let stale = pads.find(id) != self.seen.read_value().as_ref();
        if stale {
            self.begin(usual_rules());
            self.open_or_latest(Some(id));
        }
        stale
    }

    fn open_or_latest(self, id: Option<u64>) {
        let pads = stored_pads();
        if let Some(kept) = id.and_then(|id| pads.find(id)).or(pads.pads.first()) {
            self.open(kept);
        }
    }

    fn show(self, pad: Pad, stored: Option<SavedPad>) {
        if stored.is_some() {
            name_in_address(pad.id);
        }
        self.seen.set_value(stored);
        self.set_pad.set(pad);
        self.find_share();
        self.replaced.notify();
    }
}

/// So that each tab comes back to its own pad on a reload.
fn name_in_address(id: u64) {
    router::remember(|address| address.route = own_route(id));
}

pub fn own_route(id: u64) -> Route {
    Route::Pad(format!("pad={id}"))
}
