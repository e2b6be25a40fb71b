//! Builds the site, and lists its files for `include_bytes!`.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use spades_bundler::{Build, Profile};

fn main() -> ExitCode {
    match embed() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            println!("cargo::error={}", format!("{error:#}").replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}

fn embed() -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").context("OUT_DIR is not set")?);
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").context("not run by cargo")?)
        .ancestors()
        .nth(3)
        .context("the crate is outside its workspace")?
        .to_owned();

    let list = if setting("CLIPPY_ARGS").is_some() {
        // Clippy makes no binary, so it need not wait for a site.
        String::new()
    } else if let Some(dir) = setting("SPADES_SITE") {
        let dir = root.join(dir);
        watch(&dir);
        list(&dir)?
    } else {
        list(&build(root, &out)?)?
    };
    Ok(fs::write(out.join("files.rs"), format!("&[\n{list}]"))?)
}

fn build(root: PathBuf, out: &Path) -> Result<PathBuf> {
    let profile = match setting("SPADES_WASM").or(env::var("PROFILE").ok()).as_deref() {
        Some("release") => Profile::Release,
        Some("debug") | None => Profile::Dev,
        Some(other) => bail!("SPADES_WASM is `{other}`; it may be `debug` or `release`"),
    };
    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out.
    let target_dir = out.ancestors().nth(4).unwrap_or(out).join("site");
    let build = Build { root, target_dir, profile };
    announce();
    build.compile(&build.bundles())?;
    let dir = out.join("site");
    build.write(&dir)?;
    build.inputs()?.iter().for_each(|path| watch(path));
    Ok(dir)
}

/// Cargo shows nothing of a build script until it ends, so this goes to the terminal itself.
fn announce() {
    if let Ok(mut terminal) = fs::OpenOptions::new().write(true).open("/dev/tty") {
        let note =
            "\r\x1b[K    Building the game for the browser; the first time takes a few minutes\n";
        let _ = std::io::Write::write_all(&mut terminal, note.as_bytes());
    }
}

fn list(dir: &Path) -> Result<String> {
    let entries = fs::read_dir(dir).with_context(|| format!("reading {}", dir.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut list = String::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default();
        writeln!(list, "({name:?}, include_bytes!({path:?})),")?;
    }
    Ok(list)
}

fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok()
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
