//! Reading and writing the notation of records and bot requests, as programs write it and as
//! people type it.

mod options;
mod text;
mod values;

pub(crate) use text::{MAX_BYTES, parse_json};
pub use text::{TextError, decode_text};
pub use values::FieldError;
pub(crate) use values::{Field, Fields, bid_json, cards_json};
