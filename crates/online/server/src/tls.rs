//! The cryptography of every TLS connection, in and out.

use rustls::crypto::{CryptoProvider, ring};

#[expect(deprecated, reason = "it lacks post-quantum keys, but builds far sooner than aws-lc")]
pub(crate) fn provider() -> CryptoProvider {
    ring::default_provider()
}
