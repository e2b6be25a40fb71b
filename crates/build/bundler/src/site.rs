//! Puts the site together from its parts.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use crate::Build;
use crate::bind::{self, Bound};
use crate::files::Files;
use crate::html::{self, BUILD_ID, Page, Shell, THEME_COLOUR};
use crate::pages::{APPS, App, DESCRIPTION, WORKER};

/// Runs on every page before the first paint.
const HEAD_SCRIPT: &str = "crates/client/ui/head.js";
/// The expert bot's weights, which the worker fetches once it has started.
const NETWORK: &str = "crates/ai/bots/network.bin";
/// The crate whose styles go on every page.
const SHARED: &str = "ui";
pub(crate) const GUIDE: &str = "guide";

pub(crate) fn inputs(build: &Build) -> Vec<PathBuf> {
    let styled = APPS.iter().map(|app| app.bundle).chain([SHARED, GUIDE]);
    styled
        .map(|name| style_dir(build, name))
        .chain([HEAD_SCRIPT, NETWORK].map(|path| build.root.join(path)))
        .filter(|path| path.exists())
        .collect()
}

pub(crate) fn assemble(build: &Build) -> Result<Files> {
    let mut files = Files::default();
    let mut boot = include_bytes!("../js/boot.js").to_vec();
    boot.extend(read(&build.root.join(HEAD_SCRIPT))?);
    let shell = Shell { sprite: spades_art::sprite(), boot: files.add_hashed("boot", "js", boot) };

    let worker = add_worker(build, &mut files)?;
    for app in APPS {
        add_app(build, &mut files, &shell, app, worker.as_ref())?;
    }
    let style = add_style(build, &mut files, GUIDE)?;
    for article in spades_guide::pages() {
        let page = Page {
            title: article.title,
            description: article.description,
            style: &style,
            head: "",
            body: &article.body,
        };
        files.add(article.path, shell.render(&page));
    }
    for icon in spades_art::icons() {
        files.add(icon.path, icon.bytes);
    }
    files.add("manifest.webmanifest", manifest());

    let service_worker = format!(
        "const BUILD = \"{BUILD_ID}\";\nconst FILES = {};\n{}",
        json!(files.names()),
        include_str!("../js/service-worker.js")
    );
    files.add("sw.js", service_worker);
    files.add("version.txt", BUILD_ID);
    files.stamp(BUILD_ID);
    Ok(files)
}

/// The names of a bundle's two files.
struct Module {
    script: String,
    wasm: String,
}

/// The glue and its launcher are one script, so that neither waits for the other.
fn add_module(files: &mut Files, bundle: &str, bound: Bound, launcher: &str) -> Module {
    let Bound { main, modules, glue } = bound;
    for (name, wasm) in modules {
        files.add(&name, wasm);
    }
    let script = format!("{glue}\nconst WASM = \"{main}\";\n{launcher}");
    Module { script: files.add_hashed(bundle, "js", script), wasm: main }
}

fn add_worker(build: &Build, files: &mut Files) -> Result<Option<Module>> {
    let Some(bound) = bind::load(build, WORKER)? else {
        return Ok(None);
    };
    let mut launcher = String::new();
    if let Some(network) = read_optional(&build.root.join(NETWORK))? {
        let name = files.add_hashed("network", "bin", network);
        launcher = format!("self.SPADES_NETWORK = new URL(\"{name}\", import.meta.url).href;\n");
    }
    launcher += include_str!("../js/launch-worker.js");
    Ok(Some(add_module(files, WORKER, bound, &launcher)))
}

fn add_app(
    build: &Build,
    files: &mut Files,
    shell: &Shell,
    app: &App,
    worker: Option<&Module>,
) -> Result<()> {
    let Some(bound) = bind::load(build, app.bundle)? else {
        return Ok(());
    };
    let module = add_module(files, app.bundle, bound, include_str!("../js/launch-page.js"));
    let mut head = format!("<script type=\"module\" src=\"{}\"></script>\n", module.script);
    head += &html::preload(&module.wasm);
    if let Some(Module { script, wasm }) = worker {
        head += &format!("<meta name=\"spades-worker\" content=\"./{script}\">\n");
        if app.needs_worker {
            head += &(html::preload(script) + &html::preload(wasm));
        }
    }
    let page = Page {
        title: app.title,
        description: app.description,
        style: &add_style(build, files, app.bundle)?,
        head: &head,
        body: &html::splash(),
    };
    files.add(app.file, shell.render(&page));
    Ok(())
}

fn style_dir(build: &Build, name: &str) -> PathBuf {
    build.folder(name).join("style")
}

/// One style sheet: the shared files, then the crate's own, each in the order of their names.
fn add_style(build: &Build, files: &mut Files, name: &str) -> Result<String> {
    let mut css = Vec::new();
    for dir in [SHARED, name].map(|name| style_dir(build, name)) {
        if !dir.exists() {
            continue;
        }
        let entries = fs::read_dir(&dir)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "css"));
        paths.sort();
        for path in paths {
            css.extend(read(&path)?);
            css.push(b'\n');
        }
    }
    Ok(files.add_hashed(name, "css", css))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("reading {}", path.display()))
}

fn read_optional(path: &Path) -> Result<Option<Vec<u8>>> {
    path.exists().then(|| read(path)).transpose()
}

fn manifest() -> String {
    let icon = |src: &str, sizes: &str, purpose: &str| json!({"src": src, "sizes": sizes, "type": "image/png", "purpose": purpose});
    json!({
        "name": "Spades",
        "short_name": "Spades",
        "description": DESCRIPTION,
        "lang": "en",
        "categories": ["games"],
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            icon("icon-192.png", "192x192", "any"),
            icon("icon-512.png", "512x512", "any"),
            icon("icon-maskable-512.png", "512x512", "maskable"),
        ],
        "shortcuts": [{"name": "Score pad", "url": "pad.html"}],
    })
    .to_string()
}
