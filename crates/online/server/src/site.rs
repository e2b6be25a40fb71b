//! Where the site's files are kept.

use std::fs;
use std::path::PathBuf;

use axum::body::Bytes;

/// A flat set of files, some with compressed copies named `NAME.br` and `NAME.gz`.
#[derive(Clone, Debug)]
pub enum Site {
    /// Names and contents, compiled into the program.
    Embedded(&'static [(&'static str, &'static [u8])]),
    /// A folder that is read at each request, so that it can be rebuilt while being served.
    Folder(PathBuf),
}

impl Site {
    pub(crate) fn file(&self, name: &str) -> Option<Bytes> {
        match self {
            Self::Embedded(files) => {
                let (_, body) = files.iter().find(|(file, _)| *file == name)?;
                Some(Bytes::from_static(body))
            }
            Self::Folder(dir) if is_plain(name) => fs::read(dir.join(name)).ok().map(Bytes::from),
            Self::Folder(_) => None,
        }
    }

    /// The id that this build's pages carry as `spades-build`. It changes when any file does.
    pub fn build(&self) -> Option<String> {
        String::from_utf8(self.file("version.txt")?.into()).ok()
    }
}

/// Whether a name stays inside its folder, and is not hidden.
fn is_plain(name: &str) -> bool {
    !name.starts_with('.') && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"._-".contains(&b))
}
