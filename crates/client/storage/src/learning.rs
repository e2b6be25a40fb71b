//! How far the player has got with the puzzles and the course.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use spades_coach::Puzzle;

/// A missed puzzle comes back after this many others.
const BACK_AFTER: u32 = 5;
/// How unsure a puzzle's own rating is.
const PUZZLE_DEVIATION: f64 = 100.0;
/// Above this deviation, a player's rating is provisional.
const PROVISIONAL: f64 = 110.0;
/// A new puzzle is one of this many nearest to the player's rating.
const NEAREST: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Solving {
    rating: f64,
    deviation: f64,
    volatility: f64,
    answers: u32,
    solved: BTreeSet<String>,
    /// With the number of answers at which each is due again.
    missed: BTreeMap<String, u32>,
}

impl Default for Solving {
    fn default() -> Solving {
        let Glicko2Rating { deviation, volatility, .. } = Glicko2Rating::new();
        let (solved, missed) = Default::default();
        Solving { rating: 1200.0, deviation, volatility, answers: 0, solved, missed }
    }
}

impl Solving {
    pub fn rating(&self) -> i32 {
        self.rating.round() as i32
    }

    pub fn is_provisional(&self) -> bool {
        self.deviation > PROVISIONAL
    }

    pub fn solved(&self) -> usize {
        self.solved.len()
    }

    pub fn has_missed(&self, id: &str) -> bool {
        self.missed.contains_key(id)
    }

    /// Only the first answer to a puzzle moves the rating. A miss is made good only once it is due,
    /// since until then the answer is fresh in mind.
    pub fn answer(&mut self, puzzle: &Puzzle, is_right: bool) {
        let id = puzzle.id();
        if !self.solved.contains(&id) && !self.has_missed(&id) {
            let Solving { rating, deviation, volatility, .. } = *self;
            let own = Glicko2Rating { rating, deviation, volatility };
            let its = Glicko2Rating {
                rating: puzzle.rating.into(),
                deviation: PUZZLE_DEVIATION,
                volatility,
            };
            let outcome = if is_right { Outcomes::WIN } else { Outcomes::LOSS };
            let (new, _) = glicko2(&own, &its, &outcome, &Glicko2Config::new());
            (self.rating, self.deviation, self.volatility) =
                (new.rating, new.deviation, new.volatility);
        }
        let is_early = self.missed.get(&id).is_some_and(|&due| due > self.answers);
        self.answers = self.answers.saturating_add(1);
        if !is_right {
            self.solved.remove(&id);
            self.missed.insert(id, self.answers.saturating_add(BACK_AFTER));
        } else if !is_early {
            self.missed.remove(&id);
            self.solved.insert(id);
        }
    }

    /// A missed puzzle that is due, or else a new one near the player's rating, or else any.
    /// `luck` is a random number.
    pub fn next<'a>(&self, among: &[&'a Puzzle], luck: usize) -> Option<&'a Puzzle> {
        let is_due =
            |it: &&Puzzle| self.missed.get(&it.id()).is_some_and(|&due| due <= self.answers);
        let is_new = |it: &&Puzzle| !self.solved.contains(&it.id()) && !self.has_missed(&it.id());
        let mut new = Vec::from_iter(among.iter().copied().filter(is_new));
        // Many puzzles share a rating, so luck breaks the ties too.
        let turn = luck.checked_rem(new.len()).unwrap_or(0);
        new.rotate_left(turn);
        new.sort_by_key(|puzzle| i32::from(puzzle.rating).abs_diff(self.rating()) / 100);
        new.truncate(NEAREST);
        let any = if new.is_empty() { among } else { &new };
        among.iter().copied().find(is_due).or(luck.checked_rem(any.len()).map(|at| any[at]))
    }

    /// The rating that rests on more answers stands.
    pub(crate) fn merge(self, other: Solving) -> Solving {
        let (mut more, fewer) =
            if other.answers > self.answers { (other, self) } else { (self, other) };
        more.solved.extend(fewer.solved.into_iter().filter(|id| !more.missed.contains_key(id)));
        for (id, due) in fewer.missed.into_iter().filter(|(id, _)| !more.solved.contains(id)) {
            more.missed.entry(id).or_insert(due);
        }
        more
    }
}

/// The lessons that have been finished.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    pub finished: BTreeSet<String>,
}

impl Course {
    pub(crate) fn merge(mut self, other: Course) -> Course {
        self.finished.extend(other.finished);
        self
    }
}

#[cfg(test)]
mod tests {
    use spades_coach::puzzles;

    use super::*;

    #[test]
    fn only_a_first_answer_moves_the_rating() {
        let (puzzle, fresh) = (&puzzles()[0], Solving::default());
        let [mut right, mut wrong] = [fresh.clone(), fresh.clone()];
        right.answer(puzzle, true);
        wrong.answer(puzzle, false);
        assert!(wrong.rating() < fresh.rating() && fresh.rating() < right.rating());
        let before = wrong.rating();
        wrong.answer(puzzle, true);
        assert_eq!((wrong.rating(), wrong.solved()), (before, 0));
    }

    #[test]
    fn a_missed_puzzle_comes_back_after_five_new_ones_and_then_no_more() {
        let (all, mut solving) = (puzzles(), Solving::default());
        let among = Vec::from_iter(&all);
        let mut ids = Vec::new();
        for luck in 0..20 {
            let puzzle = solving.next(&among, luck * 7919).unwrap();
            solving.answer(puzzle, luck > 0);
            ids.push(puzzle.id());
        }
        assert_eq!(ids[6], ids[0]);
        assert_eq!((BTreeSet::from_iter(&ids).len(), solving.solved()), (19, 19));
    }

    #[test]
    fn two_devices_keep_each_others_puzzles_and_a_second_import_changes_nothing() {
        let (all, mut here, mut there) = (puzzles(), Solving::default(), Solving::default());
        here.answer(&all[0], false);
        (1..3).for_each(|at| there.answer(&all[at], true));
        let both = here.merge(there.clone());
        assert_eq!(
            (both.rating(), both.solved(), both.has_missed(&all[0].id())),
            (there.rating(), 2, true)
        );
        assert_eq!(both.clone().merge(there), both);
    }
}
