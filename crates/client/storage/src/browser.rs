//! The browser's local storage and clock, and the way to tell the player of a fault in them.

use std::cell::Cell;

pub(crate) use platform::{get, now_ms, remove, set};

thread_local! {
    static WARN: Cell<fn(String)> = const { Cell::new(drop) };
}

/// Names the function that shows the player a storage fault.
pub fn on_trouble(warn: fn(String)) {
    WARN.set(warn);
}

pub(crate) fn warn(words: String) {
    WARN.get()(words);
}

/// In seconds since 1970.
pub fn now() -> u32 {
    (now_ms() / 1000) as u32
}

#[cfg(target_family = "wasm")]
mod platform {
    use crate::error::StorageError;

    fn local() -> Option<web_sys::Storage> {
        web_sys::window()?.local_storage().ok()?
    }

    pub(crate) fn get(key: &str) -> Option<String> {
        local()?.get_item(key).ok()?
    }

    pub(crate) fn set(key: &str, text: &str) -> Result<(), StorageError> {
        local().ok_or(StorageError::Blocked)?.set_item(key, text).map_err(|_| StorageError::Full)
    }

    pub(crate) fn remove(key: &str) {
        _ = local().map(|storage| storage.remove_item(key));
    }

    pub(crate) fn now_ms() -> u64 {
        js_sys::Date::now() as u64
    }
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::{cell::RefCell, collections::BTreeMap, time::UNIX_EPOCH};

    thread_local! {
        static LOCAL: RefCell<BTreeMap<String, String>> = RefCell::default();
    }

    pub(crate) fn get(key: &str) -> Option<String> {
        LOCAL.with_borrow(|local| local.get(key).cloned())
    }

    pub(crate) fn set(key: &str, text: &str) -> Result<(), crate::error::StorageError> {
        LOCAL.with_borrow_mut(|local| local.insert(key.into(), text.into()));
        Ok(())
    }

    pub(crate) fn remove(key: &str) {
        LOCAL.with_borrow_mut(|local| local.remove(key));
    }

    pub(crate) fn now_ms() -> u64 {
        UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
    }
}
