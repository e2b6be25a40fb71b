//! The player's preferences: one value, shared by every screen and tab.

use leptos::prelude::*;
use spades_storage::{Settings, Theme, keys::SETTINGS};

use crate::{lasting::lasting, page::watch};

thread_local! {
    static CURRENT: ArcRwSignal<Settings> = ArcRwSignal::default();
}

/// The settings in force. A view or effect that reads them runs again when they change.
pub fn settings() -> Settings {
    CURRENT.with(|current| lasting(current).get())
}

/// Loads the settings, and follows what other tabs do to them.
pub fn watch_settings() {
    reload_settings();
    watch(SETTINGS.key(), reload_settings);
}

/// Changes the settings here and in every other tab.
pub fn change_settings(change: impl FnOnce(&mut Settings)) {
    SETTINGS.update(change);
    reload_settings();
}

pub fn reload_settings() {
    let settings = SETTINGS.load().unwrap_or_default();
    if let Some(root) = document().document_element() {
        let theme = match settings.theme {
            Theme::Auto => "auto",
            Theme::Light => "light",
            Theme::Dark => "dark",
        };
        _ = root.set_attribute("data-theme", theme);
        _ = root.set_attribute("data-felt", settings.felt.key());
        _ = root.set_attribute("data-back", settings.back.key());
        _ = root.set_attribute("data-suits", if settings.four_colour { "four" } else { "two" });
    }
    CURRENT.with(|current| current.set(settings));
}
