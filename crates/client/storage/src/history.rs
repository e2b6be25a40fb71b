//! A player's past matches: adding, finding, counting and deleting them.

use spades_rules::Record;

use crate::browser::{self, warn};
use crate::counts::Counts;
use crate::database::{Change, Database, Stored};
use crate::days::Day;
use crate::error::StorageError;
use crate::figures::{Figures, Row};
use crate::game::{Entry, Finished, Game};
use crate::keys::{self, COUNTS, FINISHED, FIRST_STATS, FIRST_UNFILED};
use crate::reviews::{Losses, Mark, Review};
use crate::summary::{Fate, Kind, Summary};

/// Adds a match at once, to local storage. [`flush`] moves it on to the database.
pub fn add(entry: Entry) {
    FINISHED.update(|finished| {
        finished.matches.retain(|each| each.record != entry.record);
        finished.matches.push(entry);
    });
}

/// The matches that the database has not taken yet.
pub fn waiting() -> Vec<Entry> {
    FINISHED.load().unwrap_or_default().matches
}

pub async fn flush() -> Result<(), StorageError> {
    let entries = waiting();
    if entries.is_empty() {
        return Ok(());
    }
    let database = Database::open().await?;
    for entry in entries {
        database.write(&filing(&database, entry.clone()).await?).await?;
        FINISHED.update(|finished| finished.matches.retain(|each| *each != entry));
    }
    Ok(())
}

/// An exported match can be taken up again and end differently, which must not overwrite how it
/// ended first.
async fn filing(database: &Database, mut entry: Entry) -> Result<Vec<Change>, StorageError> {
    let hands =
        |entry: &Entry| Record::read(entry.record.as_bytes()).ok().map(|record| record.hands);
    match database.get::<Entry>(&entry.id).await? {
        Some(earlier) if hands(&earlier) == hands(&entry) => return Ok(Vec::new()),
        // The first release filed a daily deal that was left, and that day can now be played.
        Some(earlier) if Summary::of(&earlier).is_ok_and(|it| is_unfinished_daily(&it)) => {}
        // Someone who left a friends' table came back. The match counts as it went on.
        Some(earlier) if Summary::of(&earlier).is_ok_and(|it| is_part_with_friends(&it)) => {
            let id = format!("{}-{}", earlier.id, earlier.when);
            return Ok([Entry { id, ..earlier }, entry].iter().flat_map(puts).collect());
        }
        Some(_) => entry.id = format!("{}-{}", entry.id, entry.when),
        None => {}
    }
    Ok(puts(&entry))
}

fn puts(entry: &Entry) -> Vec<Change> {
    Summary::of(entry).iter().map(Stored::put).chain([entry.put()]).collect()
}

fn is_part_with_friends(summary: &Summary) -> bool {
    (summary.kind, summary.fate) == (Some(Kind::Friends), Fate::Abandoned)
}

fn is_unfinished_daily(summary: &Summary) -> bool {
    summary.kind == Some(Kind::Daily) && usize::from(summary.hands) < Day::HANDS
}

/// The matches that wait for the database, with any that the first release left.
pub(crate) fn unfiled() -> Vec<Entry> {
    let first = FIRST_UNFILED.load().unwrap_or_default().matches.into_iter();
    first.map(|each| each.entry).chain(waiting()).collect()
}

pub async fn find(id: &str) -> Result<Option<Entry>, StorageError> {
    match unfiled().into_iter().find(|entry| entry.id == id) {
        Some(entry) => Ok(Some(entry)),
        None => Database::open().await?.get(id).await,
    }
}

/// What puts a deleted match back.
#[derive(Clone, Debug)]
pub struct Deleted(Vec<Change>);

/// Deletes a match and its reviews. Its practice positions stay.
pub async fn delete(summary: &Summary) -> Result<Deleted, StorageError> {
    let (database, id, entry) = (Database::open().await?, &summary.id, find(&summary.id).await?);
    let losses = database.get::<Losses>(id).await?;
    let record = entry.as_ref().and_then(|entry| Record::read(entry.record.as_bytes()).ok());
    let hands = record.map_or(summary.hands.into(), |record| record.hands.len());
    let reviews = (0..hands).map(|hand| Review::delete(&format!("{id}/{hand}")));
    let rest = [Entry::delete(id), Summary::delete(id), Losses::delete(id)];
    database.write(&Vec::from_iter(reviews.chain(rest))).await?;
    FINISHED.update(|finished| finished.matches.retain(|each| each.id != *id));
    let kept = entry.iter().map(Stored::put).chain(losses.iter().map(Stored::put));
    Ok(Deleted(kept.chain([summary.put()]).collect()))
}

impl Deleted {
    pub async fn undo(&self) -> Result<(), StorageError> {
        Database::open().await?.write(&self.0).await
    }
}

#[derive(Debug, Default)]
pub struct History {
    /// Those with a finished hand, the oldest first.
    pub matches: Vec<Summary>,
    pub losses: Vec<Losses>,
    playing: Option<Summary>,
    counts: Counts,
}

impl History {
    /// All that can be read. The player is told of the rest.
    pub async fn load() -> History {
        let mut history = History::default();
        if let Err(why) = history.read_database().await {
            warn(format!("Your history could not be read: {why}."));
            history.counts =
                FIRST_STATS.load().map(|stats| stats.upgrade(&[], &[])).unwrap_or_default();
        }
        for summary in unfiled().iter().filter_map(|entry| Summary::of(entry).ok()) {
            history.matches.retain(|each| each.id != summary.id);
            history.matches.push(summary);
        }
        history.matches.retain(|each| each.hands > 0);
        history.matches.sort_by_key(|each| each.when);
        let playing =
            playing().filter(|entry| history.matches.iter().all(|each| each.id != entry.id));
        history.playing = playing.and_then(|entry| Summary::of(&entry).ok());
        history.counts = history.counts.merge(COUNTS.load().unwrap_or_default());
        history
    }

    async fn read_database(&mut self) -> Result<(), StorageError> {
        let database = Database::open().await?;
        // A full database can still be read, and what is waiting is listed with the rest.
        _ = flush().await;
        (self.matches, self.losses) = (database.all().await?, database.all().await?);
        self.upgrade(&database).await
    }

    /// Takes in what the first release stored. Each step can be repeated if the next is cut off.
    async fn upgrade(&mut self, database: &Database) -> Result<(), StorageError> {
        let mut first = Vec::new();
        for old in self.matches.iter_mut().filter(|each| each.kind.is_none()) {
            let entry = match database.get::<Entry>(&old.id).await {
                Err(StorageError::Unreadable(_)) => None,
                read => read?,
            };
            if let Some(new) = entry.and_then(|entry| Summary::of(&entry).ok()) {
                *old = new.clone();
                first.push(new);
            }
        }
        let changes = Vec::from_iter(first.iter().map(Stored::put));
        let unfiled = FIRST_UNFILED.load().unwrap_or_default().matches;
        let unfiled = Vec::from_iter(unfiled.into_iter().map(|each| each.entry));
        let unlisted =
            unfiled.iter().filter(|entry| self.matches.iter().all(|each| each.id != entry.id));
        first.extend(unlisted.filter_map(|entry| Summary::of(entry).ok()));
        first.sort_by_key(|each| each.when);

        if let Some(stats) = FIRST_STATS.load() {
            let filed = match stats.open_id() {
                Some(id) => find(id).await?,
                None => None,
            };
            let counts = stats.upgrade(&first, &Vec::from_iter(filed.into_iter().chain(playing())));
            if !COUNTS.save(&COUNTS.load().unwrap_or_default().merge(counts)) {
                return Ok(());
            }
            browser::remove(FIRST_STATS.key());
        }
        if !unfiled.is_empty()
            && FINISHED.save(&Finished { matches: [unfiled, waiting()].concat() })
        {
            browser::remove(FIRST_UNFILED.key());
        }
        _ = database.write(&changes).await;
        Ok(())
    }

    /// The matches that the figures and charts count: of one kind, or with `None`, of any.
    pub fn counted(&self, kind: Option<Kind>) -> impl Iterator<Item = &Summary> {
        self.matches.iter().filter(move |each| self.counts(each, kind))
    }

    /// The reviewed hands that tell how well the player plays alone, the oldest review first.
    pub fn marks(&self) -> Vec<&Mark> {
        let all = self.losses.iter().flat_map(|it| it.marks.iter().map(move |mark| (&it.id, mark)));
        let counts = |&(id, mark): &(&String, &Mark)| {
            mark.counts
                && !mark.accuracy.is_empty()
                && !self.counts.reset.contains(&marked_hand(id, mark))
        };
        let mut marks = Vec::from_iter(all.filter(counts).map(|(_, mark)| mark));
        marks.sort_by_key(|mark| mark.when);
        marks
    }

    pub fn figures(&self, kind: Option<Kind>) -> Vec<Row> {
        let mut figures = Figures::default();
        if kind.is_none_or(|kind| kind == Kind::Solo) {
            self.counts.earlier.values().flatten().for_each(|row| figures.add_row(row));
        }
        self.counted(kind).for_each(|each| figures.add_match(each));
        let playing = self.playing.iter().filter(|each| {
            each.fate == Fate::Abandoned && !self.counts.reset.contains(&nils_so_far(each))
        });
        playing.filter(|each| self.counts(each, kind)).for_each(|each| figures.add_playing(each));
        figures.0
    }

    /// Starts the figures again from nothing. The matches stay.
    pub fn reset(&self) {
        browser::remove(FIRST_STATS.key());
        COUNTS.update(|counts| {
            counts.earlier.values_mut().for_each(Vec::clear);
            counts.reset.extend(self.playing.iter().map(nils_so_far));
            for Losses { id, marks, .. } in &self.losses {
                counts.reset.extend(marks.iter().map(|mark| marked_hand(id, mark)));
            }
            counts.reset.extend(self.counted(None).map(|each| each.id.clone()));
        });
    }

    fn counts(&self, summary: &Summary, kind: Option<Kind>) -> bool {
        summary.counted
            && !self.counts.reset.contains(&summary.id)
            && (kind.is_none() || kind == summary.kind)
    }
}

/// How a reset names the match in progress, which counts whole once it ends.
fn nils_so_far(playing: &Summary) -> String {
    format!("{}/nils", playing.id)
}

/// How a reset names a reviewed hand.
fn marked_hand(id: &str, mark: &Mark) -> String {
    format!("{id}/{}", mark.hand)
}

fn playing() -> Option<Entry> {
    keys::saved(Game::Match).load()?.entry()
}
