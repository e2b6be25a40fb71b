//! What this browser shows at a table's door.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use spades_room::{Name, Token};
use spades_ui::Slot;
use wasm_bindgen::JsValue;

use crate::address;

const STORED: Slot<Pass> = Slot::new("spades.friends", 1, "place at friends' tables");

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pass {
    /// Holds this browser's seats.
    pub(super) secret: Token,
    /// The source of its nonces.
    pub(super) seed: Token,
    pub(super) name: Option<Name>,
    /// The link of the table that it was last at.
    pub(super) table: Option<Token>,
    /// The last match added to the history, so that one deleted there does not come back.
    pub(super) filed: Option<String>,
}

impl Pass {
    pub(super) fn load() -> Pass {
        STORED.load().unwrap_or_else(|| {
            let pass =
                Pass { secret: random(), seed: random(), name: None, table: None, filed: None };
            STORED.save(&pass);
            pass
        })
    }

    pub(super) fn update(change: impl FnOnce(&mut Pass)) {
        let mut pass = Pass::load();
        change(&mut pass);
        STORED.save(&pass);
    }
}

/// Unlike the rest of `crypto`, this is there over plain HTTP.
fn random() -> Token {
    let mut bytes = [0; 16];
    let filled =
        window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    filled.expect("every browser has random numbers");
    Token::new(bytes)
}

/// The link in the page's address. A chat program may have added a full stop to it.
pub(super) fn linked() -> Option<Token> {
    Token::parse(address::fragment().get(..32)?)
}

/// Puts a new table's link in the address, so that a reload returns to it.
pub(super) fn show_link(link: Token) {
    if let Ok(history) = window().history() {
        _ = history.replace_state_with_url(
            &JsValue::NULL,
            "",
            Some(&format!("#{}", link.reveal())),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_pass_is_still_read() {
        let pass = STORED.decode(include_str!("../../fixtures/friends-1.json")).unwrap();
        assert_eq!((pass.secret, pass.name), (Token::new([1; 16]), Name::new("Ann").ok()));
    }
}
