//! A record inside a link: its JSON, compressed with zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use spades_rules::{Record, RecordError};

const VERSION: u32 = 1;
/// Many times what one hand needs.
const MAX_BYTES: usize = 1 << 16;

/// Why a link holds no hand.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    #[error("it comes from a newer version of Spades")]
    Newer,
    #[error("it is damaged, or was cut short when it was copied")]
    Damaged,
    #[error("its hand breaks the rules ({0})")]
    Record(#[from] RecordError),
    #[error("it holds no finished hand")]
    NoHand,
}

/// What follows `#shared=`.
pub fn write_link(record: &Record) -> String {
    let packed = compress_to_vec_zlib(record.write().as_bytes(), 9);
    format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(packed))
}

/// The record that [`write_link`] wrote, checked against the rules.
pub fn read_link(link: &str) -> Result<Record, LinkError> {
    let (version, body) = link.trim().split_once('.').ok_or(LinkError::Damaged)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(0) | Err(_) => return Err(LinkError::Damaged),
        Ok(_) => return Err(LinkError::Newer),
    }
    // A messenger may take the end of a sentence for part of the link.
    let body = body.trim_end_matches(['.', ',', ')', '!', '?']);
    let packed = URL_SAFE_NO_PAD.decode(body).map_err(|_| LinkError::Damaged)?;
    let text =
        decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).map_err(|_| LinkError::Damaged)?;
    let record = Record::read(&text)?;
    let game = record.replay()?;
    if game.sheet().is_empty() || game.actions(0).is_empty() {
        return Err(LinkError::NoHand);
    }
    Ok(record)
}
