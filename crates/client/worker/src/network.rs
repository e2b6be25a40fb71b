//! Expert's network. On a first visit the download waits until the player can bid.

use std::cell::RefCell;
use std::sync::Arc;

use js_sys::Uint8Array;
use spades_bots::{Bot, Level, Network};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::scope;

/// How long to leave a failed fetch before trying again.
const RETRY_MS: u64 = 30_000;

#[wasm_bindgen]
extern "C" {
    /// From the bundler's `launch-worker.js`, which knows the file's name and when to fetch it.
    #[wasm_bindgen(catch, js_name = spadesNetwork)]
    async fn network_bytes() -> Result<JsValue, JsValue>;
}

enum State {
    Wanted { from: u64 },
    Fetching(Vec<Box<dyn FnOnce()>>),
    Here(Arc<Network>),
}

thread_local! {
    static STATE: RefCell<State> = const { RefCell::new(State::Wanted { from: 0 }) };
}

pub(crate) fn get() -> Option<Arc<Network>> {
    STATE.with_borrow(|state| match state {
        State::Here(network) => Some(Arc::clone(network)),
        _ => None,
    })
}

/// Until the network is here, `expert` searches with the rule-based policy.
pub(crate) fn bot(level: Level) -> Bot {
    get().into_iter().fold(Bot::new(level), Bot::with_network)
}

/// Fetches the network if need be, and calls `then` once it has come or has failed to.
pub(crate) fn fetch(then: impl FnOnce() + 'static) {
    let settled = STATE.with_borrow_mut(|state| {
        if matches!(state, State::Wanted { from } if *from <= scope::now()) {
            *state = State::Fetching(Vec::new());
            spawn_local(settle());
        }
        let State::Fetching(waiting) = state else { return Some(then) };
        waiting.push(Box::new(then));
        None
    });
    if let Some(then) = settled {
        then();
    }
}

async fn settle() {
    let retry = || State::Wanted { from: scope::now() + RETRY_MS };
    let state = download().await.map_or_else(retry, |network| State::Here(Arc::new(network)));
    if let State::Fetching(waiting) = STATE.replace(state) {
        waiting.into_iter().for_each(|then| then());
    }
}

async fn download() -> Option<Network> {
    Network::from_bytes(&Uint8Array::new(&network_bytes().await.ok()?).to_vec()).ok()
}
