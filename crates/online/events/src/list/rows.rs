//! From bytes to rows of cells.

use std::collections::BTreeMap;

use super::{MOST_BYTES, MOST_PEOPLE, cell, too_many};

/// Room for the most people, with titles, headers and repeats.
const MOST_ROWS: usize = 4 * MOST_PEOPLE;

pub(super) struct Row {
    pub(super) line: usize,
    /// By column. None is blank, and there is at least one.
    pub(super) cells: BTreeMap<usize, String>,
    /// It began with a list's bullet or number.
    pub(super) is_item: bool,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(&column).map_or("", String::as_str)
    }

    pub(super) fn has_detail(&self, column: usize) -> bool {
        self.cells.get(&column).is_some_and(|text| cell::is_detail(text))
    }

    /// The cells that could be names.
    pub(super) fn texts(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.cells.iter().map(|(&column, text)| (column, text.as_str()));
        cells.filter(|(_, text)| !cell::is_detail(text))
    }

    pub(super) fn shown(&self) -> String {
        Vec::from_iter(self.cells.values().map(String::as_str)).join(", ")
    }
}

pub(super) fn rows(bytes: &[u8]) -> Result<Vec<Row>, String> {
    if bytes.len() > MOST_BYTES {
        let most = MOST_BYTES / 1024;
        return Err(format!("A list can be up to {most} KB. Paste only the names."));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(
            "This file is not UTF-8 text. Save it as “CSV UTF-8”, or paste the names.".into()
        );
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (text, delimiter) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\n', ..] => (&text["sep=;".len()..], *delimiter),
        _ => (&text[..], delimiter(&text)),
    };
    // `csv` accepts a quote that is never closed. This last line then ends up inside its cell.
    let mut rows = split(&format!("{text}\n\0"), delimiter);
    if rows.len() > MOST_ROWS {
        return Err(too_many());
    }
    if let Some(Row { line, .. }) = rows.pop().filter(|last| last.cell(0) != "\0") {
        return Err(format!("Line {line} opens a quotation mark and never closes it. Remove it."));
    }
    drop_numbering(&mut rows);
    Ok(rows)
}

/// “1 Ann” is numbered only if most rows are, since “4 Aces” can be a name.
fn drop_numbering(rows: &mut [Row]) {
    let count = rows.len();
    let numbered = Vec::from_iter(rows.iter_mut().filter_map(|row| {
        let text = row.cells.get_mut(&0).filter(|text| !cell::is_detail(text))?;
        Some((cell::after_number(text)?.strip_prefix(' ')?.trim_start().to_owned(), text))
    }));
    if numbered.len() > 1 && 2 * numbered.len() > count {
        numbered.into_iter().for_each(|(rest, text)| *text = rest);
    }
}

/// Commas also come inside cells, so a tab or a semicolon wins if it splits half as many rows.
fn delimiter(text: &str) -> u8 {
    let counts = [b'\t', b';', b','].map(|delimiter| {
        let parts = |row: &&Row| row.cells.keys().any(|&column| column > 0);
        (delimiter, split(text, delimiter).iter().filter(parts).count())
    });
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let found = counts
        .into_iter()
        .find(|&(delimiter, count)| 2 * count >= most && text.as_bytes().contains(&delimiter));
    found.map_or(b',', |(delimiter, _)| delimiter)
}

fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    let rows = builder.from_reader(text.as_bytes()).into_records().flatten().filter_map(|record| {
        // A record's position is before the empty lines that `csv` skipped to reach it.
        let start = record.position()?;
        let skipped = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        let cells = record.iter().map(cell::tidy).enumerate();
        let cells = BTreeMap::from_iter(cells.filter(|(_, text)| !text.is_empty()));
        let typed = record[0].trim();
        let is_item = cells.get(&0).is_some_and(|first| first != typed) && !typed.starts_with('\'');
        (!cells.is_empty()).then(|| Row {
            line: start.line() as usize + skipped.count(),
            cells,
            is_item,
        })
    });
    rows.take(MOST_ROWS + 1).collect()
}
