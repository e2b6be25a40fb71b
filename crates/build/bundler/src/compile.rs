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
const OUTER_SETTINGS: [&str; 4] =
    ["RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CLIPPY_ARGS", "CARGO_BUILD_TARGET"];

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
        cargo.arg("--profile=wasm");
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags(build.profile).join("\x1f"));
    let status = cargo.status().context("cannot start cargo")?;
    ensure!(status.success(), "the wasm crates did not compile");
    Ok(())
}

fn flags(profile: Profile) -> Vec<String> {
    // Leptos then gives views few types, which compile sooner and to less code.
    let mut flags = vec!["--cfg=erase_components".to_owned()];
    if profile == Profile::Release {
        flags.push("-Clink-arg=--emit-relocs".to_owned());
        // A deal needs few hashes, so the rolled-up SHA-256 is quick enough.
        flags.push(r#"--cfg=sha2_backend_soft="compact""#.to_owned());
        // Panic messages name source files, and should not name the builder's home.
        let home = std::env::home_dir();
        flags.extend(home.map(|home| format!("--remap-path-prefix={}=~", home.display())));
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
