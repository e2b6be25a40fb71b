//! What this browser shows a server to join a table.

use spades_room::Token;
use spades_storage::{Credentials, keys::CREDENTIALS};

pub(crate) fn load() -> Credentials {
    CREDENTIALS.load().unwrap_or_else(|| {
        let credentials = Credentials {
            secret: random(),
            seed: random(),
            name: None,
            table: None,
            filed: None,
            muted: Default::default(),
            portrait: None,
            search: None,
        };
        CREDENTIALS.save(&credentials);
        credentials
    })
}

pub(crate) fn update(change: impl FnOnce(&mut Credentials)) {
    let mut credentials = load();
    change(&mut credentials);
    CREDENTIALS.save(&credentials);
}

pub(crate) fn random() -> Token {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("every browser has random numbers");
    Token::new(bytes)
}
