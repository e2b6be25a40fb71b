//! Numbers, words, cards and bids in JSON, with errors that name the field.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::{Action, Bid, BySide, Card, Face, Phase, Rules, Seat, View, ZeroBid};

/// A field that cannot be read, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct FieldError {
    field: String,
    cause: String,
}

impl FieldError {
    pub(crate) fn new(field: &str, cause: impl Display) -> FieldError {
        FieldError { field: field.into(), cause: cause.to_string() }
    }
}

/// A JSON object whose keys, in any letter case, are taken one by one.
pub(crate) struct Fields {
    prefix: String,
    rest: Map<String, Value>,
}

impl Fields {
    /// `null` counts as absent.
    pub(crate) fn take(&mut self, key: &str) -> Option<Field> {
        self.take_or_null(key).filter(|field| !field.value.is_null())
    }

    pub(crate) fn take_or_null(&mut self, key: &str) -> Option<Field> {
        let found = self.rest.keys().find(|found| found.trim().eq_ignore_ascii_case(key))?.clone();
        Some(Field::new(format!("{}{key}", self.prefix), self.rest.remove(&found)?))
    }

    pub(crate) fn need(&mut self, key: &str) -> Result<Field, FieldError> {
        self.take(key)
            .ok_or_else(|| FieldError::new(&format!("{}{key}", self.prefix), "it is missing"))
    }

    /// The field as `read` reads it, or the default if it is absent.
    pub(crate) fn read<T: Default>(
        &mut self,
        key: &str,
        read: impl FnOnce(Field) -> Result<T, FieldError>,
    ) -> Result<T, FieldError> {
        self.take(key).map_or_else(|| Ok(T::default()), read)
    }

    /// Refuses a field that is one slip from a known key, since to pass over it would change the
    /// result. Other programs' own fields are let be.
    pub(crate) fn refuse_slips(&self, keys: &[&str]) -> Result<(), FieldError> {
        for found in self.rest.keys() {
            let tidy = found.trim().to_ascii_lowercase();
            if let Some(key) = keys.iter().find(|key| strsim::osa_distance(key, &tidy) <= 1) {
                let cause = format_args!("there is a field {found:?}; write it once, as {key:?}");
                return Err(FieldError::new(&format!("{}{key}", self.prefix), cause));
            }
        }
        Ok(())
    }

    /// What has not been taken.
    pub(crate) fn rest(self) -> Map<String, Value> {
        self.rest
    }
}

/// A JSON value and the name to blame.
#[derive(Clone)]
pub(crate) struct Field {
    name: String,
    value: Value,
}

impl Field {
    pub(crate) fn new(name: impl Into<String>, value: Value) -> Field {
        Field { name: name.into(), value }
    }

    pub(crate) fn named(self, name: &str) -> Field {
        Field::new(name, self.value)
    }

    pub(crate) fn error(&self, cause: impl Display) -> FieldError {
        FieldError::new(&self.name, cause)
    }

    pub(crate) fn is_not(&self, wanted: impl Display) -> FieldError {
        let mut found = self.value.to_string();
        if let Some((end, _)) = found.char_indices().nth(40) {
            found.replace_range(end.., "…");
        }
        self.error(format_args!("{found} is not {wanted}"))
    }

    /// The fields of an object, named after it unless it is a whole record, hand or request.
    pub(crate) fn fields(self, nested: bool) -> Result<Fields, FieldError> {
        let prefix = if nested { format!("{}.", self.name) } else { String::new() };
        match self.value {
            Value::Object(rest) => Ok(Fields { prefix, rest }),
            _ => Err(self.is_not("an object in { }")),
        }
    }

    /// A string, trimmed and in lower case, with hyphens between its words.
    pub(crate) fn word(&self) -> Option<String> {
        let text = self.value.as_str()?.to_ascii_lowercase().replace('_', " ");
        Some(text.split_whitespace().collect::<Vec<_>>().join("-"))
    }

    pub(crate) fn text(self) -> Result<String, FieldError> {
        match self.value {
            Value::String(text) => Ok(text),
            Value::Number(number) => Ok(number.to_string()),
            _ => Err(self.is_not("text")),
        }
    }

    /// `None` for `null`, however it is spelled.
    pub(crate) fn unless_null<T>(
        self,
        read: impl FnOnce(Field) -> Result<T, FieldError>,
    ) -> Result<Option<T>, FieldError> {
        let null = self.value.is_null() || matches!(self.word().as_deref(), Some("null" | "none"));
        if null { Ok(None) } else { read(self).map(Some) }
    }

    fn whole_number(&self) -> Option<i64> {
        match &self.value {
            Value::Number(number) => number.as_f64().filter(|n| n.fract() == 0.0).map(|n| n as i64),
            Value::String(text) => {
                let text = text.trim();
                text.strip_suffix(".0").unwrap_or(text).replace('−', "-").parse().ok()
            }
            _ => None,
        }
    }

    pub(crate) fn number<T: TryFrom<i64>>(self) -> Result<T, FieldError> {
        let number = self.whole_number().ok_or_else(|| self.is_not("a whole number"))?;
        T::try_from(number).map_err(|_| self.error(format_args!("{number} is out of range")))
    }

    pub(crate) fn within<T: TryFrom<i64>>(
        self,
        range: RangeInclusive<i64>,
    ) -> Result<T, FieldError> {
        let number = self.whole_number().filter(|number| range.contains(number));
        number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
            self.is_not(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub(crate) fn flag(self) -> Result<bool, FieldError> {
        let spelled = || self.word()?.parse().ok();
        self.value.as_bool().or_else(spelled).ok_or_else(|| self.is_not("true or false"))
    }

    pub(crate) fn one_of<T: Copy>(
        self,
        all: &[T],
        key: fn(T) -> &'static str,
    ) -> Result<T, FieldError> {
        let word = self.word();
        all.iter().copied().find(|&choice| Some(key(choice)) == word.as_deref()).ok_or_else(|| {
            let keys: Vec<&str> = all.iter().copied().map(key).collect();
            self.is_not(format_args!("one of {}", keys.join(", ")))
        })
    }

    /// The items of a list, each as `read` reads it.
    pub(crate) fn list<T>(
        self,
        read: impl FnMut(Field) -> Result<T, FieldError>,
    ) -> Result<Vec<T>, FieldError> {
        let Value::Array(items) = self.value else { return Err(self.is_not("a list in [ ]")) };
        items.into_iter().map(|item| Field::new(&self.name, item)).map(read).collect()
    }

    /// Like [`list`](Self::list), but the items may also be words of a string.
    pub(crate) fn words<T>(
        self,
        read: impl FnMut(Field) -> Result<T, FieldError>,
    ) -> Result<Vec<T>, FieldError> {
        let Value::String(text) = &self.value else { return self.list(read) };
        let words = text.split(|mark: char| mark.is_whitespace() || mark == ',' || mark == ';');
        words
            .filter(|word| !word.is_empty())
            .map(|word| Field::new(&self.name, word.into()))
            .map(read)
            .collect()
    }

    /// Exactly one item for each of `count` seats or sides.
    pub(crate) fn each<T>(
        self,
        count: usize,
        of: &str,
        read: impl FnMut(Field) -> Result<T, FieldError>,
    ) -> Result<Vec<T>, FieldError> {
        let name = self.name.clone();
        let items = self.words(read)?;
        if items.len() != count {
            let cause = format_args!("it has {} entries for {count} {of}", items.len());
            return Err(FieldError::new(&name, cause));
        }
        Ok(items)
    }

    pub(crate) fn by_side<T: TryFrom<i64> + Copy + Default>(
        self,
        rules: &Rules,
        range: RangeInclusive<i64>,
    ) -> Result<BySide<T>, FieldError> {
        let numbers = self.each(rules.side_count(), "sides", |item| item.within(range.clone()))?;
        Ok(std::array::from_fn(|side| numbers.get(side).copied().unwrap_or_default()))
    }

    pub(crate) fn seat(self, rules: &Rules) -> Result<Seat, FieldError> {
        self.within(0..=rules.players() as i64 - 1).map(Seat)
    }

    pub(crate) fn card(self, rules: &Rules) -> Result<Card, FieldError> {
        let text = self.value.as_str().ok_or_else(|| self.is_not("a card"))?;
        let face: Face = text.parse().map_err(|error| self.error(error))?;
        rules.card(face).ok_or_else(|| self.error(crate::DealError::NotInPack(face)))
    }

    /// A string of cards, or a list of cards or of such strings.
    pub(crate) fn cards(self, rules: &Rules) -> Result<Vec<Card>, FieldError> {
        Ok(self.words(|item| item.words(|word| word.card(rules)))?.concat())
    }

    /// Only reads it: whether the bid is allowed is for the auction to say.
    pub(crate) fn bid(self, rules: &Rules) -> Result<Bid, FieldError> {
        let word = self.word().unwrap_or_default();
        let blind = word.strip_prefix("blind").map(|rest| rest.trim_start_matches('-'));
        let bid = match (self.whole_number(), blind) {
            (Some(0), _) if rules.options().zero_bid == ZeroBid::Nil => Some(Bid::Nil),
            (Some(tricks), _) => u8::try_from(tricks).ok().map(Bid::Tricks),
            (None, Some("nil")) => Some(Bid::BlindNil),
            (None, Some(tricks)) => tricks.parse().ok().map(Bid::Blind),
            (None, None) => (word == "nil").then_some(Bid::Nil),
        };
        let most = rules.hand_size();
        bid.ok_or_else(|| self.is_not(format_args!("a bid: 0 to {most}, \"nil\" or \"blind-nil\"")))
    }

    /// A card means a pass or a play, according to the phase.
    pub(crate) fn action(self, rules: &Rules, phase: Phase) -> Result<Action, FieldError> {
        match (self.word().as_deref(), phase) {
            (Some("look"), _) => Ok(Action::Look),
            (Some("misdeal"), _) => Ok(Action::Misdeal),
            (Some("keep"), _) => Ok(Action::Keep),
            (Some("discard"), _) => Ok(Action::Discard),
            (_, Phase::Drawing) => Err(self.is_not("keep or discard")),
            (_, Phase::Bidding) => self.bid(rules).map(Action::Bid),
            (_, Phase::Passing) => self.card(rules).map(Action::Pass),
            (_, Phase::Playing | Phase::Over) => self.card(rules).map(Action::Play),
        }
    }
}

pub(crate) fn bid_json(bid: Bid) -> Value {
    match bid {
        Bid::Tricks(tricks) => tricks.into(),
        _ => bid.to_string().into(),
    }
}

pub(crate) fn cards_json(rules: &Rules, cards: impl IntoIterator<Item = Card>) -> Value {
    let faces: Vec<String> = cards.into_iter().map(|card| rules.face(card).to_string()).collect();
    faces.join(" ").into()
}

impl Action {
    /// As records and the bot protocol write it: `3`, `"nil"`, `"4C"`, `"look"`. An announcement
    /// is written as its sure tricks.
    pub fn to_json(self, rules: &Rules) -> Value {
        match self {
            Action::Keep => "keep".into(),
            Action::Discard => "discard".into(),
            Action::Look => "look".into(),
            Action::Misdeal => "misdeal".into(),
            Action::Bid(bid) => bid_json(bid),
            Action::Announce { sure, .. } => sure.into(),
            Action::Pass(card) | Action::Play(card) => cards_json(rules, [card]),
        }
    }

    /// Reads what a seat with this view has answered. It may still be illegal.
    pub fn from_json(value: &Value, view: &View) -> Result<Action, FieldError> {
        Field::new("action", value.clone()).action(&view.rules, view.phase)
    }
}
