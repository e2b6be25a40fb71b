//! Reading a record named on the command line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use spades_rules::{Game, Record};

/// The record in `file` (`-` is standard input), and the game that it replays to.
pub(crate) fn read_match(file: &Path) -> anyhow::Result<(Record, Game)> {
    let (name, source): (_, io::Result<Box<dyn Read>>) = if file == Path::new("-") {
        ("standard input".into(), Ok(Box::new(io::stdin())))
    } else {
        (file.display().to_string(), File::open(file).map(|file| Box::new(file) as _))
    };
    // One byte past the limit is enough to refuse a file of any size.
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    let record = Record::read(&bytes).context(name.clone())?;
    let game = record.replay().context(name)?;
    Ok((record, game))
}
