//! Runs cargo on the wasm crates, perhaps from inside another cargo's build script.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use crate::Build;
use crate::toolchain::{self, TARGET};

/// How the wasm crates are compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Quick to build, large and slow.
    Dev,
    /// What players get.
    Release,
}

/// What an outer cargo sets for the native build, and would spoil this one.
const OUTER_SETTINGS: [&str; 5] = [
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
    "CLIPPY_ARGS",
    "CARGO_BUILD_TARGET",
];

pub(crate) fn run(build: &Build, bundles: &[&str]) -> Result<()> {
    if bundles.is_empty() {
        return Ok(());
    }
    let mut cargo = toolchain::cargo()?;
    cargo
        .current_dir(&build.root)
        .args(["build", "--target", TARGET, "--target-dir"])
        .arg(&build.target_dir)
        // A build folder shared with the outer cargo would deadlock.
        .env("CARGO_BUILD_BUILD_DIR", &build.target_dir)
        .args(bundles.iter().map(|name| format!("--package=spades-{name}")))
        // A build script's standard output is read as instructions.
        .stdout(io::stderr());
    for name in OUTER_SETTINGS {
        cargo.env_remove(name);
    }
    if build.profile == Profile::Release {
        cargo.arg("--profile=wasm").env("CARGO_ENCODED_RUSTFLAGS", release_flags().join("\x1f"));
    }
    let status = cargo.status().context("cannot start cargo")?;
    ensure!(status.success(), "the wasm crates did not compile");
    Ok(())
}

fn release_flags() -> Vec<String> {
    let mut flags =
        Vec::from(["-Ctarget-feature=+simd128", "-Clink-arg=--emit-relocs"].map(String::from));
    // Panic messages name source files, and should not name the builder's home.
    if let Some(home) = std::env::home_dir() {
        flags.push(format!("--remap-path-prefix={}=~", home.display()));
    }
    flags
}

/// The wasm file that cargo writes for a bundle.
pub(crate) fn artifact(build: &Build, bundle: &str) -> PathBuf {
    let profile = match build.profile {
        Profile::Dev => "debug",
        Profile::Release => "wasm",
    };
    let dir = build.target_dir.join(TARGET).join(profile);
    dir.join(format!("spades_{bundle}.wasm"))
}

/// The workspace's files that went into a bundle.
pub(crate) fn sources(build: &Build, bundle: &str) -> Result<Vec<PathBuf>> {
    let path = artifact(build, bundle).with_extension("d");
    let rule = fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
    Ok(prerequisites(&rule))
}

/// Reads a Makefile rule, in which a backslash escapes a space.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    rule.replace("\\ ", "\0")
        .split_whitespace()
        .skip(1)
        .map(|path| path.replace('\0', " ").into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkout_may_have_spaces_in_its_path() {
        assert_eq!(
            prerequisites("/my\\ games/web.wasm: /my\\ games/lib.rs /b.rs\n"),
            [PathBuf::from("/my games/lib.rs"), PathBuf::from("/b.rs")]
        );
    }
}
