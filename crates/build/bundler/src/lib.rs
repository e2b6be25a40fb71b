//! Builds the site: compiles the wasm crates, binds them, and writes them with their styles,
//! their HTML and a service worker into one flat folder that any static host can serve.

mod bind;
mod compile;
mod files;
mod html;
mod pages;
mod site;
mod split;
mod toolchain;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use compile::Profile;

/// One build of the site.
pub struct Build {
    /// The root of the workspace.
    pub root: PathBuf,
    /// Cargo's target folder for the wasm crates. No running cargo may hold its lock.
    pub target_dir: PathBuf,
    /// How the wasm is compiled. Only a release is compressed.
    pub profile: Profile,
}

impl Build {
    /// The folder names of the wasm crates.
    pub fn bundles(&self) -> Vec<&'static str> {
        pages::BUNDLES.into()
    }

    /// Compiles and binds the named wasm crates.
    pub fn compile(&self, bundles: &[&str]) -> Result<()> {
        let known = pages::BUNDLES.join(", ");
        let find = |name: &&str| {
            pages::bundle(name)
                .with_context(|| format!("no bundle is named `{name}`; there are: {known}"))
        };
        let bundles = Vec::from_iter(bundles.iter().map(find).collect::<Result<BTreeSet<_>>>()?);
        compile::run(self, &bundles)?;
        bundles.iter().try_for_each(|name| bind::refresh(self, name))
    }

    /// Makes `dir` hold the site and nothing else, leaving out pages that were never compiled.
    pub fn write(&self, dir: &Path) -> Result<()> {
        site::assemble(self)?.write(dir, self.profile == Profile::Release)
    }

    /// The files and folders whose change calls for a new build, once all is compiled.
    pub fn inputs(&self) -> Result<Vec<PathBuf>> {
        let mut inputs = site::inputs(self);
        inputs.extend(["Cargo.toml", "Cargo.lock"].map(|name| self.root.join(name)));
        for name in self.bundles() {
            inputs.push(self.folder(name).join("Cargo.toml"));
            inputs.extend(compile::sources(self, name)?);
        }
        Ok(inputs)
    }

    /// The folder of a client crate, or of the guide's.
    fn folder(&self, name: &str) -> PathBuf {
        let layer = if name == site::GUIDE { "build" } else { "client" };
        self.root.join("crates").join(layer).join(name)
    }
}
