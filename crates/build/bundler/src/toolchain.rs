//! Finds a Rust that can build for the browser.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";

/// Where `scripts/setup` installs Rust when rustup cannot add the target, under the user's cache.
const FALLBACK: &str = "spades/rust-1.96.0/bin";

/// Rustup can hang for good on a closed network.
const RUSTUP_PATIENCE: Duration = Duration::from_secs(120);

/// A `cargo` command whose compiler has the wasm target.
pub(crate) fn cargo() -> Result<Command> {
    let rustc = program("RUSTC", "rustc");
    if !has_target(Path::new(&rustc)) {
        if let Some(bin) = fallback().filter(|bin| has_target(&bin.join("rustc"))) {
            let mut cargo = Command::new(bin.join("cargo"));
            cargo.env("RUSTC", bin.join("rustc"));
            return Ok(cargo);
        }
        ask_rustup();
        if !has_target(Path::new(&rustc)) {
            bail!(
                "Rust lacks its wasm target: run `rustup target add {TARGET}`, or `scripts/setup` in a checkout"
            );
        }
    }
    Ok(Command::new(program("CARGO", "cargo")))
}

fn program(variable: &str, default: &str) -> OsString {
    env::var_os(variable).unwrap_or_else(|| default.into())
}

fn fallback() -> Option<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME")
        .filter(|dir| !dir.is_empty())
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(cache.join(FALLBACK))
}

fn has_target(rustc: &Path) -> bool {
    Command::new(rustc)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()
        .is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

/// The caller looks for the target afterwards, so rustup's own verdict is not needed.
fn ask_rustup() {
    let Ok(mut rustup) = Command::new("rustup")
        .args(["target", "add", TARGET])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
    else {
        return;
    };
    let deadline = Instant::now() + RUSTUP_PATIENCE;
    while matches!(rustup.try_wait(), Ok(None)) && Instant::now() < deadline {
        sleep(Duration::from_millis(200));
    }
    let _ = rustup.kill();
    let _ = rustup.wait();
}
