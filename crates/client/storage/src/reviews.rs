//! What a review leaves in the database: its verdicts, its marks, and positions to practise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use spades_coach::{Accuracy, Theme, Verdict};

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
    /// A hand that the first release reviewed has none until it is reviewed again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
}

/// How well one hand was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub hand: usize,
    /// When it was reviewed, in seconds since 1970.
    pub when: u32,
    pub accuracy: Accuracy,
    /// The theme and the cost of each choice that was worse than fine.
    pub leaks: Vec<(Theme, f32)>,
    /// Whether it tells of the player's level: it is of a counted match or a daily deal, unassisted.
    pub counts: bool,
}

impl Losses {
    /// These hands and the same match's among `others`, whose figure for a hand stands.
    pub(crate) fn with(&self, others: &[Losses]) -> Losses {
        let all = || [self].into_iter().chain(others.iter().filter(|other| other.id == self.id));
        let hands = BTreeMap::from_iter(all().flat_map(|it| &it.hands).copied());
        let marks =
            BTreeMap::from_iter(all().flat_map(|it| &it.marks).map(|it| (it.hand, it.clone())));
        let (hands, marks) = (hands.into_iter().collect(), marks.into_values().collect());
        Losses { id: self.id.clone(), hands, marks }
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

/// Keeps a hand's review. Its first marks stand, and only its first adds to the practice list, so
/// that what was removed stays so.
pub async fn keep(
    id: &str,
    review: Review,
    mark: Mark,
    drills: &[Drill],
) -> Result<(), StorageError> {
    let (database, mut changes) = (Database::open().await?, vec![review.put()]);
    let before = Vec::from_iter(database.get::<Losses>(id).await?);
    if before.iter().flat_map(|it| &it.hands).all(|&(hand, _)| hand != mark.hand) {
        changes.extend(drills.iter().map(Stored::put));
    }
    let hands = vec![(mark.hand, review.verdicts.iter().map(Verdict::points_lost).sum())];
    changes.push(Losses { id: id.into(), hands, marks: vec![mark] }.with(&before).put());
    database.write(&changes).await
}

pub async fn drills() -> Result<Vec<Drill>, StorageError> {
    Database::open().await?.all().await
}

/// Puts `drill` under this key; `None` removes what is there.
pub async fn change_drill(key: &str, drill: Option<&Drill>) -> Result<(), StorageError> {
    Database::open().await?.write(&[drill.map_or(Drill::delete(key), Stored::put)]).await
}
