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

    /// An exported match can be taken up again and end differently, which must not overwrite how it
    /// ended first. `None` if the history has this very match.
    async fn beside_earlier(&self, database: &Database) -> Result<Option<Filed>, DatabaseError> {
        let mut filed = self.clone();
        let Some(text) = database.get(Shelf::Matches, &self.entry.id).await? else {
            return Ok(Some(filed));
        };
        if Entry::FORMAT.decode(&text).is_ok_and(|earlier| earlier.record == self.entry.record) {
            return Ok(None);
        }
        filed.entry.id = format!("{}-{}", self.entry.id, self.entry.when);
        (filed.summary.id, filed.summary.counted) = (filed.entry.id.clone(), false);
        Ok(Some(filed))
    }

    /// Adds the match to the history. Doing so again changes nothing.
    pub fn file(self) {
        let mut matches = waiting();
        matches.retain(|each| each.entry.record != self.entry.record);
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
        let (database, mut changes) = (Database::open().await?, Vec::new());
        for each in &filed {
            changes.extend(each.beside_earlier(&database).await?.iter().flat_map(Filed::changes));
        }
        database.write(&changes).await?;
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
    /// A second try has a place of its own, so that the review it came from is still there after.
    pub fn slot(id: &str) -> Slot<Loan> {
        let key = if id == "excerpt" { "spades.loan.again" } else { "spades.loan" };
        Slot::new(key, 1, "match for review")
    }

    /// Returns the address at which a hand (from 0), or else the whole match, is reviewed.
    pub fn offer(
        snapshot: &Snapshot,
        record: String,
        hand: Option<usize>,
        back: Option<String>,
    ) -> Option<String> {
        if !Loan::slot(&snapshot.match_id).save(&Loan { entry: Entry::now(snapshot, record), back })
        {
            warn("The review cannot open, because this browser's storage is full or blocked.");
            return None;
        }
        let id = js_sys::encode_uri_component(&snapshot.match_id);
        let hand = hand.map_or(String::new(), |hand| format!("&hand={}", hand + 1));
        Some(format!("study.html#match={}&lent{hand}", String::from(id)))
    }
}
