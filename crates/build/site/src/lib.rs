//! The whole site, built by this crate's build script and embedded.

/// Every file, by name. In a release most have compressed copies, `NAME.br` and `NAME.gz`.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
