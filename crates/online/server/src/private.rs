//! Folders for what others on this machine must not read.

use std::fs::DirBuilder;
use std::io;
use std::path::Path;

/// With any missing parents. One that exists is left as it is.
pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
