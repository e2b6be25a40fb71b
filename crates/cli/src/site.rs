//! `spades site`: writes the embedded site into a folder that may hold other things too.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

/// Lists the files that this command wrote, which are the only ones it will replace or remove.
const LEDGER: &str = ".spades-site";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write; an earlier copy of the site in it is replaced, other files are kept
    dir: PathBuf,
}

pub(crate) fn run(Args { dir }: Args) -> Result<()> {
    write(&dir, spades_site::FILES)
        .with_context(|| format!("cannot write the site to {}", dir.display()))?;
    let dir = dir.display();
    Ok(writeln!(
        io::stdout(),
        "Wrote the site to {dir}. Any static host can serve it, under any path."
    )?)
}

fn write(dir: &Path, files: &[(&str, &[u8])]) -> Result<()> {
    ensure!(!dir.is_file(), "it is a file, not a folder");
    fs::create_dir_all(dir)?;
    let ledger = match fs::read_to_string(dir.join(LEDGER)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        read => read.context(LEDGER)?,
    };
    let ours: BTreeSet<&str> = ledger.lines().filter(|name| is_bare(name)).collect();
    let new: BTreeSet<&str> = files.iter().map(|&(name, _)| name).collect();
    if let Some(name) =
        new.difference(&ours).find(|name| dir.join(name).is_symlink() || dir.join(name).exists())
    {
        bail!("its {name} was not written by Spades; move that away, or choose an empty folder");
    }

    // Both lists for now, so that an interrupted run can be run again.
    record(dir, ours.union(&new))?;
    // Hashed files first: the folder may be live, and no page should name a file not yet there.
    let mut files = files.to_vec();
    files.sort_by_key(|(name, _)| (name.starts_with("sw.js"), name.contains(".html")));
    for (name, body) in files {
        fs::write(dir.join(name), body).with_context(|| name.to_owned())?;
    }
    for path in ours.difference(&new).map(|name| dir.join(name)).filter(|path| path.is_file()) {
        fs::remove_file(&path).with_context(|| path.display().to_string())?;
    }
    record(dir, new.iter())
}

fn is_bare(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|bare| bare == name)
}

fn record<'a>(dir: &Path, names: impl Iterator<Item = &'a &'a str>) -> Result<()> {
    let list: String = names.flat_map(|name| [name, "\n"]).collect();
    fs::write(dir.join(LEDGER), list).context(LEDGER)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: &[(&str, &[u8])] = &[("index.html", b"old"), ("web.1.js", b"")];
    const NEW: &[(&str, &[u8])] = &[("index.html", b"new"), ("web.2.js", b"")];

    fn listing(dir: &Path) -> BTreeSet<String> {
        let names = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(|name| name.into_string().unwrap()).collect()
    }

    #[test]
    fn a_new_site_replaces_the_old_and_keeps_other_files() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("CNAME"), "mine").unwrap();
        write(dir.path(), OLD).unwrap();
        write(dir.path(), NEW).unwrap();
        assert_eq!(
            listing(dir.path()),
            [LEDGER, "CNAME", "index.html", "web.2.js"].map(String::from).into()
        );
        assert_eq!(fs::read(dir.path().join("index.html")).unwrap(), b"new");
    }

    #[test]
    fn somebody_elses_page_stops_it_before_anything_is_written() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("index.html"), "mine").unwrap();
        let error = write(dir.path(), NEW).unwrap_err().to_string();
        assert!(error.contains("index.html was not written by Spades"), "{error}");
        assert_eq!(listing(dir.path()), ["index.html".to_owned()].into());
        assert_eq!(fs::read(dir.path().join("index.html")).unwrap(), b"mine");
    }

    #[test]
    fn a_damaged_ledger_removes_nothing_outside_the_folder() {
        let outer = tempfile::tempdir().unwrap();
        let (dir, notes) = (outer.path().join("site"), outer.path().join("notes"));
        fs::create_dir(&dir).unwrap();
        fs::write(&notes, "mine").unwrap();
        fs::write(dir.join(LEDGER), format!("../notes\n{}\n", notes.display())).unwrap();
        write(&dir, NEW).unwrap();
        assert!(notes.exists());
    }
}
