//! The player's preferences: one value, shared by every page and tab.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use spades_table::{FaceDown, Pace};

use crate::{Slot, lasting};

/// `head.js` reads this key too.
const STORED: Slot<Settings> = Slot::new("spades.settings", 1, "settings");

/// Light or dark; `Auto` follows the system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Auto,
    Light,
    Dark,
}

/// Which end of each suit is on the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HandOrder {
    #[default]
    HighFirst,
    LowFirst,
}

/// Everything on the Settings screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub pace: Pace,
    pub theme: Theme,
    pub four_colour: bool,
    pub hand_order: HandOrder,
    pub spades_right: bool,
    pub two_taps: bool,
    pub face_down: FaceDown,
    pub muted: bool,
    /// Say "books" for tricks.
    pub books: bool,
}

impl Settings {
    /// `text` in the player's word for a trick. Not for text that holds a name.
    pub fn reword(self, text: &str) -> String {
        if self.books {
            text.replace("trick", "book").replace("Trick", "Book")
        } else {
            text.to_owned()
        }
    }
}

thread_local! {
    static CURRENT: ArcRwSignal<Settings> = {
        STORED.watch(|| adopt(STORED.load().unwrap_or_default()));
        ArcRwSignal::new(STORED.load().unwrap_or_default())
    };
}

/// The settings in force. A view or effect that reads them runs again when they change.
pub fn settings() -> Settings {
    CURRENT.with(|current| lasting(current).get())
}

/// Changes the settings here and in every other tab.
pub fn change_settings(change: impl FnOnce(&mut Settings)) {
    let mut settings = untrack(settings);
    change(&mut settings);
    STORED.save(&settings);
    adopt(settings);
}

fn adopt(settings: Settings) {
    if let Some(root) = document().document_element() {
        let theme = match settings.theme {
            Theme::Auto => "auto",
            Theme::Light => "light",
            Theme::Dark => "dark",
        };
        _ = root.set_attribute("data-theme", theme);
        _ = root.set_attribute("data-suits", if settings.four_colour { "four" } else { "two" });
    }
    CURRENT.with(|current| current.set(settings));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_settings_still_open() {
        let expected = Settings {
            pace: Pace::Fast,
            theme: Theme::Dark,
            four_colour: true,
            hand_order: HandOrder::LowFirst,
            spades_right: true,
            two_taps: true,
            face_down: FaceDown::Never,
            muted: true,
            books: true,
        };
        assert_eq!(STORED.decode(include_str!("../fixtures/settings-1.json")).unwrap(), expected);
        assert_eq!(STORED.decode(&STORED.encode(&expected)).unwrap(), expected);
    }

    #[test]
    fn newer_or_broken_data_is_refused() {
        for text in [r#"{"version":2}"#, "{}", "[", r#"{"version":1,"pace":7}"#] {
            assert!(STORED.decode(text).is_err(), "{text}");
        }
    }
}
