//! Runs wasm-bindgen on a compiled crate, and keeps the result until the crate changes.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Build, Profile, compile, files};

/// A wasm module and the JavaScript that it imports.
pub(crate) struct Bound {
    pub(crate) wasm_name: String,
    pub(crate) wasm: Vec<u8>,
    pub(crate) glue: String,
}

/// Holds the hashed name of the wasm. It is written last, so it also dates a whole result.
const STAMP: &str = "name";

fn cache(build: &Build, bundle: &str) -> PathBuf {
    compile::artifact(build, bundle).with_extension("bound")
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

pub(crate) fn refresh(build: &Build, bundle: &str) -> Result<()> {
    let (input, dir) = (compile::artifact(build, bundle), cache(build, bundle));
    if modified(&dir.join(STAMP)) > modified(&input) {
        return Ok(());
    }
    let mut output = Bindgen::new()
        .input_path(&input)
        .web(true)?
        .typescript(false)
        .remove_name_section(build.profile == Profile::Release)
        .remove_producers_section(true)
        .generate_output()
        .with_context(|| format!("binding {}", input.display()))?;
    ensure!(
        !output.js().contains("./snippets/"),
        "crates/{bundle} imports a JavaScript snippet, which the site does not carry"
    );
    let wasm = output.wasm_mut().emit_wasm();
    fs::create_dir_all(&dir)?;
    fs::write(dir.join("glue.js"), output.js())?;
    fs::write(dir.join("module.wasm"), &wasm)?;
    fs::write(dir.join(STAMP), files::hashed_name(bundle, "wasm", &wasm))?;
    Ok(())
}

/// The latest binding of a bundle, if it was ever compiled.
pub(crate) fn load(build: &Build, bundle: &str) -> Result<Option<Bound>> {
    let dir = cache(build, bundle);
    if !dir.join(STAMP).exists() {
        return Ok(None);
    }
    Ok(Some(Bound {
        wasm_name: fs::read_to_string(dir.join(STAMP))?,
        wasm: fs::read(dir.join("module.wasm"))?,
        glue: fs::read_to_string(dir.join("glue.js"))?,
    }))
}
