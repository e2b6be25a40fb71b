//! Random text that proves something: a table's link, a browser's secret, a nonce.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// 128 bits, written as 32 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Token([u8; 16]);

impl Token {
    pub const fn new(random: [u8; 16]) -> Token {
        Token(random)
    }

    pub fn parse(text: &str) -> Option<Token> {
        let mut bytes = [0; 16];
        hex::decode_to_slice(text, &mut bytes).ok().map(|()| Token(bytes))
    }

    /// There is no `Display`, so that a token cannot slip into a log.
    pub fn reveal(self) -> String {
        hex::encode(self.0)
    }

    /// A one-way hash, different for each purpose.
    #[must_use]
    pub fn derive(self, purpose: &str) -> Token {
        let digest = Sha256::new().chain_update(self.0).chain_update(purpose).finalize();
        Token(std::array::from_fn(|index| digest[index]))
    }

    /// A seed that follows from the token.
    #[doc(hidden)]
    pub fn number(self) -> u64 {
        u64::from_le_bytes(self.derive("number").0.as_chunks().0[0])
    }

    /// What a table keeps of a link to it.
    pub(crate) fn link_hash(self) -> Token {
        self.derive("link")
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(…)")
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Token, Self::Error> {
        Token::parse(&text).ok_or("a token is 32 hexadecimal digits")
    }
}

impl From<Token> for String {
    fn from(token: Token) -> String {
        token.reveal()
    }
}
