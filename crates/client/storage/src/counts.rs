//! What the statistics need beside the matches: resets, and the first release's running counts.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::figures::{Figures, Row};
use crate::game::Entry;
use crate::summary::{Fate, Kind, Summary, Tries};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts {
    /// Counts with no match to show for them. Each set goes by its hash, so that it is added once.
    pub(crate) earlier: BTreeMap<String, Vec<Row>>,
    /// The ids of the matches from before a reset, which are listed and not counted.
    pub(crate) reset: BTreeSet<String>,
}

/// The first release counted solo matches as they were played, beside keeping them.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FirstStats {
    rows: Vec<Row>,
    open: Option<OpenMatch>,
}

/// The match that was in progress, and how many of its hands' Nils are in the rows.
#[derive(Debug, Serialize, Deserialize)]
struct OpenMatch {
    id: String,
    hands: usize,
}

impl Counts {
    pub(crate) fn merge(mut self, mut other: Counts) -> Counts {
        self.reset.extend(other.reset);
        other.earlier.extend(self.earlier);
        Counts { earlier: other.earlier, ..self }
    }
}

impl FirstStats {
    pub(crate) fn open_id(&self) -> Option<&str> {
        Some(&self.open.as_ref()?.id)
    }

    /// The counts with which its matches, the oldest first, give the same figures again.
    /// The match that was in progress may be among `recent`.
    pub(crate) fn upgrade(self, matches: &[Summary], recent: &[Entry]) -> Counts {
        let (mut counts, mut left) = (Counts::default(), Figures(self.rows.clone()));
        let mut counted = Vec::new();
        let solo = matches.iter().filter(|each| each.kind == Some(Kind::Solo));
        for each in solo.filter(|each| each.counted && each.hands > 0).rev() {
            // It kept an imported match too, and did not count it.
            let (row, won) = (left.row(each.preset, each.assisted), each.fate == Fate::Won);
            if row.played == 0 || row.won == if won { 0 } else { row.played } {
                counts.reset.insert(each.id.clone());
            } else {
                (row.played, row.won) = (row.played - 1, row.won - u32::from(won));
                counted.push(each);
            }
        }
        let mut known = Figures::default();
        counted.into_iter().rev().for_each(|each| known.add_match(each));
        let playing = self.open.and_then(|open| {
            Summary::of_first(recent.iter().find(|entry| entry.id == open.id)?, open.hands).ok()
        });
        playing.iter().for_each(|playing| known.add_playing(playing));

        let rest =
            self.rows.iter().filter_map(|row| beyond(row, known.row(row.preset, row.assisted)));
        let rest: Vec<Row> = rest.collect();
        if !rest.is_empty() {
            let facts = rest.iter().map(|row| (row.preset, row.played, row.won, row.nils));
            let text =
                serde_json::to_string(&Vec::from_iter(facts)).expect("counts are plain JSON");
            counts.earlier.insert(hex::encode(&Sha256::digest(text)[..8]), rest);
        }
        counts
    }
}

/// What `all` has that `known` lacks, if anything.
fn beyond(all: &Row, known: &Row) -> Option<Row> {
    let less = |all: Tries, known: Tries| Tries {
        tried: all.tried.saturating_sub(known.tried),
        made: all.made.saturating_sub(known.made),
    };
    let rest = Row {
        played: all.played.saturating_sub(known.played),
        won: all.won.saturating_sub(known.won),
        streak: all.streak.saturating_sub(known.streak),
        nils: less(all.nils, known.nils),
        blind_nils: less(all.blind_nils, known.blind_nils),
        ..all.clone()
    };
    (rest.played > 0).then_some(rest)
}

#[cfg(test)]
mod tests {
    use spades_rules::Preset;

    use super::*;

    /// The stored row for Standard has 12 played and 7 won.
    fn upgraded(wins: usize) -> Counts {
        let stats: FirstStats =
            serde_json::from_str(include_str!("../fixtures/stats-1.json")).unwrap();
        let win = |number: usize| Summary {
            id: number.to_string(),
            kind: Some(Kind::Solo),
            preset: Some(Preset::Standard),
            fate: Fate::Won,
            counted: true,
            hands: 9,
            ..Summary::default()
        };
        stats.upgrade(&Vec::from_iter((0..wins).map(win)), &[])
    }

    #[test]
    fn a_match_that_the_first_release_both_counted_and_kept_counts_once() {
        let counts = upgraded(5);
        let rest = &counts.earlier.values().next().unwrap()[0];
        assert_eq!((rest.played, rest.won, counts.reset.len()), (7, 2, 0));
        assert_eq!(counts.clone().merge(upgraded(5)), counts);
    }

    #[test]
    fn wins_beyond_those_that_it_counted_stay_uncounted() {
        assert_eq!(Vec::from_iter(upgraded(9).reset), ["0", "1"]);
    }
}
