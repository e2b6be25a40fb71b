//! Rebuilds the named bundles, then writes the site to `target/dev-site`. See `scripts/dev`.

use std::env;
use std::path::Path;

use spades_bundler::{Build, Profile};

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut bundles: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let release = bundles.contains(&"--release");
    bundles.retain(|&name| name != "--release");

    let root = env::current_dir()?;
    let build = Build {
        // A release shares its work with the binary's build script.
        target_dir: root.join(if release { "target/site" } else { "target" }),
        profile: if release { Profile::Release } else { Profile::Dev },
        root,
    };
    if bundles == ["all"] {
        bundles = build.bundles();
    }
    build.compile(&bundles)?;
    build.write(Path::new("target/dev-site"))
}
