//! What the text of one cell says.

const BULLETS: [char; 9] = ['-', '–', '—', '*', '•', '·', '◦', '▪', '●'];
const MARKS: [&str; 11] =
    ["yes", "no", "y", "n", "x", "true", "false", "paid", "unpaid", "n/a", "✓"];
const TOTALS: [&str; 6] = ["total", "totals", "subtotal", "grand total", "total players", "count"];
const TITLE_WORDS: &str = "spades club league tournament cup night roster list players members \
    teams pairs entries signup signups sheet report total printed exported generated updated";

/// Without a spreadsheet's guarding apostrophe, or a list's bullet or number.
pub(super) fn tidy(typed: &str) -> String {
    let text = typed.trim();
    let guarded = |rest: &&str| rest.starts_with(|c: char| "=+-@".contains(c) || c.is_numeric());
    if let Some(rest) = text.strip_prefix('\'').filter(guarded) {
        return rest.into();
    }
    let text = match after_number(text.trim_start_matches(['(', '#'])) {
        Some(rest) if rest.starts_with(['.', ')', ':']) && !is_detail(text) => &rest[1..],
        Some(rest)
            if text.starts_with('#')
                || rest.trim_start().starts_with(BULLETS) && rest.starts_with(' ') =>
        {
            rest
        }
        _ => text,
    };
    let text = text.trim_start();
    text.strip_prefix(BULLETS)
        .filter(|rest| !rest.starts_with(BULLETS))
        .unwrap_or(text)
        .trim_start()
        .into()
}

pub(super) fn after_number(text: &str) -> Option<&str> {
    Some(text.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|rest| rest.len() < text.len())
}

/// In lower case, without digits or punctuation.
pub(super) fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// An e-mail address, phone number, date, number, or yes or no.
pub(super) fn is_detail(text: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october \
        november december";
    let in_number = |word: &String| {
        ["e", "t", "z", "am", "pm", "st", "nd", "rd", "th"].contains(&word.as_str())
            || word.len() > 2 && MONTHS.split(' ').any(|month| month.starts_with(word))
    };
    // “May 2” is how the second May is named, so a date in words needs more digits than that.
    let is_number = match words(text).as_slice() {
        [] => digits(text) > 0 || text.chars().all(|c| c.is_ascii_punctuation()),
        words => digits(text) > 2 && words.iter().all(in_number),
    };
    is_number || text.split_whitespace().all(is_email) || MARKS.contains(&&*text.to_lowercase())
}

fn digits(text: &str) -> usize {
    text.chars().filter(|c| c.is_numeric()).count()
}

fn is_email(word: &str) -> bool {
    word.split_once('@').is_some_and(|(user, host)| !user.is_empty() && host.contains('.'))
}

pub(super) fn is_total(text: &str) -> bool {
    TOTALS.contains(&words(text).join(" ").as_str())
}

/// Whether it reads more like a title or a remark than like a name or a pair.
pub(super) fn is_wordy(text: &str) -> bool {
    let names = names(text);
    let is_title_word = |word: &String| TITLE_WORDS.split(' ').any(|known| known == word);
    let is_wordy = |name: &String| {
        let words = words(name);
        name.split(' ').count() > 4
            || digits(name) > 3
            || words == ["page", "of"]
            || words.iter().any(is_title_word)
    };
    match names.as_slice() {
        [name] => {
            name.starts_with('#') || name.ends_with(':') || name.contains(": ") || is_wordy(name)
        }
        _ => !text.contains(": ") && names.iter().any(is_wordy),
    }
}

/// The people in a cell, without their e-mail addresses and phone numbers.
pub(super) fn names(text: &str) -> Vec<String> {
    if text.starts_with('=') {
        return vec![text.into()];
    }
    // “Ann/Bo” is a pair, and “</b>” and “N/A” are not.
    let is_name = |part: &str| {
        part.chars().count() > 1 && part.chars().all(|c| c.is_alphabetic() || " .'’-".contains(c))
    };
    let parts = Vec::from_iter(text.split(['&', '+', '/']));
    let text = if parts.iter().all(|part| is_name(part)) { parts.join(" & ") } else { text.into() };
    let words = Vec::from_iter(text.split_whitespace().filter(|word| !is_email(word)));
    let names = words.split(|word| ["&", "+", "/", "and"].contains(&&*word.to_lowercase()));
    names.map(|words| without_phone(&words.join(" "))).filter(|name| !name.is_empty()).collect()
}

fn without_phone(text: &str) -> String {
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit() || " +-–().".contains(c));
    let name = if digits(&text[name.len()..]) >= 7 { name } else { text };
    name.trim_end_matches([' ', '-', '–']).into()
}
