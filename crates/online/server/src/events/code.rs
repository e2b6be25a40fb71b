//! An event's code: three words, to be said across a room.

use bip39::Language;

use crate::players::secrets::random_words;

/// 33 bits, which find an event only until it is over.
const WORDS: usize = 3;
/// No two words of the list start with the same so many letters.
const TELLING_LETTERS: usize = 4;

pub(super) fn new() -> String {
    random_words(WORDS)
}

/// Takes any case and punctuation, and any ending to a word that starts right.
pub(super) fn read(typed: &str) -> Result<String, String> {
    let typed = typed.to_lowercase();
    let words =
        Vec::from_iter(typed.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()));
    if words.len() != WORDS {
        return Err(format!("An event’s code is {WORDS} words, and this has {}.", words.len()));
    }
    let start = |word: &str| String::from_iter(word.chars().take(TELLING_LETTERS));
    let known = |word: &&str| {
        let found = Language::English.word_list().iter().find(|known| start(known) == start(word));
        let word = String::from_iter(word.chars().take(20));
        found.copied().ok_or(format!("No code has the word “{word}”. Check its spelling."))
    };
    Ok(words.iter().map(known).collect::<Result<Vec<_>, _>>()?.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_the_same_however_it_is_typed() {
        for typed in ["maple river stone", " Maple-RIVER, stone. ", "maples rivers stones"] {
            assert_eq!(read(typed).unwrap(), "maple river stone");
        }
        let code = new();
        assert_eq!(read(&code).unwrap(), code);
    }

    #[test]
    fn a_wrong_code_is_told_what_is_wrong() {
        assert_eq!(read("maple river").unwrap_err(), "An event’s code is 3 words, and this has 2.");
        assert_eq!(
            read("maple rivr stone").unwrap_err(),
            "No code has the word “rivr”. Check its spelling."
        );
    }
}
