//! Writing a spreadsheet in which what people typed stays text.

/// What a spreadsheet takes for the start of a formula.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// UTF-8 with a byte-order mark and CRLF, which is what Excel needs to read it.
pub(crate) fn file(rows: &[Vec<String>]) -> String {
    format!("\u{feff}{}", String::from_iter(rows.iter().map(|cells| cells.join(",") + "\r\n")))
}

/// A cell that stays text. An apostrophe goes before what would be read as a formula, a number or
/// a date, and after a semicolon too, where some countries' spreadsheets split a line.
pub(crate) fn text(words: &str) -> String {
    let words = words.replace(char::is_control, " ");
    let guard = |(index, part): (usize, &str)| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let numeric = index == 0 && start.starts_with(|letter: char| letter.is_ascii_digit());
        format!("{}{part}", if numeric || start.starts_with(FORMULA) { "'" } else { "" })
    };
    let guarded = words.split(';').enumerate().map(guard).collect::<Vec<_>>().join(";");
    if guarded.is_empty() { guarded } else { format!("\"{}\"", guarded.replace('"', "\"\"")) }
}
