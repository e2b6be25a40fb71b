//! From a file's bytes to JSON.

use serde_json::Value;

pub(crate) const MAX_BYTES: usize = 2 * 1024 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    #[error("the file is over 2 MB, which is more than any match needs; choose one match's file")]
    TooLarge,
    #[error("the file is not text in UTF-8 or UTF-16; save it again as UTF-8")]
    Encoding,
    #[error("there is nothing to read: it is empty")]
    Empty,
    #[error("this is not valid JSON: {0}")]
    Json(String),
}

/// The text of a file saved as UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, TextError> {
    if bytes.len() > MAX_BYTES {
        return Err(TextError::TooLarge);
    }
    // JSON opens with an ASCII character, so a zero byte beside it gives UTF-16 away.
    let unit = match bytes {
        [0xff, 0xfe, ..] | [_, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, ..] => u16::from_be_bytes,
        _ => return str::from_utf8(bytes).map(without_mark).map_err(|_| TextError::Encoding),
    };
    let (pairs, []) = bytes.as_chunks() else { return Err(TextError::Encoding) };
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units).map(|text| without_mark(&text)).map_err(|_| TextError::Encoding)
}

fn without_mark(text: &str) -> String {
    text.trim_start_matches('\u{feff}').into()
}

pub(crate) fn parse_json(bytes: &[u8]) -> Result<Value, TextError> {
    match decode_text(bytes)?.trim_end() {
        "" => Err(TextError::Empty),
        text => serde_json::from_str(text).map_err(|error| TextError::Json(error.to_string())),
    }
}
