//! From a file's bytes to a record's fields, with a player's words for a file that holds no record.

use serde_json::Value;

use super::RecordError;
use crate::notation::{Field, Fields, TextError, decode_text};

/// The `kind` of the file that holds all of a player's progress.
const PROGRESS: &str = "spades-progress";

pub(super) fn fields(bytes: &[u8]) -> Result<Fields, RecordError> {
    let text = decode_text(bytes).map_err(|error| match error {
        TextError::Encoding if !opens_an_object(bytes) => RecordError::NotARecord,
        TextError::Encoding if ends_within_a_letter(bytes) => RecordError::CutLetter,
        error => error.into(),
    })?;
    let text = text.trim_end();
    if text.is_empty() {
        return Err(RecordError::Empty);
    }
    // A record under a comment or inside a code fence is pointed to its slip instead.
    if !text.trim_start().starts_with('{') && !text.contains("\"hands\":") {
        return Err(RecordError::NotARecord);
    }
    let json: Value = serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => RecordError::CutShort { line: error.line(), column: error.column() },
        false => RecordError::Syntax(error.to_string()),
    })?;
    if json["kind"] == PROGRESS {
        return Err(RecordError::Progress);
    }
    Ok(Field::new("the record", json).fields(false)?)
}

/// In any encoding: byte-order marks and UTF-16's zero bytes are passed over.
fn opens_an_object(bytes: &[u8]) -> bool {
    bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}

fn ends_within_a_letter(bytes: &[u8]) -> bool {
    match bytes.contains(&0) {
        true => bytes.len() % 2 == 1,
        false => str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none()),
    }
}
