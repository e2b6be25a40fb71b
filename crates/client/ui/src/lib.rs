//! Leptos parts shared by every page. Their styles are in `style/`.

// `#[component]` makes `pub` items of its own.
#![allow(unreachable_pub)]

mod card;
mod controls;
mod dialog;
mod files;
mod house;
mod icon;
mod lasting;
mod nav;
mod notice;
mod proof;
mod settings;
mod sheet;
mod storage;
mod worker;

pub use card::{CardBack, CardFace, PackCard};
pub use controls::{Choice, Stepper, Switch};
pub use dialog::{Confirm, Dialog};
pub use files::{ImportButton, copy_text, download};
pub use house::{HousePicker, RulesInWords, last_rules, linked_house, remember_rules};
pub use icon::{Glyph, Icon};
pub use lasting::lasting;
pub use nav::{PAGES, SiteBar};
pub use notice::{Notices, notify, warn};
pub use proof::Proof;
pub use settings::{HandOrder, Settings, Theme, change_settings, settings};
pub use sheet::{RunningSheet, ScoreLines, SheetCells, points, side_name, signed};
pub use storage::{Slot, Unreadable, keep_storage};
pub use worker::{Oracle, Worker};
