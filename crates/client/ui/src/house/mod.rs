//! Choosing, keeping, sharing and reading a house's rules.

mod field;
mod picker;
mod presets;
mod saved;
mod words;

pub use picker::HousePicker;
pub use saved::{last_rules, linked_house, remember_rules};
pub use words::{RulesInWords, rules_section};
