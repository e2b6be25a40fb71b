//! Puts the site together from its parts.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use crate::Build;
use crate::bind::{self, Bound};
use crate::files::Files;
use crate::html::{self, BUILD_ID, Page, THEME_COLOUR};
use crate::pages::{APP, APP_PAGES, AppPage, DESCRIPTION, WORKER};

/// Runs on every page before the first paint.
const HEAD_SCRIPT: &str = "crates/client/ui/head.js";
/// The expert bot's weights, which the worker fetches.
const NETWORK: &str = "crates/ai/bots/network.bin";
/// The crate whose styles go on every page.
const SHARED: &str = "ui";
pub(crate) const GUIDE: &str = "guide";

const FETCH_WASM: &str = include_str!("../js/fetch-wasm.js");

pub(crate) fn inputs(build: &Build) -> Vec<PathBuf> {
    let styles = [SHARED, APP, GUIDE].map(|name| style_dir(build, name));
    styles.into_iter().chain([HEAD_SCRIPT, NETWORK].map(|path| build.root.join(path))).collect()
}

pub(crate) fn assemble(build: &Build) -> Result<Files> {
    spades_course::check()?;
    let mut files = Files::default();
    let sprite = spades_art::sprite();
    let head_script = String::from_utf8(read(&build.root.join(HEAD_SCRIPT))?)?;
    // Each block keeps a script's names to itself.
    let script = format!("{{\n{head_script}}}\n{{\n{}}}\n", include_str!("../js/offline.js"));

    add_app(build, &mut files, &script, &sprite)?;
    let style = styles(&[SHARED, GUIDE].map(|name| style_dir(build, name)))?;
    for article in spades_guide::pages() {
        let page = Page {
            title: article.title,
            description: article.description,
            script: &script,
            script_data: "",
            preloads: &[],
            style: &style,
            head: "",
            body: &article.body,
            sprite: &sprite,
        };
        files.add(article.path, page.render());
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

/// A bundle that is in the site.
struct Bundle {
    script: String,
    bound: Bound,
}

/// The glue and its launcher are one script, so that neither waits for the other.
fn add_bundle(files: &mut Files, name: &str, bound: Bound, launcher: &str) -> Bundle {
    for (name, wasm) in &bound.modules {
        files.add(name, wasm.as_slice());
    }
    Bundle { script: files.add_hashed(name, "js", format!("{}\n{launcher}", bound.glue)), bound }
}

fn add_worker(build: &Build, files: &mut Files) -> Result<Option<Bundle>> {
    let Some(bound) = bind::load(build, WORKER)? else {
        return Ok(None);
    };
    let network = files.add_hashed("network", "bin", read(&build.root.join(NETWORK))?);
    let launcher = format!(
        "const WASM = \"{}\";\nconst NETWORK = \"{network}\";\n{FETCH_WASM}{}",
        bound.main,
        include_str!("../js/launch-worker.js")
    );
    Ok(Some(add_bundle(files, WORKER, bound, &launcher)))
}

fn add_app(build: &Build, files: &mut Files, common_script: &str, sprite: &str) -> Result<()> {
    let worker = add_worker(build, files)?;
    let Some(bound) = bind::load(build, APP)? else {
        return Ok(());
    };
    let app = add_bundle(files, APP, bound, include_str!("../js/launch-page.js"));
    let style = styles(&[SHARED, APP].map(|name| style_dir(build, name)))?;
    let later_style =
        files.add_hashed("app-later", "css", styles(&[style_dir(build, APP).join("later")])?);
    let script = format!("{{\n{FETCH_WASM}{}}}\n{common_script}", include_str!("../js/start.js"));
    let mut head = format!("<script type=\"module\" src=\"{}\"></script>\n", app.script);
    if let Some(Bundle { script, .. }) = &worker {
        head += &format!("<meta name=\"spades-worker\" content=\"./{script}\">\n");
    }
    for address in &APP_PAGES {
        let worker = worker.as_ref().filter(|_| address.needs_worker);
        let (mut head, mut data) = (head.clone(), first_downloads(address, &app.bound, worker));
        let mut preloads = vec![&*app.bound.main, &app.script];
        preloads.extend(worker.map(|worker| &*worker.bound.main));
        // The table's page gets the later styles with its first part, if the app has parts.
        if address.parts.is_empty() && !app.bound.parts.is_empty() {
            data += &format!(" data-later-style=\"{later_style}\"");
        } else {
            head += &format!("<link rel=\"stylesheet\" href=\"{later_style}\">\n");
        }
        let page = Page {
            title: address.title,
            description: address.description,
            script: &script,
            script_data: &data,
            preloads: &preloads,
            style: &style,
            head: &head,
            body: &(spades_guide::bar(address.file) + &html::splash()),
            sprite,
        };
        files.add(address.file, page.render());
    }
    Ok(())
}

/// The attributes that tell `js/start.js` what to fetch.
fn first_downloads(page: &AppPage, app: &Bound, worker: Option<&Bundle>) -> String {
    let mut data = format!(" data-wasm=\"{}\"", app.main);
    let parts = page.parts.iter().filter_map(|&part| app.parts.get(part));
    let parts: Vec<_> = parts.flatten().map(String::as_str).collect();
    if !parts.is_empty() {
        data += &format!(" data-parts=\"{}\"", parts.join(" "));
    }
    if let Some(Bundle { script, bound }) = worker {
        data += &format!(" data-worker=\"{script}\" data-worker-wasm=\"{}\"", bound.main);
    }
    data
}

fn style_dir(build: &Build, name: &str) -> PathBuf {
    build.folder(name).join("style")
}

/// One style sheet of the files in these folders, each folder's in the order of their names.
fn styles(dirs: &[PathBuf]) -> Result<String> {
    let mut css = Vec::new();
    for dir in dirs {
        let entries = fs::read_dir(dir)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "css"));
        paths.sort();
        for path in paths {
            css.extend(read(&path)?);
            css.push(b'\n');
        }
    }
    Ok(String::from_utf8(css)?)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("reading {}", path.display()))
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
