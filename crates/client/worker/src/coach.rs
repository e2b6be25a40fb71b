//! The coach's questions. They need no table, so a page may start a worker for them alone.

use spades_coach::{Answer, Question};
use wasm_bindgen::prelude::*;

use crate::{network, scope, solo};

/// Whether the message was a question.
pub(crate) fn handle(text: &str) -> bool {
    let Ok(question) = serde_json::from_str::<Question>(text) else { return false };
    network::fetch(move || {
        // There is one judge, so no answer may come from a weaker bot.
        let answer = network::get().map_or(Answer::Nothing, |_| question.answer(&solo::bot));
        scope::post(&serde_json::to_string(&answer).unwrap_throw())
    });
    true
}
