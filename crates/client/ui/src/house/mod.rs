//! Choosing, keeping, sharing and reading a house's rules.

mod field;
mod picker;
mod presets;
mod saved;
mod words;

pub use field::rules_are_settled;
pub use picker::HousePicker;
pub use saved::{house_title, last_rules, linked_house, remember_rules, saved_house};
pub use words::{RulesInWords, rules_section};
