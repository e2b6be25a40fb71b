//! A named house's rules as the fragment of a link. `docs/house-rules.md` gives the format.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use spades_rules::{OptionsError, Preset, Rules};

use crate::presets::{differences, nearest};
use crate::{Blocked, Rule};

const VERSION: u32 = 1;
/// A messenger would take a closing full stop or bracket for the end of the sentence.
const ESCAPED: &AsciiSet = NON_ALPHANUMERIC;

/// Why a link holds no rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    #[error("it is not a link to house rules")]
    NotRules,
    #[error("it comes from a newer version of Spades")]
    Newer,
    #[error("there is no preset called “{0}”")]
    Preset(String),
    #[error("there is no rule called “{0}”")]
    Key(String),
    #[error("“{0}” is given twice")]
    Twice(String),
    #[error("{key} cannot be “{value}”: {cause}")]
    Value { key: &'static str, value: String, cause: Blocked },
    #[error("the name is damaged")]
    Name,
    #[error(transparent)]
    Options(#[from] OptionsError),
}

/// A set of rules and the name that its players give it, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    name: String,
    rules: Rules,
}

impl House {
    /// A longer name is cut to this many characters.
    pub const MAX_NAME: usize = 40;

    pub fn new(name: &str, rules: Rules) -> House {
        let letters = name.trim().chars().filter(|letter| !letter.is_control());
        let name: String = letters.take(House::MAX_NAME).collect();
        House { name: name.trim().into(), rules }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What follows the `#`: the nearest preset, how the rules differ from it, and the name.
    pub fn to_link(&self) -> String {
        let preset = nearest(&self.rules);
        let mut link = format!("rules={VERSION}&preset={}", preset.key());
        for rule in differences(&self.rules, preset) {
            link += &format!("&{}={}", rule.key, rule.spell(rule.value(&self.rules)));
        }
        if !self.name.is_empty() {
            link += "&name=";
            link.extend(utf8_percent_encode(&self.name, ESCAPED));
        }
        link
    }

    /// Whether a fragment, with or without its `#`, sets out to be a house's rules.
    pub fn is_link(fragment: &str) -> bool {
        fragment.trim_start_matches('#').starts_with("rules=")
    }

    /// Reads what [`to_link`](Self::to_link) writes, or a preset's key alone. The `#` may be there.
    pub fn from_link(fragment: &str) -> Result<House, LinkError> {
        let fragment = fragment.trim().trim_start_matches('#');
        if let Ok(preset) = preset(fragment) {
            return Ok(House::new("", preset.rules()));
        }
        let mut parts = fragment.split('&').filter(|part| !part.is_empty());
        match parts.next().and_then(|first| first.strip_prefix("rules=")?.parse::<u32>().ok()) {
            Some(VERSION) => {}
            Some(0) | None => return Err(LinkError::NotRules),
            Some(_) => return Err(LinkError::Newer),
        }
        let pairs: Vec<_> = parts.map(|part| part.split_once('=').unwrap_or((part, ""))).collect();
        let given = |key| pairs.iter().find(|pair| pair.0 == key).map(|pair| pair.1);
        let mut options = given("preset").map_or(Ok(Preset::Standard), preset)?.options();
        for (index, &(key, text)) in pairs.iter().enumerate() {
            if pairs[..index].iter().any(|earlier| earlier.0 == key) {
                return Err(LinkError::Twice(excerpt(key)));
            }
            if !matches!(key, "preset" | "name") {
                let rule = Rule::find(key).ok_or_else(|| LinkError::Key(excerpt(key)))?;
                (rule.set)(&mut options, read_value(rule, text)?);
            }
        }
        let name = percent_decode_str(given("name").unwrap_or("")).decode_utf8();
        Ok(House::new(&name.map_err(|_| LinkError::Name)?, Rules::new(options)?))
    }
}

fn preset(key: &str) -> Result<Preset, LinkError> {
    let found = Preset::ALL.iter().copied().find(|preset| preset.key() == key);
    found.ok_or_else(|| LinkError::Preset(excerpt(key)))
}

fn read_value(rule: &Rule, text: &str) -> Result<i32, LinkError> {
    let mut values = rule.listed().into_iter().chain(text.parse().ok()).chain([0]);
    values.find(|&value| rule.offers(value) && rule.spell(value) == text).ok_or_else(|| {
        LinkError::Value { key: rule.key, value: excerpt(text), cause: rule.out_of_range() }
    })
}

/// Enough of a link's text to point at the fault.
fn excerpt(text: &str) -> String {
    text.chars().take(30).collect()
}
