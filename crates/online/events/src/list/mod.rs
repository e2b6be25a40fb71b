//! Reads a club's roster from a pasted list or a spreadsheet's CSV. What is ambiguous is asked.

mod cell;
mod header;
mod layout;
mod people;
mod rows;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spades_room::Name;

pub const MOST_BYTES: usize = 64 * 1024;
const MOST_PEOPLE: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// One person, or a pair.
    pub names: Vec<Name>,
    pub team: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The same each time the list is read.
    pub key: String,
    pub words: String,
    /// The likeliest is first.
    pub options: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    pub entries: Vec<Entry>,
    /// Every question that applies, answered or not. An answer can add or remove later ones.
    pub questions: Vec<Question>,
    /// What was left out or shortened, and why, in the order of the lines.
    pub notes: Vec<String>,
}

/// `answers` holds the option chosen for a question's key. Without one, the first is taken.
pub fn read(bytes: &[u8], answers: &BTreeMap<String, usize>) -> Result<Reading, String> {
    let mut report = Report { answers, questions: Vec::new(), notes: Vec::new() };
    let listed = layout::listed(rows::rows(bytes)?, &mut report);
    let entries = people::entries(listed, &mut report)?;
    let Report { questions, mut notes, .. } = report;
    if entries.is_empty() && questions.is_empty() && notes.is_empty() {
        return Err("The list has no names. Put one player or one pair on each line.".into());
    }
    notes.sort_by_key(|&(line, _)| line);
    let notes = notes.iter().map(|(line, words)| format!("Line {line}: {words}")).collect();
    Ok(Reading { entries, questions, notes })
}

/// The questions and notes so far.
struct Report<'a> {
    answers: &'a BTreeMap<String, usize>,
    questions: Vec<Question>,
    notes: Vec<(usize, String)>,
}

impl Report<'_> {
    /// The index of the chosen option.
    fn ask(&mut self, key: String, words: String, options: &[&str]) -> usize {
        let answer = self.answers.get(&key).copied().filter(|&answer| answer < options.len());
        if self.questions.iter().all(|question| question.key != key) {
            let options = options.iter().map(|&option| option.into()).collect();
            self.questions.push(Question { key, words, options });
        }
        answer.unwrap_or(0)
    }

    fn note(&mut self, line: usize, words: String) {
        self.notes.push((line, words));
    }

    fn left_out(&mut self, line: usize, text: &str, reason: &str) {
        self.note(line, format!("{} was left out. {reason}", quoted(text)));
    }
}

/// Cut short, since a line can be as long as the whole list.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

fn too_many() -> String {
    format!("A list can have up to {MOST_PEOPLE} people, and this one is longer. Shorten it.")
}

pub(crate) fn check_length(people: usize) -> Result<(), String> {
    (people <= MOST_PEOPLE).then_some(()).ok_or_else(too_many)
}
