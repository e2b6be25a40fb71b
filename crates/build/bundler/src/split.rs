//! Cuts out of a release bundle the code that only its `#[wasm_split(NAME)]` functions reach.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use wasm_split_cli_support::{Options, transform};

/// The name under which the splitter writes its loader, and the main module imports it.
const LOADER: &str = "./__wasm_split.js";

/// The start of the name of each function that the loader exports.
const LOAD: &str = "__wasm_split_load_";

pub(crate) struct Split {
    pub(crate) main: Vec<u8>,
    /// The other modules, by the splitter's names for them. Parts may share some.
    pub(crate) modules: BTreeMap<String, Vec<u8>>,
    /// The modules that each part needs.
    pub(crate) parts: BTreeMap<String, Vec<String>>,
    /// The splitter's JavaScript, which fetches and links a part.
    pub(crate) loader: String,
}

/// `None` if the bundle has no parts. Writes to `scratch`.
pub(crate) fn split(wasm: &[u8], scratch: &Path) -> Result<Option<Split>> {
    if !wasm.windows(LOAD.len()).any(|bytes| bytes == LOAD.as_bytes()) {
        return Ok(None);
    }
    let main = scratch.join("main.wasm");
    let mut options = Options::new(wasm);
    options.output_dir = scratch;
    options.main_out_path = &main;
    options.link_name = LOADER;
    let parts = transform(options).map_err(|error| anyhow!("{error:#}"))?.prefetch_map;
    let read = |name: &String| Ok((name.clone(), fs::read(scratch.join(format!("{name}.wasm")))?));
    Ok(Some(Split {
        main: fs::read(&main)?,
        modules: parts.values().flatten().map(read).collect::<Result<_>>()?,
        parts: parts.into_iter().collect(),
        loader: fs::read_to_string(scratch.join(LOADER))?,
    }))
}

/// Makes the loader get a module by calling `fetcher` with the name of its file.
pub(crate) fn redirect(loader: &str, module: &str, fetcher: &str, file: &str) -> Result<String> {
    let fetch = format!("fetch(new URL(\"./{module}.wasm\", import.meta.url))");
    ensure!(loader.contains(&fetch), "the splitter's loader fetches {module} in a new way");
    Ok(loader.replace(&fetch, &format!("{fetcher}(\"{file}\")")))
}

/// Joins the glue and the loader. As two files that import each other, neither could be named by
/// its content, and the second would cost a round trip.
pub(crate) fn join(glue: &str, loader: &str, parts: &[&String]) -> Result<String> {
    let (_, loader) = loader.split_once('\n').context("the loader is empty")?;
    let exports: Vec<_> = parts.iter().map(|part| format!("{LOAD}{part}")).collect();
    let mut joined = loader.to_owned();
    for line in glue.lines() {
        match line.strip_prefix("import * as ").filter(|_| line.contains(LOADER)) {
            Some(import) => {
                let name = import.split(' ').next().unwrap_or_default();
                joined += &format!("const {name} = {{ {} }};", exports.join(", "));
            }
            None => joined += line,
        }
        joined.push('\n');
    }
    let imports = joined.lines().any(|line| line.starts_with("import "));
    ensure!(!imports, "the glue and the loader import each other in a new way");
    Ok(joined)
}
