//! What a review leaves in the database: its verdicts, the points lost, and positions to practise.

use leptos::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use spades_archive::{Change, Database, DatabaseError, Shelf};
use spades_coach::Verdict;
use spades_ui::{Slot, warn};

use crate::subject::Subject;

/// Something with a shelf of its own.
pub(crate) trait Kept: Serialize + DeserializeOwned {
    const SHELF: Shelf;
    const FORMAT: Slot<Self>;

    fn key(&self) -> String;

    fn change(&self) -> Change {
        Change { shelf: Self::SHELF, key: self.key(), text: Some(Self::FORMAT.encode(self)) }
    }
}

/// Everything on a shelf. What cannot be read stays there, and the player is told.
pub(crate) async fn all<T: Serialize + DeserializeOwned>(
    shelf: Shelf,
    format: Slot<T>,
) -> Result<Vec<T>, DatabaseError> {
    let texts = Database::open().await?.all(shelf).await?;
    let items: Vec<T> = texts.iter().filter_map(|text| format.decode(text).ok()).collect();
    if items.len() < texts.len() {
        let count = texts.len() - items.len();
        warn(format!(
            "{count} of your saved items could not be read: they are damaged, or from a newer version. They have been left untouched."
        ));
    }
    Ok(items)
}

pub(crate) async fn write(changes: &[Change]) -> Result<(), DatabaseError> {
    Database::open().await?.write(changes).await
}

async fn get<T: Kept>(database: &Database, key: &str) -> Result<Option<T>, DatabaseError> {
    Ok(database.get(T::SHELF, key).await?.and_then(|text| T::FORMAT.decode(&text).ok()))
}

/// One hand's verdicts, as one build of the coach gave them.
#[derive(Debug, Serialize, Deserialize)]
struct Review {
    key: String,
    build: String,
    verdicts: Vec<Verdict>,
}

/// The points lost in each reviewed hand (from 0) of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Losses {
    pub(crate) id: String,
    pub(crate) hands: Vec<(usize, f32)>,
}

/// A clear mistake, to be tried again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drill {
    pub(crate) key: String,
    /// When it was found, in seconds since 1970.
    pub(crate) when: u32,
    /// The hand up to the choice, with the player at seat 0.
    pub(crate) record: String,
    pub(crate) verdict: Verdict,
    pub(crate) solved: bool,
}

impl Kept for Review {
    const SHELF: Shelf = Shelf::Reviews;
    const FORMAT: Slot<Review> = Slot::new("reviews", 1, "review");

    fn key(&self) -> String {
        self.key.clone()
    }
}

impl Kept for Losses {
    const SHELF: Shelf = Shelf::Losses;
    const FORMAT: Slot<Losses> = Slot::new("losses", 1, "points lost");

    fn key(&self) -> String {
        self.id.clone()
    }
}

impl Kept for Drill {
    const SHELF: Shelf = Shelf::Practice;
    const FORMAT: Slot<Drill> = Slot::new("practice", 1, "practice position");

    fn key(&self) -> String {
        self.key.clone()
    }
}

/// In seconds since 1970.
pub(crate) fn now() -> u32 {
    (js_sys::Date::now() / 1000.0) as u32
}

fn build() -> String {
    let meta = document().query_selector("meta[name=spades-build]").ok().flatten();
    meta.and_then(|meta| meta.get_attribute("content")).unwrap_or_default()
}

/// The verdicts already reached, by hand and turn.
pub(crate) async fn verdicts(
    subject: &Subject,
) -> Result<Vec<((usize, usize), Verdict)>, DatabaseError> {
    let Some(id) = &subject.id else { return Ok(Vec::new()) };
    let (database, mut found) = (Database::open().await?, Vec::new());
    for hand in subject.hands() {
        let Some(review) = get::<Review>(&database, &format!("{id}/{hand}")).await? else {
            continue;
        };
        // A match that was exported and played on elsewhere has the same id, and other choices.
        let made = subject.choices(hand).map(|at| subject.turns[hand][at].action);
        if review.build == build() && made.eq(review.verdicts.iter().map(|verdict| verdict.action))
        {
            found.extend(subject.choices(hand).map(|at| (hand, at)).zip(review.verdicts));
        }
    }
    Ok(found)
}

/// Keeps a hand's review. Only its first adds to the practice list, so what was removed stays so.
pub(crate) async fn keep(
    subject: &Subject,
    hand: usize,
    verdicts: Vec<Verdict>,
) -> Result<(), DatabaseError> {
    let Some(id) = subject.id.clone() else { return Ok(()) };
    let (database, key) = (Database::open().await?, format!("{id}/{hand}"));
    let mut losses = get(&database, &id).await?.unwrap_or(Losses { id, hands: Vec::new() });
    let mut changes = Vec::new();
    if losses.hands.iter().all(|&(each, _)| each != hand) {
        losses.hands.push((hand, verdicts.iter().map(|verdict| verdict.loss).sum()));
        changes.push(losses.change());
        for (at, verdict) in
            subject.choices(hand).zip(&verdicts).filter(|(_, verdict)| verdict.mistake)
        {
            let record = subject.excerpt(hand, Some(at)).write();
            let (key, verdict) = (format!("{key}/{at}"), verdict.clone());
            changes.push(Drill { key, when: now(), record, verdict, solved: false }.change());
        }
    }
    changes.push(Review { key, build: build(), verdicts }.change());
    database.write(&changes).await
}
