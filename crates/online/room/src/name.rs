//! What a person is called at a table.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::Objection;

/// Among strangers it is the first word of every bot's name, and of no person's.
pub(crate) const BOT: &str = "Bot";

/// One short line of visible text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum NameError {
    #[error("Type a name, so that the others know who you are.")]
    Empty,
    #[error("A name can have up to {} characters.", Name::MAX_CHARS)]
    TooLong,
}

impl Name {
    pub const MAX_CHARS: usize = 20;

    /// Drops what would hide or reorder the text around it, composes accents and tidies the spaces.
    pub fn new(typed: &str) -> Result<Name, NameError> {
        let shown =
            typed.chars().filter(|&c| c.is_whitespace() || is_joiner(c) || !is_invisible(c));
        let name = one_line(&String::from_iter(shown.nfc())).ok_or(NameError::Empty)?;
        if bare(&name).chars().all(is_combining_mark) {
            return Err(NameError::Empty);
        }
        Name::fitted(name)
    }

    /// A name that a person may take from now on.
    pub fn choose(typed: &str) -> Result<Name, Objection> {
        let name = Name::new(typed)?;
        let first_word = Name(name.0.split(' ').next().unwrap_or_default().into());
        if name.looks_like("You") {
            Err(Objection::ReservedName(name.0))
        } else if first_word.looks_like(BOT) {
            Err(Objection::BotName)
        } else {
            Ok(name)
        }
    }

    fn fitted(name: String) -> Result<Name, NameError> {
        if name.chars().count() > Name::MAX_CHARS {
            Err(NameError::TooLong)
        } else {
            Ok(Name(name))
        }
    }

    /// Whether the two differ only in case, spacing, what does not show, or letters that Unicode
    /// lists as confusable.
    pub(crate) fn looks_like(&self, other: &str) -> bool {
        // Both orders, since `I` is confusable with `l`, and `i` is not.
        let keys = |name: &str| {
            let bare = bare(name);
            [
                String::from_iter(skeleton(&bare.to_lowercase())),
                String::from_iter(skeleton(&bare)).to_lowercase(),
            ]
        };
        keys(&self.0).into_iter().zip(keys(other)).any(|(one, other)| one == other)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// This name, with a number after it if it is `taken`.
    pub(crate) fn apart_from(self, taken: impl Fn(&str) -> bool) -> Name {
        let mut name = self.0.clone();
        for number in 2.. {
            if !taken(&name) {
                break;
            }
            let suffix = format!(" {number}");
            let stem: String = self.0.chars().take(Name::MAX_CHARS - suffix.len()).collect();
            name = stem.trim_end().to_owned() + &suffix;
        }
        Name(name)
    }
}

/// `None` if nothing of it would show.
pub fn one_line(typed: &str) -> Option<String> {
    let words = typed.split_whitespace().map(|word| word.replace(is_hidden, ""));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.contains(|c| !matches!(c, ' ' | '\u{200c}' | '\u{200d}' | '\u{fe0f}')).then_some(line)
}

/// Joiners stay: emoji and several scripts need them.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{3164}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Those that emoji and several scripts are spelt with.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{fe0f}')
}

/// Unicode's default-ignorable characters, and the blanks that are not white space.
fn is_invisible(c: char) -> bool {
    is_hidden(c)
        || is_joiner(c)
        || matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{ffa0}')
        || matches!(c, '\u{180b}'..='\u{180f}' | '\u{206a}'..='\u{206f}' | '\u{fe00}'..='\u{fe0e}')
        || matches!(c, '\u{fff0}'..='\u{fffc}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}')
        || matches!(c, '\u{e0000}'..='\u{e0fff}' | '\u{2800}' | '\u{1d159}')
}

/// Only what shows, with wide and styled letters made plain.
fn bare(name: &str) -> String {
    name.chars().filter(|&c| !is_invisible(c)).nfkc().filter(|c| !c.is_whitespace()).collect()
}

/// By the first release's rule, so that every stored name loads.
impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(typed: String) -> Result<Name, NameError> {
        Name::fitted(one_line(&typed).ok_or(NameError::Empty)?)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> String {
        name.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_visible_line() {
        let name = |typed| Name::new(typed).map(String::from);
        assert_eq!(name("  Ann\n\tLee\u{202e} "), Ok("Ann Lee".into()));
        assert_eq!(name("<b>Zoë</b> 👩‍🚀"), Ok("<b>Zoë</b> 👩‍🚀".into()));
        assert_eq!(name(" \u{200b}\u{200d}\0 "), Err(NameError::Empty));
        assert_eq!(name(&"é".repeat(21)), Err(NameError::TooLong));
    }

    #[test]
    fn a_name_must_show_and_accents_count_once() {
        for typed in
            ["\u{2800}", "\u{115f}\u{1160}", "\u{e0041}", "\u{301}\u{301}", "\u{ffa0} \u{34f}"]
        {
            assert_eq!(Name::new(typed), Err(NameError::Empty), "{typed:?}");
            assert_eq!(Name::try_from(typed.to_owned()).unwrap().as_str(), typed, "as stored");
        }
        assert_eq!(Name::new(&"e\u{301}".repeat(20)).unwrap().as_str(), "é".repeat(20));
    }

    #[test]
    fn nobody_is_called_you_or_bot() {
        for typed in ["You", "YOU", "y\u{200d}ou", "Yоu", "Y0U", "Ｙｏｕ", "Y o u"] {
            assert!(matches!(Name::choose(typed), Err(Objection::ReservedName(_))), "{typed}");
        }
        assert_eq!(Name::choose("B0T Alex"), Err(Objection::BotName));
        assert!(Name::choose("Youssef").is_ok() && Name::choose("Botham").is_ok());
    }

    #[test]
    fn look_alikes_are_one_name_and_other_names_are_not() {
        let alike = |one, other| Name::new(one).unwrap().looks_like(other);
        for (one, other) in [
            ("Zoë", "ZOË"),
            ("Zoë", "Zoe\u{308}"),
            ("Ann", "A\u{200d}nn"),
            ("Ann", "Аnn"),
            ("Ian", "lan"),
            ("Ian", "ian"),
        ] {
            assert!(alike(one, other), "{one} {other}");
        }
        for (one, other) in [("Zoë", "Zoe"), ("Ann", "Ann 2"), ("李", "王"), ("👩‍🚀", "👩‍🍳")]
        {
            assert!(!alike(one, other), "{one} {other}");
        }
    }

    #[test]
    fn a_taken_name_gets_a_number_and_still_fits() {
        let long = "x".repeat(20);
        let name = Name::new(&long).unwrap().apart_from(|name| !name.ends_with('3'));
        assert_eq!(name.as_str(), "x".repeat(18) + " 3");
    }
}
