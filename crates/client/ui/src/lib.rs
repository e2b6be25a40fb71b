//! Leptos parts shared by every screen. Their styles are in `style/`.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod card;
mod controls;
pub mod dates;
mod dialog;
mod files;
mod house;
mod icon;
mod lasting;
mod notice;
mod page;
mod proof;
mod settings;
mod sheet;
mod timer;
mod words;
mod worker;

pub use card::{CardBack, CardFace, PackCard, sorted, suit_order};
pub use controls::{Choice, Switch, button};
pub use dialog::{Confirm, Dialog};
pub use files::{ImportButton, copy_text, download};
pub use house::{
    HousePicker, RulesInWords, house_title, last_rules, linked_house, remember_rules,
    rules_are_settled, rules_section, saved_house,
};
pub use icon::{Glyph, Icon};
pub use lasting::{lasting, set_if_new};
pub use notice::{Notices, dismiss, notify, offer, warn};
pub use page::{absolute, after_paint, find, keep_storage, listen, meta, watch};
pub use proof::Proof;
pub use settings::{change_settings, reload_settings, settings, watch_settings};
pub use sheet::{RunningSheet, ScoreLines, SheetCells, sheet_table};
pub use timer::Timer;
pub use words::{
    LEVELS, count, ending, level_name, plain_suits, points, reword, says_books, score_line,
    sentence, side_name, signed, speak_of, verdict,
};
pub use worker::{Helper, Worker};
