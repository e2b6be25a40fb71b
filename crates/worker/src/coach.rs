//! The coach's questions. They need no table, so a page may start a worker for them alone.

use spades_coach::Question;
use wasm_bindgen::prelude::*;

use crate::{network, scope, solo};

/// Whether the message was a question.
pub(crate) fn handle(text: &str) -> bool {
    let Ok(question) = serde_json::from_str::<Question>(text) else { return false };
    network::fetch(move || {
        scope::post(&serde_json::to_string(&question.answer(&solo::bot)).unwrap_throw())
    });
    true
}
