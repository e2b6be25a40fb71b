//! The columns that a header row names.

use std::collections::BTreeMap;

use super::cell;
use super::rows::Row;

const PEOPLE: [&str; 8] =
    ["player", "partner", "teammate", "member", "participant", "entrant", "attendee", "your"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    /// Of the person with this number in the row, counted from 1.
    Name(u32, Part),
    Team,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Whole,
    First,
    Last,
}

fn label(text: &str) -> Option<Label> {
    let text = text.split('(').next()?;
    let word = cell::words(text).concat();
    let rest = PEOPLE.iter().find_map(|person| word.strip_prefix(person));
    let part = match rest.unwrap_or(&word) {
        "" | "s" | "a" | "b" | "one" | "two" if rest.is_some() => Part::Whole,
        "name" | "names" | "sname" | "fullname" => Part::Whole,
        "first" | "firstname" | "forename" | "givenname" => Part::First,
        "last" | "lastname" | "surname" | "familyname" => Part::Last,
        "team" | "teamname" => return Some(Label::Team),
        "email" | "phone" | "notes" | "id" | "table" => return Some(Label::Other),
        _ => return None,
    };
    let second = word.starts_with("partner")
        || word.starts_with("teammate")
        || matches!(rest, Some("b" | "two"));
    let person = text.chars().find_map(|c| c.to_digit(10));
    Some(Label::Name(person.unwrap_or(if second { 2 } else { 1 }), part))
}

pub(super) struct Header(BTreeMap<usize, Label>);

impl Header {
    pub(super) fn new(row: &Row) -> Option<Header> {
        let labels = row.cells.iter().filter_map(|(&column, text)| Some((column, label(text)?)));
        let mut header = Header(labels.collect());
        // With no other label, “Player 1” is a name, and “Ann, Member” is a person and her standing.
        let (first, text) = row.texts().next()?;
        let is_numbered =
            text.contains(char::is_numeric) || text.ends_with(" A") || text.ends_with(" B");
        let is_certain = header.0.len() > 1
            || header.0.contains_key(&first) && !is_numbered
            || header.0.keys().any(|&column| row.cell(column).to_lowercase().contains("name"));
        // Beside another column of names, “Member” says whether the person is one.
        let is_member =
            |column: usize| row.cell(column).trim_end_matches('?').eq_ignore_ascii_case("member");
        if !header.name_columns().into_iter().all(is_member) {
            header.0.retain(|&column, _| !is_member(column));
        }
        (is_certain && !header.name_columns().is_empty()).then_some(header)
    }

    pub(super) fn name_columns(&self) -> Vec<usize> {
        let names = self.0.iter().filter(|(_, label)| matches!(label, Label::Name(..)));
        names.map(|(&column, _)| column).collect()
    }

    /// Whether each row is one person or one pair. “Name, Name” and “Player 3” leave that open.
    pub(super) fn is_clear(&self) -> bool {
        let labels = Vec::from_iter(self.name_columns().iter().map(|column| self.0[column]));
        labels.iter().enumerate().all(|(index, label)| {
            matches!(label, Label::Name(1 | 2, _)) && !labels[..index].contains(label)
        })
    }

    fn cell<'a>(&self, row: &'a Row, wanted: Label) -> &'a str {
        let column = self.0.iter().find(|&(_, &label)| label == wanted);
        column.map_or("", |(&column, _)| row.cell(column))
    }

    pub(super) fn team<'a>(&self, row: &'a Row) -> &'a str {
        self.cell(row, Label::Team)
    }

    pub(super) fn people(&self, row: &Row) -> [String; 2] {
        [1, 2].map(|person| {
            let parts = [Part::Whole, Part::First, Part::Last];
            match parts.map(|part| self.cell(row, Label::Name(person, part))) {
                [whole, _, last] if !whole.is_empty() && whole.ends_with(last) => whole.into(),
                [first, "", last] | [_, first, last] => format!("{first} {last}"),
            }
        })
    }
}
