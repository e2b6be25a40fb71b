//! Answers the message `bench HANDS` with the figures that only a browser can give.

use js_sys::ArrayBuffer;
use js_sys::WebAssembly::Memory;
use spades_bots::{Level, bench};
use spades_rules::Rules;
use wasm_bindgen::prelude::*;

use crate::{network, scope};

/// Returns whether the message was for the bench.
pub(crate) fn handle(message: &str) -> bool {
    let Some(hands) = message.strip_prefix("bench ").and_then(|hands| hands.parse().ok()) else {
        return false;
    };
    network::fetch(move || {
        let signature = bench::signature(&network::get().expect_throw("the network did not load"));
        let bot = network::bot(Level::Expert);
        let times = bench::decision_times(&bot, Rules::default(), hands, || scope::now() as f64);
        let times: Vec<u32> = times.into_iter().map(|ms| ms as u32).collect();
        let memory = wasm_bindgen::memory().unchecked_into::<Memory>().buffer();
        let bytes = memory.unchecked_into::<ArrayBuffer>().byte_length();
        let times = serde_json::to_string(&times).unwrap_throw();
        scope::post(&format!(r#"{{"signature":"{signature:016x}","ms":{times},"bytes":{bytes}}}"#));
    });
    true
}
