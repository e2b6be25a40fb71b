//! The site's files: their hashed names, and writing them with compressed copies.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

/// `STEM.HASH.EXTENSION`. Servers know such a file by its two dots, and let it be cached for good.
pub(crate) fn hashed_name(stem: &str, extension: &str, body: &[u8]) -> String {
    format!("{stem}.{}.{extension}", short(Sha256::new_with_prefix(body)))
}

fn is_hashed(name: &str) -> bool {
    name.matches('.').count() == 2
}

fn short(hash: Sha256) -> String {
    hex::encode(&hash.finalize()[..6])
}

#[derive(Clone, Default)]
pub(crate) struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    pub(crate) fn add(&mut self, name: &str, body: impl Into<Vec<u8>>) {
        self.0.insert(name.to_owned(), body.into());
    }

    /// Adds a file under a name made from its content, and returns the name.
    pub(crate) fn add_hashed(&mut self, stem: &str, ext: &str, body: impl Into<Vec<u8>>) -> String {
        let body = body.into();
        let name = hashed_name(stem, ext, &body);
        self.add(&name, body);
        name
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    /// Names the build by a hash of every file, and puts that in place of `placeholder`.
    pub(crate) fn stamp(&mut self, placeholder: &str) {
        let mut hash = Sha256::new();
        for (name, body) in &self.0 {
            hash.update(name);
            if !is_hashed(name) {
                hash.update(body);
            }
        }
        let id = short(hash);
        for (_, body) in self.0.iter_mut().filter(|(name, _)| !is_hashed(name)) {
            if let Ok(text) = str::from_utf8(body) {
                *body = text.replace(placeholder, &id).into();
            }
        }
    }

    /// Makes `dir` hold these files and no others. What is already right is left alone.
    pub(crate) fn write(&self, dir: &Path, compress: bool) -> Result<()> {
        fs::create_dir_all(dir).with_context(|| format!("creating {}", dir.display()))?;
        let mut wanted = BTreeSet::new();
        for (name, body) in &self.0 {
            let path = dir.join(name);
            let changed = !fs::read(&path).is_ok_and(|old| old == *body);
            if compress && !name.ends_with(".png") {
                for (suffix, encode) in ENCODINGS {
                    let copy = dir.join(format!("{name}.{suffix}"));
                    if changed || !copy.exists() {
                        fs::write(&copy, encode(body)?)?;
                    }
                    wanted.insert(copy);
                }
            }
            if changed {
                fs::write(&path, body).with_context(|| format!("writing {}", path.display()))?;
            }
            wanted.insert(path);
        }
        for entry in fs::read_dir(dir)? {
            let path = entry?.path();
            if !wanted.contains(&path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

type Encode = fn(&[u8]) -> io::Result<Vec<u8>>;

const ENCODINGS: [(&str, Encode); 2] = [("br", brotli), ("gz", gzip)];

fn brotli(mut body: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    // The defaults are the best quality, with a 4 MB window.
    brotli::BrotliCompress(&mut body, &mut packed, &Default::default())?;
    Ok(packed)
}

fn gzip(body: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(body)?;
    encoder.finish()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    fn site(page: &str, style: &str) -> Files {
        let mut files = Files::default();
        files.add("index.html", page);
        files.add("version.txt", "@ID@");
        files.add_hashed("web", "css", style);
        files.stamp("@ID@");
        files
    }

    #[test]
    fn the_build_id_follows_every_file() {
        let id = |page, style| site(page, style).0["version.txt"].clone();
        assert_eq!(id("a", "b"), id("a", "b"));
        assert_ne!(id("a", "b"), id("A", "b"));
        assert_ne!(id("a", "b"), id("a", "B"));
    }

    #[test]
    fn a_second_build_leaves_nothing_of_the_first() {
        let dir = tempfile::tempdir().unwrap();
        site("old", "old").write(dir.path(), true).unwrap();
        site("new", "new").write(dir.path(), true).unwrap();
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 9);

        let open = |name| fs::File::open(dir.path().join(name)).unwrap();
        let mut text = String::new();
        let mut brotli = brotli::Decompressor::new(open("index.html.br"), 64);
        brotli.read_to_string(&mut text).unwrap();
        let mut gzip = flate2::read::GzDecoder::new(open("index.html.gz"));
        gzip.read_to_string(&mut text).unwrap();
        assert_eq!(text, "newnew");
    }
}
