//! The saved match, and which tab may write it.

use serde::{Deserialize, Serialize};
use spades_ui::Slot;

pub(crate) const MATCH: Slot<SavedMatch> = Slot::new("spades.match", 1, "match");
pub(super) const HOLDER: Slot<Tab> = Slot::new("spades.tab", 1, "tab marker");

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedMatch {
    /// The text of the match record.
    pub(crate) record: String,
}

/// One open copy of the page. The match is played in the tab that claimed it last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tab {
    id: u32,
}

impl Tab {
    pub(super) fn new() -> Tab {
        Tab { id: (js_sys::Math::random() * f64::from(u32::MAX)) as u32 }
    }

    pub(super) fn claim(self) {
        HOLDER.save(&self);
    }

    pub(super) fn holds_match(self) -> bool {
        HOLDER.load().is_none_or(|holder| holder == self)
    }
}
