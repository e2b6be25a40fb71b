//! From a table into the history.
//!
//! The database answers late, and the page may be gone by then. So a match waits in local storage
//! until the database has it.

use leptos::task::spawn_local;
use serde::{Deserialize, Serialize};
use spades_table::Snapshot;
use spades_ui::{Slot, warn};

use crate::{Change, Database, DatabaseError, Entry, Shelf, Summary};

const WAITING: Slot<Waiting> = Slot::new("spades.unfiled", 1, "list of recent matches");

#[derive(Debug, Default, Serialize, Deserialize)]
struct Waiting {
    matches: Vec<Filed>,
}

/// All that the history holds of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filed {
    pub entry: Entry,
    pub summary: Summary,
}

impl Filed {
    pub fn changes(&self) -> [Change; 2] {
        let put = |shelf, text| Change { shelf, key: self.entry.id.clone(), text: Some(text) };
        [
            put(Shelf::Matches, Entry::FORMAT.encode(&self.entry)),
            put(Shelf::Summaries, Summary::FORMAT.encode(&self.summary)),
        ]
    }

    /// Adds the match to the history, in place of any with its id.
    pub fn file(self) {
        let mut matches = waiting();
        matches.retain(|each| each.entry.id != self.entry.id);
        matches.push(self);
        WAITING.save(&Waiting { matches });
        spawn_local(async {
            if let Err(why) = file_waiting().await {
                warn(format!(
                    "This match could not be added to your history: {why}. It is set aside until it can be."
                ));
            }
        });
    }
}

/// Adds a match that is over, or has been given up, to the history.
pub fn file(snapshot: &Snapshot, record: String) {
    let (entry, view) = (Entry::now(snapshot, record), &snapshot.view);
    let summary = Summary {
        against: snapshot.players[view.rules.left_of(entry.seat).index()].bot,
        counted: snapshot.counted,
        assisted: snapshot.assisted,
        ..Summary::new(&entry, &view.rules, &snapshot.sheet, view.outcome)
    };
    Filed { entry, summary }.file();
}

/// The matches that the database has not taken yet.
pub fn waiting() -> Vec<Filed> {
    WAITING.load().unwrap_or_default().matches
}

pub async fn file_waiting() -> Result<(), DatabaseError> {
    let filed = waiting();
    if !filed.is_empty() {
        let changes: Vec<Change> = filed.iter().flat_map(Filed::changes).collect();
        Database::open().await?.write(&changes).await?;
        let mut matches = waiting();
        matches.retain(|each| !filed.contains(each));
        WAITING.save(&Waiting { matches });
    }
    Ok(())
}

/// A match that a table has handed to the study page for review.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loan {
    pub entry: Entry,
    /// The table's address, relative to the site; `None` if it stays open in its own tab.
    pub back: Option<String>,
}

impl Loan {
    pub const STORED: Slot<Loan> = Slot::new("spades.loan", 1, "match for review");

    /// Returns the address at which a hand (from 0), or else the whole match, is reviewed.
    pub fn offer(
        snapshot: &Snapshot,
        record: String,
        hand: Option<usize>,
        back: Option<String>,
    ) -> Option<String> {
        if !Loan::STORED.save(&Loan { entry: Entry::now(snapshot, record), back }) {
            warn("The review cannot open, because this browser's storage is full or blocked.");
            return None;
        }
        let id = js_sys::encode_uri_component(&snapshot.match_id);
        let hand = hand.map_or(String::new(), |hand| format!("&hand={}", hand + 1));
        Some(format!("study.html#match={}{hand}", String::from(id)))
    }
}
