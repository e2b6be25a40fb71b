//! Numbers as players type them.

/// Reads `1000`, `1,000`, `1 000`, `1.000`, `+50` or `−50`. A mark counts as a thousands' mark only
/// before exactly three digits, so `2.5` and `1,00` are no whole numbers.
pub fn whole_number(typed: &str) -> Option<i32> {
    let typed = typed.trim().replace(['−', '–'], "-");
    let mut groups = typed.split([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']);
    let first =
        groups.next().filter(|first| first.ends_with(|last: char| last.is_ascii_digit()))?;
    groups
        .try_fold(first.to_owned(), |digits, group| (group.len() == 3).then(|| digits + group))?
        .parse()
        .ok()
}
