//! Cuts out of a release bundle the code that only its `#[wasm_split(later)]` functions reach.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};

/// The function that a bundle with a `later` part imports. `js/load-later.js` defines it.
const LOADER: &str = "__wasm_split_load_later";

/// The module that it is imported from.
const LINK: &str = "./__wasm_split.js";

/// The main module and, if there is one, the part to load later. Writes to `scratch`.
pub(crate) fn split(wasm: Vec<u8>, scratch: &Path) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    if !wasm.windows(LOADER.len()).any(|bytes| bytes == LOADER.as_bytes()) {
        return Ok((wasm, None));
    }
    let main = scratch.join("main.wasm");
    let mut options = Options::new(&wasm);
    options.output_dir = scratch;
    options.main_out_path = &main;
    options.link_name = LINK;
    let parts = transform(options).map_err(|error| anyhow!("{error:#}"))?.split_modules;
    ensure!(parts.len() == 1, "a bundle may have one split, named `later`; this has {parts:?}");
    Ok((fs::read(&main)?, Some(fs::read(&parts[0])?)))
}

/// Puts the loader into the glue, in place of the glue's import of it.
pub(crate) fn link(glue: &str, later_name: &str) -> Result<String> {
    let import = glue
        .lines()
        .find(|line| line.starts_with("import ") && line.contains(LINK))
        .context("the glue does not import the loader")?;
    // The line is `import * as NAME from …`.
    let name = import.split(' ').nth(3).context("the glue imports the loader in a new way")?;
    let glue = glue.replace(import, &format!("const {name} = {{ {LOADER} }};"));
    Ok(format!("{glue}\nconst LATER = \"{later_name}\";\n{}", include_str!("../js/load-later.js")))
}
