//! The difference that a change made. It is what is previewed, listed and undone.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Entrant, Round, Score, State, Table};
use crate::Setup;

/// An id, with what it held before and after.
pub(super) type Edit<T> = (u32, Option<T>, Option<T>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Patch {
    pub(super) setup: Option<Box<[Setup; 2]>>,
    pub(super) entrants: Vec<Edit<Entrant>>,
    pub(super) rounds: Vec<Edit<Round>>,
    pub(super) tables: Vec<Edit<Table>>,
    pub(super) scores: Vec<Edit<Score>>,
    pub(super) closed: Option<bool>,
}

impl Patch {
    pub(super) fn between(before: &State, after: &State) -> Patch {
        Patch {
            setup: (before.setup != after.setup)
                .then(|| Box::new([before.setup.clone(), after.setup.clone()])),
            entrants: edits(&before.entrants, &after.entrants),
            rounds: edits(&before.rounds, &after.rounds),
            tables: edits(&before.tables, &after.tables),
            scores: edits(&before.scores, &after.scores),
            closed: Some(after.closed).filter(|&closed| closed != before.closed),
        }
    }

    /// `None` if something that it changed has been changed again, or is built on.
    pub(super) fn undone(&self, state: &State) -> Option<State> {
        let mut state = state.clone();
        if let Some([before, after]) = self.setup.as_deref() {
            (std::mem::replace(&mut state.setup, before.clone()) == *after).then_some(())?;
        }
        if let Some(closed) = self.closed {
            (std::mem::replace(&mut state.closed, !closed) == closed).then_some(())?;
        }
        revert(&self.entrants, &mut state.entrants)?;
        revert(&self.rounds, &mut state.rounds)?;
        revert(&self.tables, &mut state.tables)?;
        revert(&self.scores, &mut state.scores)?;
        state.is_whole().then_some(state)
    }
}

fn edits<T: Clone + PartialEq>(
    before: &BTreeMap<u32, T>,
    after: &BTreeMap<u32, T>,
) -> Vec<Edit<T>> {
    let added = after.keys().filter(|id| !before.contains_key(id));
    let changed = before.keys().chain(added).filter(|id| before.get(id) != after.get(id));
    changed.map(|id| (*id, before.get(id).cloned(), after.get(id).cloned())).collect()
}

fn revert<T: Clone + PartialEq>(edits: &[Edit<T>], all: &mut BTreeMap<u32, T>) -> Option<()> {
    for (id, before, after) in edits {
        (all.remove(id) == *after).then_some(())?;
        all.extend(before.clone().map(|before| (*id, before)));
    }
    Some(())
}

impl State {
    /// Whether all that it names is in it, and nobody plays for two entrants.
    fn is_whole(&self) -> bool {
        let has = |id: &u32| self.entrants.contains_key(id);
        let (playing, mut seen) =
            (self.entrants.values().filter(|it| !it.withdrawn), BTreeSet::new());
        playing.flat_map(|it| &it.people).flatten().all(|person| seen.insert(person))
            && !(self.closed && self.rounds.is_empty())
            && self.rounds.keys().copied().eq(1..=self.rounds.len() as u32)
            && self.rounds.values().all(|round| round.sitting_out.iter().all(has))
            && self
                .tables
                .values()
                .all(|it| self.rounds.contains_key(&it.round) && it.entrants().iter().all(has))
            && self.scores.keys().all(|table| self.tables.contains_key(table))
    }
}
