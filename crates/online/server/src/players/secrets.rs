//! What a person types to be known on another device: a code, or a recovery phrase.

use bip39::Language;
use spades_room::Token;

use crate::random;

/// Crockford's: nothing in it is easily misread.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// 40 bits, which last minutes.
const CODE_LENGTH: usize = 8;
/// 88 bits, which last for good.
const PHRASE_WORDS: usize = 8;

/// In the one form that is hashed.
#[derive(Clone, PartialEq, Eq)]
pub enum Proof {
    Code(String),
    Phrase(String),
}

impl Proof {
    pub(super) fn new_code() -> Proof {
        let letter = |&byte: &u8| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]);
        Proof::Code(random()[..CODE_LENGTH].iter().map(letter).collect())
    }

    pub(super) fn new_phrase() -> Proof {
        Proof::Phrase(random_words(PHRASE_WORDS))
    }

    /// Takes any case and punctuation, a numbered list of words, or a whole link with a code.
    pub fn read(typed: &str) -> Result<Proof, String> {
        let typed = typed.rsplit("device=").next().unwrap_or_default().to_lowercase();
        let pieces = |is_part: fn(char) -> bool| {
            typed.split(move |c| !is_part(c)).filter(|it| !it.is_empty())
        };
        let (joined, words) = (
            String::from_iter(pieces(char::is_alphanumeric)),
            Vec::from_iter(pieces(char::is_alphabetic)),
        );
        let unknown = words.iter().find(|word| Language::English.find_word(word).is_none());
        match (joined.chars().count(), unknown) {
            (0, _) => Err("Type the code from your other device, or your recovery phrase.".into()),
            (length @ ..=12, _) => read_code(&joined.to_uppercase(), length),
            (_, Some(word)) => Err(format!(
                "“{}” is not a word that a recovery phrase has. Check its spelling.",
                String::from_iter(word.chars().take(20))
            )),
            _ if words.len() != PHRASE_WORDS => Err(format!(
                "A recovery phrase has {PHRASE_WORDS} words, and this has {}.",
                words.len()
            )),
            _ => Ok(Proof::Phrase(words.join(" "))),
        }
    }

    /// As it is shown.
    pub fn write(&self) -> String {
        match self {
            Proof::Code(code) => {
                format!("{}-{}", &code[..CODE_LENGTH / 2], &code[CODE_LENGTH / 2..])
            }
            Proof::Phrase(phrase) => phrase.clone(),
        }
    }

    pub(super) fn hash(&self) -> String {
        Token::new([0; 16]).derive(&self.write()).reveal()
    }
}

/// Up to 16, each worth 11 bits.
pub(crate) fn random_words(count: usize) -> String {
    let (words, random) = (Language::English.word_list(), random());
    let word = |&bytes| words[usize::from(u16::from_le_bytes(bytes)) % words.len()];
    Vec::from_iter(random.as_chunks().0[..count].iter().map(word)).join(" ")
}

fn read_code(typed: &str, length: usize) -> Result<Proof, String> {
    let code = typed.replace('O', "0").replace(['I', 'L'], "1");
    match code.chars().find(|&c| !u8::try_from(c).is_ok_and(|c| ALPHABET.contains(&c))) {
        _ if length != CODE_LENGTH => {
            Err(format!("A code has {CODE_LENGTH} letters and digits, and this has {length}."))
        }
        Some(wrong) => Err(format!("No code has “{wrong}” in it.")),
        None if code.len() != length => Err("That is not a code.".into()),
        None => Ok(Proof::Code(code)),
    }
}

/// Below 2⁵³, so that any JSON reader keeps it whole.
pub(super) fn new_id() -> i64 {
    (u64::from_le_bytes(random().as_chunks().0[0]) >> 11) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Result<String, String> {
        Proof::read(typed).map(|proof| proof.write())
    }

    #[test]
    fn a_code_or_a_phrase_reads_as_people_type_it() {
        for typed in [
            "10AB-CDEF",
            " loab cdef\n",
            "IOAB–CDEF.",
            "http://den.local/friends.html#device=10AB-CDEF",
        ] {
            assert_eq!(read(typed).unwrap(), "10AB-CDEF");
        }
        let phrase = "card table ten kingdom diamond club heart trick";
        for typed in [
            phrase.to_uppercase(),
            phrase.replace(' ', ",\r\n"),
            format!("\u{feff}1. {}.", phrase.replace(' ', "\u{a0}2) ")),
        ] {
            assert_eq!(read(&typed).unwrap(), phrase);
        }
        for made in [Proof::new_code(), Proof::new_phrase()] {
            assert_eq!(read(&made.write()), Ok(made.write()));
        }
    }

    #[test]
    fn a_slip_is_named() {
        for (typed, why) in [
            ("10AB-CDE", "A code has 8 letters and digits, and this has 7."),
            ("10AB-CDEU", "No code has “U” in it."),
            ("10AB-CDEß", "That is not a code."),
            ("card table ten heart", "A recovery phrase has 8 words, and this has 4."),
            (
                "card tabel ten heart",
                "“tabel” is not a word that a recovery phrase has. Check its spelling.",
            ),
        ] {
            assert_eq!(read(typed), Err(why.into()));
        }
    }
}
