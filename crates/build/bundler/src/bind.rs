//! Runs wasm-bindgen on a compiled crate, and keeps the result until it or the bundler changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::pages::WORKER;
use crate::{Build, Profile, compile, files, split};

/// A bundle's wasm, and the JavaScript that it imports.
pub(crate) struct Bound {
    /// The hashed name of the module to start with.
    pub(crate) main: String,
    /// The hashed names of the modules that each split-off part needs.
    pub(crate) parts: Parts,
    /// Every module, by its hashed name.
    pub(crate) modules: BTreeMap<String, Vec<u8>>,
    pub(crate) glue: String,
}

type Parts = BTreeMap<String, Vec<String>>;

/// Names the main module and the parts. It is written last, so it also dates a whole result.
const STAMP: &str = "modules.json";

fn cache(build: &Build, bundle: &str) -> PathBuf {
    compile::artifact(build, bundle).with_extension("bound")
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

pub(crate) fn refresh(build: &Build, bundle: &str) -> Result<()> {
    let (input, dir) = (compile::artifact(build, bundle), cache(build, bundle));
    if modified(&dir.join(STAMP)) > modified(&input).max(modified(&env::current_exe()?)) {
        return Ok(());
    }
    if dir.exists() {
        fs::remove_dir_all(&dir)?;
    }
    fs::create_dir_all(&dir)?;
    bind(bundle, fs::read(&input)?, build.profile, &dir)
        .with_context(|| format!("binding {}", input.display()))
}

fn bind(bundle: &str, wasm: Vec<u8>, profile: Profile, dir: &Path) -> Result<()> {
    let release = profile == Profile::Release;
    let split = if release { split::split(&wasm, dir)? } else { None };
    let mut output = Bindgen::new()
        .input_bytes(bundle, split.as_ref().map_or(wasm, |split| split.main.clone()))
        .web(true)?
        .typescript(false)
        .keep_lld_exports(split.is_some())
        .demangle(!release)
        .generate_output()?;
    let mut glue = output.js().to_owned();
    ensure!(!glue.contains("./snippets/"), "the site does not carry JavaScript snippets");

    let keep = |stem: &str, wasm: Vec<u8>| -> Result<String> {
        let wasm = if release { strip(&wasm).context("not a wasm module")? } else { wasm };
        let name = files::hashed_name(stem, "wasm", &wasm);
        fs::write(dir.join(&name), wasm)?;
        Ok(name)
    };
    let main = keep(bundle, output.wasm_mut().emit_wasm())?;
    let mut parts = Parts::new();
    if let Some(mut split) = split {
        let fetcher = if bundle == WORKER { "fetchWasm" } else { "window.spadesLoading.fetchPart" };
        for (module, wasm) in split.modules {
            let file = keep(&format!("{bundle}-{}", module.trim_start_matches("split_")), wasm)?;
            split.loader = split::redirect(&split.loader, &module, fetcher, &file)?;
            for (part, _) in split.parts.iter().filter(|(_, needs)| needs.contains(&module)) {
                parts.entry(part.clone()).or_default().push(file.clone());
            }
        }
        glue = split::join(&glue, &split.loader, &Vec::from_iter(split.parts.keys()))?;
    }
    fs::write(dir.join("glue.js"), glue)?;
    Ok(fs::write(dir.join(STAMP), serde_json::to_vec(&(main, parts))?)?)
}

/// Drops a module's custom sections, which hold the names and relocations that splitting needs.
fn strip(wasm: &[u8]) -> Option<Vec<u8>> {
    let (header, mut rest) = wasm.split_at_checked(8)?;
    let mut kept = header.to_vec();
    // A section is its kind, its length in LEB128, and its content.
    while let [kind, after @ ..] = rest {
        let digits = &after[..=after.iter().position(|byte| byte & 0x80 == 0)?];
        let length = digits.iter().rfold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        let section;
        (section, rest) = rest.split_at_checked(1 + digits.len() + length)?;
        if *kind != 0 {
            kept.extend(section);
        }
    }
    Some(kept)
}

/// The latest binding of a bundle, if it was ever compiled.
pub(crate) fn load(build: &Build, bundle: &str) -> Result<Option<Bound>> {
    let dir = cache(build, bundle);
    if !dir.join(STAMP).exists() {
        return Ok(None);
    }
    let (main, parts): (String, Parts) = serde_json::from_slice(&fs::read(dir.join(STAMP))?)?;
    let names = parts.values().flatten().chain([&main]);
    let modules = names.map(|name| Ok((name.clone(), fs::read(dir.join(name))?)));
    let modules = modules.collect::<Result<_>>()?;
    Ok(Some(Bound { main, parts, modules, glue: fs::read_to_string(dir.join("glue.js"))? }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_custom_sections_are_stripped() {
        let (header, types) = (&b"\0asm\x01\0\0\0"[..], &[1, 1, 0][..]);
        let custom = [&[0, 0x82, 0x01][..], &[0; 130]].concat();
        let wasm = [header, &custom, types, &custom].concat();
        assert_eq!(strip(&wasm), Some([header, types].concat()));
        assert_eq!(strip(&wasm[..wasm.len() - 1]), None);
    }
}
