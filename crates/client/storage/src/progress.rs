//! The file that holds all of a player's progress.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use spades_rules::{Record, RecordError, Seat, decode_text};

use crate::browser::warn;
use crate::database::Database;
use crate::days::Days;
use crate::error::{StorageError, Unreadable};
use crate::game::{Entry, Game};
use crate::history::{self, History};
use crate::keys::{self, DAYS, FIRST_STATS};
use crate::reviews::{Drill, Losses};
use crate::slot::{decode, encode};
use crate::summary::Summary;

/// Version 1 has the first release's statistics among its local items.
const VERSION: u32 = 2;
const KIND: &str = "spades-progress";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    kind: String,
    pub matches: Vec<Entry>,
    pub(crate) losses: Vec<Losses>,
    pub practice: Vec<Drill>,
    pub(crate) daily: Days,
    /// The text of each key of local storage that travels.
    pub(crate) local: BTreeMap<String, String>,
    /// Of `local`.
    #[serde(default)]
    checksum: String,
}

#[derive(Debug, thiserror::Error)]
pub enum BadFile {
    #[error(
        "it is not a file of Spades progress; choose the one that Export progress saved, spades-progress.json"
    )]
    NotProgress,
    #[error("it holds one match; open it with Review a match file")]
    OneMatch,
    #[error("it is cut short or damaged; export it again, and copy the whole file")]
    Damaged,
    #[error("it comes from a newer version of Spades; reload this page to update")]
    Newer,
    #[error("its match {number} is wrong: {cause}")]
    Match { number: usize, cause: RecordError },
    #[error("its practice position {0} is damaged")]
    Drill(usize),
    #[error("its item “{0}” is damaged, too new, or does not belong there")]
    Local(String),
    #[error("its settings, statistics or score pads have been changed since it was exported")]
    Altered,
}

/// The text of a file of all that can be read here.
pub async fn export() -> String {
    let (losses, mut file) = (History::load().await.losses, Progress::default());
    let stored = async {
        let database = Database::open().await?;
        Ok((database.all().await?, database.all().await?))
    };
    (file.matches, file.practice) = stored.await.unwrap_or_else(|why: StorageError| {
        warn(format!("Your history could not be read: {why}. The file holds only what could be."));
        Default::default()
    });
    let waiting = history::unfiled();
    file.matches.retain(|entry| waiting.iter().all(|each| each.id != entry.id));
    file.matches.extend(waiting);
    let items = keys::exported(false).map(|item| (item.key, item.text));
    let items = items.into_iter().chain([(FIRST_STATS.key(), FIRST_STATS.text())]);
    file.local = items.filter_map(|(key, text)| Some((key.to_owned(), text?))).collect();
    let (daily, checksum) = (DAYS.load().unwrap_or_default(), checksum(&file.local));
    encode(&Progress { kind: KIND.into(), losses, daily, checksum, ..file }, VERSION)
}

impl Progress {
    /// Checks everything but the matches, which take long enough to need a [`check`](Self::check) each.
    pub fn read(bytes: &[u8]) -> Result<Progress, BadFile> {
        // `decode_text` stops at the size of one match, which a long history is far beyond.
        let text = decode_text(bytes).ok().or_else(|| String::from_utf8(bytes.into()).ok());
        let Some(text) = text.filter(|text| text.contains(KIND)) else {
            let is_match = Record::read(bytes).is_ok_and(|record| !record.hands.is_empty());
            return Err(if is_match { BadFile::OneMatch } else { BadFile::NotProgress });
        };
        let file: Progress =
            decode(text.trim_start_matches('\u{feff}'), VERSION).map_err(|why| match why {
                Unreadable::Newer => BadFile::Newer,
                Unreadable::Damaged => BadFile::Damaged,
            })?;
        if let Some(at) = file.practice.iter().position(|drill| !is_playable(drill)) {
            return Err(BadFile::Drill(at + 1));
        }
        if !file.local.is_empty() && file.checksum != checksum(&file.local) {
            return Err(BadFile::Altered);
        }
        match file.local.iter().find(|(key, text)| !is_sound(key, text)) {
            Some((key, _)) => Err(BadFile::Local(key.chars().take(30).collect())),
            None => Ok(file),
        }
    }

    /// Replays one match, and sums it up afresh.
    pub fn check(&self, index: usize) -> Result<Summary, BadFile> {
        Summary::of(&self.matches[index])
            .map_err(|cause| BadFile::Match { number: index + 1, cause })
    }
}

fn checksum(local: &BTreeMap<String, String>) -> String {
    hex::encode(Sha256::digest(serde_json::to_string(local).expect("text is plain JSON")))
}

/// Whether its record stops at a choice of the player's.
fn is_playable(drill: &Drill) -> bool {
    let game = Record::read(drill.record.as_bytes()).and_then(|record| record.replay());
    game.is_ok_and(|game| game.view(Seat::default()).legal.contains(&drill.verdict.advice.best))
}

fn is_sound(key: &str, text: &str) -> bool {
    let playing = keys::saved(Game::Match);
    let replays = |record: &str| Record::read(record.as_bytes()).and_then(|it| it.replay()).is_ok();
    match key {
        _ if key == FIRST_STATS.key() => FIRST_STATS.decode(text).is_ok(),
        _ if key == playing.key() => playing.decode(text).is_ok_and(|game| replays(&game.record)),
        _ => {
            keys::exported(false).iter().any(|item| item.key == key && (item.merged)(text).is_ok())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = include_str!("../fixtures/progress-1.json");

    #[test]
    fn a_file_reads_the_same_in_utf_16() {
        let wide =
            format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(
            Progress::read(&wide).unwrap().matches,
            Progress::read(FILE.as_bytes()).unwrap().matches
        );
    }

    #[test]
    fn a_file_may_be_larger_than_any_one_match() {
        let large = format!("\u{feff}{FILE}{}", " ".repeat(Record::MAX_BYTES));
        assert_eq!(Progress::read(large.as_bytes()).unwrap().matches.len(), 1);
    }

    #[test]
    fn a_cut_file_and_a_spreadsheet_are_told_apart() {
        assert!(matches!(Progress::read(&FILE.as_bytes()[..500]), Err(BadFile::Damaged)));
        assert!(matches!(Progress::read(b"Hand,Dealer\r\n1,Ann\r\n"), Err(BadFile::NotProgress)));
    }
}
