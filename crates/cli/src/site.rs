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
    // Another file's lines would be taken for names to remove.
    ensure!(
        !dir.join(LEDGER).is_symlink(),
        "its {LEDGER} is a symbolic link; move that away, or choose an empty folder"
    );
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
        replace(dir, name, body).with_context(|| name.to_owned())?;
    }
    let old = ours.difference(&new).map(|name| dir.join(name));
    for path in old.filter(|path| path.is_symlink() || path.is_file()) {
        fs::remove_file(&path).with_context(|| path.display().to_string())?;
    }
    record(dir, new.iter())
}

fn is_bare(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|bare| bare == name)
}

fn record<'a>(dir: &Path, names: impl Iterator<Item = &'a &'a str>) -> Result<()> {
    let list: String = names.flat_map(|name| [name, "\n"]).collect();
    replace(dir, LEDGER, list.as_bytes()).context(LEDGER)
}

/// Writes beside the file and renames, since writing into it would follow a symbolic or a hard link.
fn replace(dir: &Path, name: &str, body: &[u8]) -> io::Result<()> {
    // Made as any other file is: the library's own would be unreadable to a web server.
    let mut file = tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
    file.write_all(body)?;
    file.persist(dir.join(name))?;
    Ok(())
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

    #[test]
    fn a_hard_linked_copy_of_the_folder_is_left_as_it_was() {
        let [dir, copy] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        write(dir.path(), OLD).unwrap();
        let names = listing(dir.path());
        for name in &names {
            fs::hard_link(dir.path().join(name), copy.path().join(name)).unwrap();
        }
        let copied =
            || Vec::from_iter(names.iter().map(|it| fs::read(copy.path().join(it)).unwrap()));
        let before = copied();
        write(dir.path(), NEW).unwrap();
        assert_eq!(copied(), before);
        assert_eq!(fs::read(dir.path().join("index.html")).unwrap(), b"new");
    }

    /// Puts a symbolic link in the place of one file of an old site, and writes the new site.
    #[cfg(unix)]
    fn write_over_link(name: &str, target: Option<&str>) -> (tempfile::TempDir, Result<()>) {
        let [dir, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let notes = outside.path().join("notes");
        target.inspect(|text| fs::write(&notes, text).unwrap());
        write(dir.path(), OLD).unwrap();
        fs::remove_file(dir.path().join(name)).unwrap();
        std::os::unix::fs::symlink(&notes, dir.path().join(name)).unwrap();
        let outcome = write(dir.path(), NEW);
        assert_eq!(fs::read_to_string(notes).ok().as_deref(), target);
        (dir, outcome)
    }

    #[cfg(unix)]
    #[test]
    fn a_symbolic_link_is_replaced_or_removed_and_its_target_is_untouched() {
        for name in ["index.html", "web.1.js"] {
            for target in [Some("mine"), None] {
                let (dir, outcome) = write_over_link(name, target);
                outcome.unwrap();
                let names = [LEDGER, "index.html", "web.2.js"].map(String::from);
                assert_eq!(listing(dir.path()), names.into());
                assert_eq!(fs::read(dir.path().join("index.html")).unwrap(), b"new");
            }
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_ledger_that_is_a_symbolic_link_stops_it() {
        for target in [Some("index.html\n"), None] {
            let (dir, outcome) = write_over_link(LEDGER, target);
            assert!(outcome.unwrap_err().to_string().contains("is a symbolic link"));
            assert_eq!(fs::read(dir.path().join("index.html")).unwrap(), b"old");
        }
    }

    #[test]
    fn the_site_has_the_permissions_of_any_new_file() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("CNAME"), "mine").unwrap();
        write(dir.path(), NEW).unwrap();
        let permissions = |name| fs::metadata(dir.path().join(name)).unwrap().permissions();
        assert_eq!(permissions("index.html"), permissions("CNAME"));
    }
}
