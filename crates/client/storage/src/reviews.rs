//! What a review leaves in the database: its verdicts, the points lost, and positions to practise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spades_coach::Verdict;

use crate::database::{Database, Stored, stored};
use crate::error::StorageError;

/// One hand's verdicts, as one build of the coach gave them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Review {
    /// `MATCH/HAND`.
    pub key: String,
    pub build: String,
    pub verdicts: Vec<Verdict>,
}

/// The points lost in each reviewed hand (from 0) of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Losses {
    pub id: String,
    pub hands: Vec<(usize, f32)>,
}

impl Losses {
    /// These hands and the same match's among `others`, whose figure for a hand stands.
    pub(crate) fn with(&self, others: &[Losses]) -> Losses {
        let same = others.iter().filter(|other| other.id == self.id).flat_map(|other| &other.hands);
        let hands = BTreeMap::from_iter(self.hands.iter().chain(same).copied());
        Losses { id: self.id.clone(), hands: hands.into_iter().collect() }
    }
}

/// A clear mistake, to be tried again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drill {
    pub key: String,
    /// When it was found, in seconds since 1970.
    pub when: u32,
    /// The hand up to the choice, with the player at seat 0.
    pub record: String,
    pub verdict: Verdict,
    pub solved: bool,
}

stored!(Review, "reviews", key, 1);
stored!(Losses, "losses", id, 1);
stored!(Drill, "practice", key, 1);

pub async fn review(id: &str, hand: usize) -> Result<Option<Review>, StorageError> {
    Database::open().await?.get(&format!("{id}/{hand}")).await
}

/// Keeps a hand's review. Only its first adds to the practice list, so what was removed stays so.
pub async fn keep(
    id: &str,
    hand: usize,
    review: Review,
    drills: &[Drill],
) -> Result<(), StorageError> {
    let (database, mut changes) = (Database::open().await?, vec![review.put()]);
    let mut losses = database.get(id).await?.unwrap_or(Losses { id: id.into(), hands: Vec::new() });
    if losses.hands.iter().all(|&(each, _)| each != hand) {
        losses.hands.push((hand, review.verdicts.iter().map(|verdict| verdict.loss).sum()));
        changes.extend(drills.iter().map(Stored::put).chain([losses.put()]));
    }
    database.write(&changes).await
}

pub async fn drills() -> Result<Vec<Drill>, StorageError> {
    Database::open().await?.all().await
}

/// Puts `drill` under this key; `None` removes what is there.
pub async fn change_drill(key: &str, drill: Option<&Drill>) -> Result<(), StorageError> {
    Database::open().await?.write(&[drill.map_or(Drill::delete(key), Stored::put)]).await
}
