//! Browser storage that never stops the game and never loses what it cannot read.

use std::{cell::RefCell, marker::PhantomData};

use leptos::{ev, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::warn;

/// Why stored text could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it comes from a newer version of Spades")]
    Newer,
    #[error("it is damaged")]
    Damaged(#[from] serde_json::Error),
}

/// One key of local storage. It holds a struct as a JSON object, to which it adds `version`.
pub struct Slot<T> {
    place: Place,
    version: u32,
    holds: PhantomData<fn() -> T>,
}

impl<T: Serialize + DeserializeOwned> Slot<T> {
    /// `what` names the data in messages: "Your saved WHAT could not be read".
    pub const fn new(key: &'static str, version: u32, what: &'static str) -> Self {
        Self { place: Place { key, what }, version, holds: PhantomData }
    }

    /// The stored value. One that cannot be read is kept safe, and the player is told.
    pub fn load(&self) -> Option<T> {
        let refuse = |why| match why {
            Unreadable::Newer => self.place.leave_to_newer(),
            Unreadable::Damaged(_) => self.set_aside(&why.to_string()),
        };
        self.decode(&self.place.read()?).map_err(refuse).ok()
    }

    /// Stores `value`. If the browser refuses, it is kept until the page closes, the player is
    /// told once, and the answer is `false`.
    pub fn save(&self, value: &T) -> bool {
        self.place.write(self.encode(value))
    }

    /// Moves the stored text to a key of its own, and tells the player `why`.
    pub fn set_aside(&self, why: &str) {
        self.place.set_aside(why);
    }

    /// Calls `changed`, for the life of the page, whenever another tab changes this slot.
    pub fn watch(&self, changed: impl Fn() + 'static) {
        let key = self.place.key;
        window_event_listener(ev::storage, move |event| {
            if event.key().is_none_or(|each| each == key) {
                changed();
            }
        });
    }

    /// The value that `text` holds.
    pub fn decode(&self, text: &str) -> Result<T, Unreadable> {
        if version_of(text)? > self.version {
            return Err(Unreadable::Newer);
        }
        Ok(serde_json::from_str(text)?)
    }

    /// The text that stores `value`.
    pub fn encode(&self, value: &T) -> String {
        let object = serde_json::to_string(value).expect("stored data is plain JSON");
        let fields = object.strip_prefix('{').expect("stored data is a struct");
        let comma = if fields == "}" { "" } else { "," };
        format!("{{\"version\":{}{comma}{fields}", self.version)
    }
}

fn version_of(text: &str) -> serde_json::Result<u32> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    serde_json::from_str::<Versioned>(text).map(|stored| stored.version)
}

/// Asks the browser not to clear the storage when it is short of space.
pub fn keep_storage() {
    // The storage manager exists only in a secure context.
    let manager = window().navigator().storage();
    if !manager.is_undefined() {
        _ = manager.persist();
    }
}

/// What the page remembers in place of the browser.
#[derive(Default)]
struct Fallback {
    unsaved: Vec<Unsaved>,
    /// Keys that may not be written: a newer version's, or unreadable with no room to move them.
    frozen: Vec<&'static str>,
    warned: bool,
}

struct Unsaved {
    key: &'static str,
    text: String,
    /// What the browser held at the time. Once that changes, another tab has written something later.
    over: Option<String>,
}

thread_local! {
    static FALLBACK: RefCell<Fallback> = RefCell::default();
}

fn local() -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten()
}

/// The part of a [`Slot`] that deals in text.
struct Place {
    key: &'static str,
    what: &'static str,
}

impl Place {
    fn stored(&self) -> Option<String> {
        local()?.get_item(self.key).ok()?
    }

    fn read(&self) -> Option<String> {
        let stored = self.stored();
        FALLBACK.with_borrow(|fallback| {
            let frozen = fallback.frozen.contains(&self.key);
            match fallback.unsaved.iter().find(|unsaved| unsaved.key == self.key) {
                Some(unsaved) if frozen || unsaved.over == stored => Some(unsaved.text.clone()),
                _ => stored.filter(|_| !frozen),
            }
        })
    }

    fn leave_to_newer(&self) {
        FALLBACK.with_borrow_mut(|fallback| fallback.frozen.push(self.key));
        warn(format!(
            "A newer version of Spades saved your {}. The data has been left untouched; reload to update.",
            self.what
        ));
    }

    fn write(&self, text: String) -> bool {
        FALLBACK.with_borrow_mut(|fallback| {
            let storage = local();
            let frozen = fallback.frozen.contains(&self.key);
            let saved = !frozen
                && storage.as_ref().is_some_and(|storage| storage.set_item(self.key, &text).is_ok());
            fallback.unsaved.retain(|unsaved| unsaved.key != self.key);
            if !saved {
                fallback.unsaved.push(Unsaved { key: self.key, text, over: self.stored() });
                if !frozen && !std::mem::replace(&mut fallback.warned, true) {
                    let cause = if storage.is_some() { "full" } else { "blocked" };
                    warn(format!(
                        "Browser storage is {cause}. You can play on, but progress will be lost when this page closes."
                    ));
                }
            }
            saved
        })
    }

    fn set_aside(&self, why: &str) {
        let Some(text) = self.read() else { return };
        let aside = format!("{}.unreadable.{}", self.key, js_sys::Date::now() as u64);
        let moved = local().is_some_and(|storage| {
            storage.set_item(&aside, &text).is_ok() && storage.remove_item(self.key).is_ok()
        });
        FALLBACK.with_borrow_mut(|fallback| {
            fallback.unsaved.retain(|unsaved| unsaved.key != self.key);
            if !moved {
                fallback.frozen.push(self.key);
            }
        });
        let fate = if moved {
            "set aside, not deleted"
        } else {
            "left untouched, and nothing can be saved in its place"
        };
        warn(format!(
            "Your saved {} could not be read: {why}. The data has been {fate}.",
            self.what
        ));
    }
}
