//! Which rows and cells hold people.

use std::collections::BTreeSet;

use super::header::Header;
use super::people::Listed;
use super::rows::Row;
use super::{MOST_PEOPLE, Report, cell, quoted};

const MOST_TITLE_ROWS: usize = 4;

pub(super) fn listed(rows: Vec<Row>, report: &mut Report) -> Vec<Listed> {
    let mut above = Vec::new();
    let mut sections: Vec<(Row, Header, Vec<Row>)> = Vec::new();
    for row in rows {
        if row.texts().next().is_some_and(|(_, text)| cell::is_total(text)) {
            report.left_out(row.line, &row.shown(), "It is a total.");
        } else if let Some(header) = Header::new(&row) {
            sections.push((row, header, Vec::new()));
        } else {
            sections.last_mut().map_or(&mut above, |(.., rows)| rows).push(row);
        }
    }
    let mut listed = Vec::new();
    // A lone word such as “Members” can also head the second part of a list.
    if sections.first().is_some_and(|(top, ..)| top.cells.len() > 1) {
        for row in above {
            report.left_out(row.line, &row.shown(), "It is above the header.");
        }
    } else {
        let titles = if above.len() == 1 && !sections.is_empty() { 1 } else { title_rows(&above) };
        listed = by_text(without_remarks(above, titles, report), report);
    }
    for (top, header, rows) in sections {
        let rows = without_remarks(rows, 0, report);
        if top.cells.len() == 1 {
            listed.extend(by_text(rows, report));
        } else if header.is_clear() {
            listed.extend(rows.iter().map(|row| by_header(row, &top, &header, report)));
        } else {
            listed.extend(by_columns(&rows, &header.name_columns(), report));
        }
    }
    listed
}

/// How many of the first rows may be a title: they stand apart, or are unlike the rows below.
fn title_rows(rows: &[Row]) -> usize {
    let counts = 1..rows.len().min(MOST_TITLE_ROWS + 1);
    counts.rev().find(|&count| may_be_title(&rows[..count], &rows[count..])).unwrap_or(0)
}

fn may_be_title(title: &[Row], below: &[Row]) -> bool {
    let ([.., last], [first, rest @ ..]) = (title, below) else { return false };
    let next = [first, rest.first().unwrap_or(first)];
    // “Paid” and “No” are details, but also the headers of columns.
    let is_value = |text: &str| cell::is_detail(text) && !text.chars().all(char::is_alphabetic);
    let is_alike = last.cells.keys().eq(first.cells.keys())
        && last.cells.iter().any(|(&column, text)| is_value(text) && is_value(first.cell(column)));
    let is_apart = first.line > last.line + 1 && next[1].line == first.line + 1;
    let is_narrow =
        title.iter().all(|row| row.cells.len() == 1) && next.iter().all(|row| row.cells.len() > 1);
    let is_header = title.len() == 1
        && last.texts().any(|(column, _)| next.iter().all(|row| row.has_detail(column)));
    let heads_items = title.iter().all(|row| !row.is_item) && next.iter().all(|row| row.is_item);
    !is_alike && (is_apart && title.len() <= below.len() || is_narrow || is_header || heads_items)
}

/// Asks about the first `titles` rows, and each other that may be a heading or a footer.
fn without_remarks(mut rows: Vec<Row>, titles: usize, report: &mut Report) -> Vec<Row> {
    let last_title = rows[..titles].last().map_or(0, |row| row.line);
    let footer = match rows.as_slice() {
        [.., a, b, last] if b.line == a.line + 1 && last.line > b.line + 1 => Some(last.line),
        _ => None,
    };
    rows.retain(|row| {
        let (line, shown) = (row.line, row.shown());
        let is_doubtful = row.cells.len() == 1 && (footer == Some(line) || cell::is_wordy(&shown));
        if line > last_title && !is_doubtful || row.texts().next().is_none() {
            return true;
        }
        let words = format!("Is {} on line {line} a title or a player?", quoted(&shown));
        let options = ["A title or a remark: leave it out", "A player"];
        let is_player = report.ask(format!("title:{line}"), words, &options) == 1;
        if !is_player {
            report.left_out(line, &shown, "It is a title or a remark.");
        }
        is_player
    });
    rows
}

fn by_header(row: &Row, top: &Row, header: &Header, report: &mut Report) -> Listed {
    // A comma in a name that is not quoted moves the rest of the row one column on.
    let last = top.cells.keys().next_back();
    if let Some((_, text)) = row.cells.iter().find(|(column, _)| Some(*column) > last) {
        report.left_out(row.line, text, "Its column has no header.");
    }
    Listed::new(row, &header.people(row), header.team(row))
}

/// With no header, any column with text in it may hold names.
fn by_text(mut rows: Vec<Row>, report: &mut Report) -> Vec<Listed> {
    if let [row] = rows.as_mut_slice() {
        split_last_two(row, report);
    }
    let columns = BTreeSet::from_iter(rows.iter().flat_map(Row::texts).map(|(column, _)| column));
    by_columns(&rows, &Vec::from_iter(columns), report)
}

/// In “Ann, Bo and Cy”, the last two may be a pair or not.
fn split_last_two(row: &mut Row, report: &mut Report) {
    let texts = Vec::from_iter(row.texts());
    let [before @ .., (column, last)] = texts.as_slice() else { return };
    let Some((one, other)) = last.split_once(" and ") else { return };
    if before.is_empty() || before.iter().any(|(_, text)| cell::names(text).len() > 1) {
        return;
    }
    let words = format!("Are {} on line {} a pair?", quoted(last), row.line);
    if report.ask(format!("and:{}", row.line), words, &["Separate people", "A pair"]) == 0 {
        let cells = [(*column, one.to_owned()), (column + 1, other.to_owned())];
        row.cells.extend(cells);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Pair,
    FirstLast,
    LastFirst,
    Separate,
    FirstOnly,
    Team,
}

fn by_columns(rows: &[Row], columns: &[usize], report: &mut Report) -> Vec<Listed> {
    let shape = shape(rows, columns, report);
    let mut listed = Vec::new();
    for row in rows {
        let [a, b, c] = [0, 1, 2].map(|index| columns.get(index).map_or("", |&at| row.cell(at)));
        match shape {
            Shape::Pair => listed.push(Listed::new(row, &[a, b], "")),
            Shape::FirstLast => listed.push(Listed::new(row, &[format!("{a} {b}")], "")),
            Shape::LastFirst => listed.push(Listed::new(row, &[format!("{b} {a}")], "")),
            Shape::FirstOnly => listed.push(Listed::new(row, &[a], "")),
            Shape::Team => listed.push(Listed::new(row, &[b, c], a)),
            Shape::Separate => {
                let texts = row.texts().filter(|(column, _)| columns.binary_search(column).is_ok());
                listed.extend(texts.map(|(_, text)| Listed::new(row, &[text], "")));
            }
        }
    }
    listed
}

fn shape(rows: &[Row], columns: &[usize], report: &mut Report) -> Shape {
    let widest = rows.iter().rev().max_by_key(|row| row.texts().count());
    let (Some(row), &[a, b, ..]) = (widest, columns) else { return Shape::FirstOnly };
    if rows.len() == 1 && columns.len() > 2 || row.texts().count() == 1 {
        return Shape::Separate;
    }
    let mut options = vec![
        (Shape::Pair, "A pair"),
        (Shape::FirstLast, "First name, then last name"),
        (Shape::LastFirst, "Last name, then first name"),
        (Shape::Separate, "Separate people"),
        (Shape::FirstOnly, "Only the first column is a name"),
    ];
    let is_pair = |column| cell::names(row.cell(column)).len() > 1;
    if columns.len() > 2 || is_pair(b) {
        options.push((Shape::Team, "A team's name, then its players"));
    }
    let likeliest = match (is_pair(a), is_pair(b)) {
        (true, true) => Shape::Separate,
        (true, false) => Shape::FirstOnly,
        (false, true) => Shape::Team,
        _ if 2 * rows.iter().filter(|row| row.has_detail(b)).count() > rows.len() => {
            Shape::FirstOnly
        }
        // Read as pairs, the list would be refused before the question could be answered.
        _ if 2 * rows.len() > MOST_PEOPLE => Shape::FirstLast,
        _ if columns.len() > 2 => Shape::Separate,
        _ => Shape::Pair,
    };
    options.sort_by_key(|&(shape, _)| shape != likeliest);
    let (shapes, options): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let words = format!("Line {} has {}. What do such lines hold?", row.line, quoted(&row.shown()));
    shapes[report.ask(format!("columns:{}", row.line), words, &options)]
}
