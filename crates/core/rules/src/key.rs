//! Every deal of a match from one secret, as specified in `docs/deals.md`.

use sha2::{Digest, Sha256};

use crate::{Card, Deal, Face, Rules, Seat};

/// The text from which a match's first dealer and all its deals derive.
#[derive(Clone, PartialEq, Eq)]
pub struct DealKey {
    secret: String,
    nonces: Vec<String>,
}

impl DealKey {
    /// The version of the derivation. Records name it, so a change here needs a new number.
    pub const VERSION: u32 = 1;

    pub fn new(secret: impl Into<String>) -> DealKey {
        DealKey { secret: secret.into(), nonces: Vec::new() }
    }

    /// A key for real play: `entropy` must come from the operating system.
    pub fn from_entropy(entropy: [u8; 32]) -> DealKey {
        DealKey::new(hex::encode(entropy))
    }

    /// Mixes in text that the players chose after seeing the commitment, so that the keeper of the
    /// secret cannot pick the deals.
    #[must_use]
    pub fn with_nonces(self, nonces: Vec<String>) -> DealKey {
        DealKey { nonces, ..self }
    }

    pub fn secret(&self) -> &str {
        &self.secret
    }

    pub fn nonces(&self) -> &[String] {
        &self.nonces
    }

    /// The SHA-256 of the secret, in hexadecimal: safe to show before play.
    pub fn commitment(&self) -> String {
        hex::encode(Sha256::digest(&self.secret))
    }

    pub fn first_dealer(&self, rules: &Rules) -> Seat {
        Seat::new(below(&mut self.bytes("dealer".into()), rules.players()))
    }

    /// The deal of hand `hand` (from 0), after it has been thrown in `misdeals` times.
    pub fn deal(&self, rules: &Rules, hand: u16, misdeals: usize) -> Deal {
        let mut pack: Vec<Card> = Face::all().filter_map(|face| rules.card(face)).collect();
        let mut bytes = self.bytes(format!("deal/{hand}/{misdeals}"));
        for last in (1..pack.len()).rev() {
            pack.swap(last, below(&mut bytes, last + 1));
        }
        Deal::from_shuffled(rules, &pack)
    }

    /// SHA-256 in counter mode. The secret comes after every number, so no two streams share an input.
    fn bytes(&self, purpose: String) -> impl Iterator<Item = u8> {
        let key = self.nonces.iter().fold(self.secret.clone(), |key, nonce| key + "/" + nonce);
        (0u64..).flat_map(move |block| {
            Sha256::digest(format!("spades/{}/{purpose}/{block}/{key}", Self::VERSION))
        })
    }
}

/// An unbiased number below `bound`: bytes past its last whole multiple are skipped.
fn below(bytes: &mut impl Iterator<Item = u8>, bound: usize) -> usize {
    let fair = 256 - 256 % bound;
    bytes.map(usize::from).find(|&byte| byte < fair).expect("the stream never ends") % bound
}

/// Shows the commitment, so that a log can never give the deals away.
impl std::fmt::Debug for DealKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("DealKey").field(&self.commitment()).finish()
    }
}
