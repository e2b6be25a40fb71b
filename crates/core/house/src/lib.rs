//! House rules as players meet them: named, explained, edited and shared.
//!
//! ```
//! use spades_house::{House, Rule, title};
//! use spades_rules::Rules;
//!
//! let (rules, _notes) = Rule::PLAYERS.change(&Rules::default(), 3).unwrap();
//! assert_eq!(title(&rules), "Three players");
//! let house = House::new("The Okafors", rules);
//! assert_eq!(house.to_link(), "rules=1&preset=three-player&name=The%20Okafors");
//! ```

mod catalogue;
mod change;
mod code;
mod edits;
mod link;
mod number;
mod presets;
mod rule;
mod signals;
mod words;

pub use change::Blocked;
pub use edits::Edits;
pub use link::{House, LinkError};
pub use number::whole_number;
pub use presets::{FEATURED, family, preset_line, preset_name, summary, title};
pub use rule::{Control, Group, Rule};
pub use signals::{signal_names, with_signals_of, without_signals};
pub use words::{Section, Sentence, in_words};
