//! The file that holds all of a player's progress.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use spades_archive::{Entry, Filed};
use spades_rules::{Record, RecordError};
use spades_ui::{Slot, Unreadable};

use crate::daily::days::Days;
use crate::kept::{Drill, Losses};
use crate::subject::summed_up;

const FORMAT: Slot<Backup> = Slot::new("progress", 1, "progress");
/// The newest version of any item that [`travels`]. A newer one would stop its page from saving.
const LOCAL_VERSION: u64 = 1;
const KIND: &str = "spades-progress";
pub(super) const MATCH_KEY: &str = "spades.match";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Backup {
    kind: String,
    pub(super) matches: Vec<Entry>,
    pub(super) losses: Vec<Losses>,
    pub(super) practice: Vec<Drill>,
    pub(super) daily: Days,
    /// What the other pages keep in local storage, as its text, by key.
    pub(super) local: BTreeMap<String, String>,
    /// Of `local`. Only each page can read its own data, so damage to it is found by this.
    #[serde(default)]
    checksum: String,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadFile {
    #[error("it is not a file of Spades progress")]
    NotProgress,
    #[error("it holds one match; open it with Review a match file")]
    OneMatch,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("its match {number} is wrong: {cause}")]
    Match { number: usize, cause: RecordError },
    #[error("its practice position {0} is damaged")]
    Drill(usize),
    #[error("its item “{0}” is damaged, too new, or does not belong there")]
    Local(String),
    #[error("its settings, statistics or score pads have been changed since it was exported")]
    Altered,
}

/// Whether a key of local storage moves between devices. The rest hold what is true of one device
/// alone, such as a seat at a friends' table, or have a field of their own.
pub(super) fn travels(key: &str) -> bool {
    const KEYS: [&str; 8] =
        ["match", "setup", "settings", "stats", "houses", "pads", "side.daily", "side.again"];
    key.strip_prefix("spades.").is_some_and(|key| KEYS.contains(&key))
}

/// The record in the text of a stored match.
pub(super) fn stored_record(text: &str) -> Option<String> {
    Some(serde_json::from_str::<serde_json::Value>(text).ok()?.get("record")?.as_str()?.to_owned())
}

impl Backup {
    pub(super) fn new(
        matches: Vec<Entry>,
        losses: Vec<Losses>,
        practice: Vec<Drill>,
        daily: Days,
        local: BTreeMap<String, String>,
    ) -> Backup {
        let checksum = checksum(&local);
        Backup { kind: KIND.into(), matches, losses, practice, daily, local, checksum }
    }

    pub(super) fn write(&self) -> String {
        FORMAT.encode(self)
    }

    /// Checks everything but the matches, which take long enough to need a [`check`](Self::check) each.
    pub(super) fn read(bytes: &[u8]) -> Result<Backup, BadFile> {
        let text =
            str::from_utf8(bytes).map_err(|_| BadFile::NotProgress)?.trim_start_matches('\u{feff}');
        if !text.contains(KIND) {
            return Err(if Record::read(bytes).is_ok_and(|record| !record.hands.is_empty()) {
                BadFile::OneMatch
            } else {
                BadFile::NotProgress
            });
        }
        let backup = FORMAT.decode(text)?;
        if let Some(at) = backup.practice.iter().position(|drill| drill.subject().is_none()) {
            return Err(BadFile::Drill(at + 1));
        }
        match backup.local.iter().find(|(key, text)| !travels(key) || !is_sound(key, text)) {
            Some((key, _)) => Err(BadFile::Local(key.chars().take(30).collect())),
            None if !backup.local.is_empty() && backup.checksum != checksum(&backup.local) => {
                Err(BadFile::Altered)
            }
            None => Ok(backup),
        }
    }

    /// Replays one match, and sums it up afresh.
    pub(super) fn check(&self, index: usize) -> Result<Filed, BadFile> {
        summed_up(self.matches[index].clone())
            .map_err(|cause| BadFile::Match { number: index + 1, cause })
    }
}

fn checksum(local: &BTreeMap<String, String>) -> String {
    hex::encode(Sha256::digest(serde_json::to_string(local).expect("text is plain JSON")))
}

/// Each page checks its own data when it loads it, and sets aside what it cannot read.
fn is_sound(key: &str, text: &str) -> bool {
    let replays =
        |record: String| Record::read(record.as_bytes()).and_then(|record| record.replay()).is_ok();
    let versioned = serde_json::from_str::<serde_json::Value>(text).is_ok_and(|value| {
        value["version"].as_u64().is_some_and(|version| version <= LOCAL_VERSION)
    });
    versioned && (key != MATCH_KEY || stored_record(text).is_some_and(replays))
}
