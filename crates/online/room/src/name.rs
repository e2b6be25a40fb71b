//! What a person is called at a table.

use serde::{Deserialize, Serialize};

/// One short line of visible text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("Type a name, so that the others know who you are.")]
    Empty,
    #[error("A name can have up to {} characters.", Name::MAX_CHARS)]
    TooLong,
}

impl Name {
    pub const MAX_CHARS: usize = 20;

    /// Drops what would hide or reorder the text around it, and tidies the spaces.
    pub fn new(typed: &str) -> Result<Name, NameError> {
        let name = one_line(typed).ok_or(NameError::Empty)?;
        if name.chars().count() > Name::MAX_CHARS {
            Err(NameError::TooLong)
        } else {
            Ok(Name(name))
        }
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
pub(crate) fn one_line(typed: &str) -> Option<String> {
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

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(typed: String) -> Result<Name, NameError> {
        Name::new(&typed)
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
    fn a_taken_name_gets_a_number_and_still_fits() {
        let long = "x".repeat(20);
        let name = Name::new(&long).unwrap().apart_from(|name| !name.ends_with('3'));
        assert_eq!(name.as_str(), "x".repeat(18) + " 3");
    }
}
