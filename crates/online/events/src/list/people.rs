//! From names as typed to entries in which every name fits and comes once.

use std::collections::BTreeMap;

use spades_room::{Name, NameError};

use super::rows::Row;
use super::{Entry, MOST_PEOPLE, Report, cell, check_length, quoted, too_many};

/// An entry as it was typed.
pub(super) struct Listed {
    line: usize,
    names: Vec<String>,
    team: String,
    /// Whether a name's cell has a line break, which a stray quotation mark can cause.
    is_broken: bool,
}

impl Listed {
    pub(super) fn new(row: &Row, cells: &[impl AsRef<str>], team: &str) -> Listed {
        let cells = Vec::from_iter(cells.iter().map(|text| text.as_ref().trim()));
        let is_broken = cells.iter().any(|text| text.contains('\n'));
        let mut names = Vec::from_iter(cells.into_iter().flat_map(cell::names));
        let mut team = team.to_owned();
        if let [first, _] = names.as_mut_slice()
            && let Some((before, name)) = first.split_once(": ")
        {
            (team, *first) = (before.into(), name.into());
        }
        Listed { line: row.line, names, team, is_broken }
    }
}

pub(super) fn entries(listed: Vec<Listed>, report: &mut Report) -> Result<Vec<Entry>, String> {
    // A sheet with a Partner column can name everyone twice.
    if listed.iter().map(|listed| listed.names.len()).sum::<usize>() > 2 * MOST_PEOPLE {
        return Err(too_many());
    }
    let mut entries: Vec<Entry> = Vec::new();
    // By the name as typed, in lower case: its first line, and the name it was given.
    let mut seen: BTreeMap<String, (usize, Name)> = BTreeMap::new();
    for (index, Listed { line, names: typed, team, is_broken }) in listed.into_iter().enumerate() {
        if is_broken || typed.len() > 2 {
            return Err(format!(
                "Line {line} is not one player or one pair. Put each on its own line."
            ));
        }
        if typed.is_empty() {
            report.note(line, "There is no name, so it was left out.".into());
        }
        let mut names = Vec::new();
        for text in &typed {
            if cell::is_detail(text) {
                report.left_out(line, text, "It is not a name.");
                continue;
            }
            let Some(name) = fitted(text, with_initial, line, report) else { continue };
            let key = Name::new(text).map_or(text.clone(), String::from).to_lowercase();
            if let Some((first, given)) = seen.get(&key)
                && is_same_person(text, [*first, line], format!("twice:{index}:{key}"), report)
            {
                // Listed alone and then in a pair, they play in the pair.
                let alone = entries.iter().position(|entry| entry.names == [given.clone()]);
                match alone.filter(|_| typed.len() == 2) {
                    Some(alone) => names.extend(entries.remove(alone).names),
                    None => report.left_out(line, text, &format!("It is on line {first} too.")),
                }
                continue;
            }
            let taken = entries.iter().flat_map(|entry| &entry.names).chain(&names);
            let name = numbered(name, &Vec::from_iter(taken.map(lower)), line, report);
            seen.entry(key).or_insert((line, name.clone()));
            names.push(name);
        }
        if !names.is_empty() {
            let team = if team.is_empty() { None } else { fitted(&team, cut, line, report) };
            entries.push(Entry { names, team });
        }
        check_length(entries.iter().map(|entry| entry.names.len()).sum())?;
    }
    Ok(paired_by_team(entries))
}

fn is_same_person(text: &str, [first, line]: [usize; 2], key: String, report: &mut Report) -> bool {
    let place = if first == line {
        format!("twice on line {line}")
    } else {
        format!("on lines {first} and {line}")
    };
    let words = format!("{} is {place}. Is that one person?", quoted(text));
    report.ask(key, words, &["The same person", "Two people"]) == 0
}

fn lower(name: &Name) -> String {
    name.as_str().to_lowercase()
}

fn fitted(
    text: &str,
    shorten: fn(&str) -> String,
    line: usize,
    report: &mut Report,
) -> Option<Name> {
    let is_long = Name::new(text) == Err(NameError::TooLong);
    let name = Name::choose(&if is_long { shorten(text) } else { text.into() });
    match &name {
        Ok(name) if is_long => {
            let (long, short) = (quoted(text), name.as_str());
            report.note(line, format!("{long} was shortened to “{short}”. {}", NameError::TooLong));
        }
        Ok(_) => {}
        Err(objection) => report.left_out(line, text, &objection.to_string()),
    }
    name.ok()
}

/// As many of the first words as fit, and the initial of the last.
fn with_initial(text: &str) -> String {
    let words = Vec::from_iter(text.split(' '));
    let initial = words.last().and_then(|word| word.chars().find(|c| c.is_alphabetic()));
    let counts = (1..words.len().min(Name::MAX_CHARS)).rev();
    let mut forms =
        counts.filter_map(|count| Some(format!("{} {}.", words[..count].join(" "), initial?)));
    forms.find(|form| Name::new(form).is_ok()).unwrap_or_else(|| cut(text))
}

fn cut(text: &str) -> String {
    text.chars().take(Name::MAX_CHARS).collect()
}

fn numbered(name: Name, taken: &[String], line: usize, report: &mut Report) -> Name {
    if !taken.contains(&lower(&name)) {
        return name;
    }
    let mut forms = (2..taken.len() + 3).filter_map(|number| {
        let suffix = format!(" {number}");
        let stem = String::from_iter(name.as_str().chars().take(Name::MAX_CHARS - suffix.len()));
        Name::new(&(stem + &suffix)).ok()
    });
    let Some(free) = forms.find(|form| !taken.contains(&lower(form))) else { return name };
    report.note(line, format!("“{}” is taken, so this one is “{}”.", name.as_str(), free.as_str()));
    free
}

/// Two people who are listed alone, and are the only ones in their team, are a pair.
fn paired_by_team(mut entries: Vec<Entry>) -> Vec<Entry> {
    let mut teams: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, entry) in entries.iter().enumerate() {
        if let Some(team) = &entry.team {
            teams.entry(lower(team)).or_default().extend(entry.names.iter().map(|_| index));
        }
    }
    for members in teams.values() {
        if let [first, second] = members[..] {
            let names = std::mem::take(&mut entries[second].names);
            entries[first].names.extend(names);
        }
    }
    entries.retain(|entry| !entry.names.is_empty());
    entries
}
