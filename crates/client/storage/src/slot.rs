//! One stored value. Storage never stops the game, and never loses what it cannot read.

use std::{cell::RefCell, marker::PhantomData};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::browser::{self, warn};
use crate::error::{StorageError, Unreadable};

/// Reads a JSON object whose `version` is at most `newest`.
pub(crate) fn decode<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, Unreadable> {
    if version_of(text)? > newest {
        return Err(Unreadable::Newer);
    }
    serde_json::from_str(text).map_err(|_| Unreadable::Damaged)
}

pub(crate) fn version_of(text: &str) -> Result<u32, Unreadable> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    serde_json::from_str(text).map(|Versioned { version }| version).map_err(|_| Unreadable::Damaged)
}

/// Writes a struct as a JSON object, to which it adds `version`.
pub(crate) fn encode(value: &impl Serialize, version: u32) -> String {
    let object = serde_json::to_string(value).expect("stored data is plain JSON");
    let fields = object.strip_prefix('{').expect("stored data is a struct");
    format!("{{\"version\":{version},{fields}")
}

/// One key of local storage.
pub struct Slot<T> {
    place: Place,
    version: u32,
    holds: PhantomData<fn() -> T>,
}

impl<T: Serialize + DeserializeOwned> Slot<T> {
    /// `what` names the data in messages: "Your saved WHAT could not be read".
    pub(crate) const fn new(key: &'static str, version: u32, what: &'static str) -> Self {
        Self { place: Place { key, what }, version, holds: PhantomData }
    }

    pub fn key(&self) -> &'static str {
        self.place.key
    }

    /// The stored value. One that cannot be read is kept safe, and the player is told.
    pub fn load(&self) -> Option<T> {
        self.decode(&self.place.read()?).map_err(|why| self.place.refuse(why)).ok()
    }

    /// Stores `value`. If the browser refuses, it is kept until the page closes, the player is
    /// told once, and the answer is `false`.
    pub fn save(&self, value: &T) -> bool {
        self.place.write(self.encode(value))
    }

    /// Reads afresh before writing, so that what another tab has stored is kept.
    pub fn update(&self, change: impl FnOnce(&mut T))
    where
        T: Default,
    {
        let mut value = self.load().unwrap_or_default();
        change(&mut value);
        self.save(&value);
    }

    /// Moves the stored text to a key of its own, and tells the player `why`.
    pub fn set_aside(&self, why: &str) {
        self.place.set_aside(why);
    }

    pub fn decode(&self, text: &str) -> Result<T, Unreadable> {
        decode(text, self.version)
    }

    pub(crate) fn encode(&self, value: &T) -> String {
        encode(value, self.version)
    }

    /// The text to store once `there` is merged in. A newer version's value is not merged into.
    pub(crate) fn merged(&self, there: T, merge: impl Fn(T, T) -> T) -> Result<String, Unreadable> {
        match (browser::get(self.key()).map(|here| self.decode(&here)), self.load()) {
            (Some(Err(Unreadable::Newer)), _) => Err(Unreadable::Newer),
            (_, Some(here)) => Ok(self.encode(&merge(here, there))),
            (_, None) => Ok(self.encode(&there)),
        }
    }

    /// The stored text, unread.
    pub(crate) fn text(&self) -> Option<String> {
        self.place.read()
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

/// The part of a [`Slot`] that deals in text.
struct Place {
    key: &'static str,
    what: &'static str,
}

impl Place {
    fn read(&self) -> Option<String> {
        let stored = browser::get(self.key);
        FALLBACK.with_borrow(|fallback| {
            let frozen = fallback.frozen.contains(&self.key);
            match fallback.unsaved.iter().find(|unsaved| unsaved.key == self.key) {
                Some(unsaved) if frozen || unsaved.over == stored => Some(unsaved.text.clone()),
                _ => stored.filter(|_| !frozen),
            }
        })
    }

    fn refuse(&self, why: Unreadable) {
        if why == Unreadable::Damaged {
            return self.set_aside(&why.to_string());
        }
        FALLBACK.with_borrow_mut(|fallback| fallback.frozen.push(self.key));
        warn(format!(
            "A newer version of Spades saved your {}. The data has been left untouched; reload to update.",
            self.what
        ));
    }

    fn write(&self, text: String) -> bool {
        FALLBACK.with_borrow_mut(|fallback| {
            let frozen = fallback.frozen.contains(&self.key);
            let written = if frozen { Err(StorageError::Blocked) } else { browser::set(self.key, &text) };
            fallback.unsaved.retain(|unsaved| unsaved.key != self.key);
            let Err(why) = written else { return true };
            fallback.unsaved.push(Unsaved { key: self.key, text, over: browser::get(self.key) });
            if !frozen && !std::mem::replace(&mut fallback.warned, true) {
                let cause = if why == StorageError::Full { "full" } else { "blocked" };
                warn(format!(
                    "Browser storage is {cause}. You can play on, but progress will be lost when this page closes."
                ));
            }
            false
        })
    }

    fn set_aside(&self, why: &str) {
        let Some(text) = self.read() else { return };
        let aside = format!("{}.unreadable.{}", self.key, browser::now_ms());
        FALLBACK.with_borrow_mut(|fallback| fallback.unsaved.retain(|each| each.key != self.key));
        let fate = if browser::set(&aside, &text).is_ok() {
            browser::remove(self.key);
            "set aside, not deleted"
        } else {
            FALLBACK.with_borrow_mut(|fallback| fallback.frozen.push(self.key));
            "left untouched, and nothing can be saved in its place"
        };
        warn(format!(
            "Your saved {} could not be read: {why}. The data has been {fate}.",
            self.what
        ));
    }
}
