//! Runs wasm-bindgen on a compiled crate, and keeps the result until it or the bundler changes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Build, Profile, compile, files, split};

/// A bundle's wasm, and the JavaScript that it imports.
pub(crate) struct Bound {
    /// The hashed name of the module to start with.
    pub(crate) main: String,
    /// That module and any loaded later, by name.
    pub(crate) modules: Vec<(String, Vec<u8>)>,
    pub(crate) glue: String,
}

/// Lists the modules, the main one first. It is written last, so it also dates a whole result.
const STAMP: &str = "modules";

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
    let (wasm, later) = if release { split::split(wasm, dir)? } else { (wasm, None) };
    let mut output = Bindgen::new()
        .input_bytes(bundle, wasm)
        .web(true)?
        .typescript(false)
        .keep_lld_exports(later.is_some())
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
    let mut names = vec![keep(bundle, output.wasm_mut().emit_wasm())?];
    if let Some(later) = later {
        let name = keep(&format!("{bundle}-later"), later)?;
        glue = split::link(&glue, &name)?;
        names.push(name);
    }
    fs::write(dir.join("glue.js"), glue)?;
    Ok(fs::write(dir.join(STAMP), names.join("\n"))?)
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
    let names = fs::read_to_string(dir.join(STAMP))?;
    let modules = names.lines().map(|name| Ok((name.to_owned(), fs::read(dir.join(name))?)));
    Ok(Some(Bound {
        main: names.lines().next().context("no module is listed")?.to_owned(),
        modules: modules.collect::<Result<_>>()?,
        glue: fs::read_to_string(dir.join("glue.js"))?,
    }))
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
