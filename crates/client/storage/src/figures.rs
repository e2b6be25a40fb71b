//! A player's statistics, worked out from their matches.

use serde::{Deserialize, Serialize};
use spades_rules::Preset;

use crate::summary::{Fate, Summary, Tries};

/// The figures for one preset. Matches with a hint or an undo have rows of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// `None` gathers all house rules.
    pub preset: Option<Preset>,
    pub assisted: bool,
    pub played: u32,
    pub won: u32,
    pub streak: u32,
    pub best_streak: u32,
    pub best_score: Option<i32>,
    pub nils: Tries,
    pub blind_nils: Tries,
}

#[derive(Debug, Default)]
pub(crate) struct Figures(pub(crate) Vec<Row>);

impl Figures {
    pub(crate) fn row(&mut self, preset: Option<Preset>, assisted: bool) -> &mut Row {
        let found = self.0.iter().position(|row| (row.preset, row.assisted) == (preset, assisted));
        let at = found.unwrap_or_else(|| {
            self.0.push(Row { preset, assisted, ..Row::default() });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    /// Adds figures whose matches are not known.
    pub(crate) fn add_row(&mut self, other: &Row) {
        let row = self.row(other.preset, other.assisted);
        row.played = row.played.saturating_add(other.played);
        row.won = row.won.saturating_add(other.won);
        row.streak = row.streak.max(other.streak);
        row.best_streak = row.best_streak.max(other.best_streak);
        row.best_score = row.best_score.max(other.best_score);
        row.add_nils(other.nils, other.blind_nils);
    }

    /// Adds the latest match. One that was given up is a loss.
    pub(crate) fn add_match(&mut self, summary: &Summary) {
        let row = self.row(summary.preset, summary.assisted);
        row.played = row.played.saturating_add(1);
        row.add_nils(summary.nils, summary.blind_nils);
        if summary.fate == Fate::Won {
            (row.won, row.streak) = (row.won.saturating_add(1), row.streak.saturating_add(1));
            row.best_streak = row.best_streak.max(row.streak);
            row.best_score = row.best_score.max(Some(summary.scores[0]));
        } else {
            // Both rows, or a hint taken on the way to a loss would save the unassisted streak.
            let rows = self.0.iter_mut().filter(|row| row.preset == summary.preset);
            rows.for_each(|row| row.streak = 0);
        }
    }

    /// A match in progress counts only by its Nils.
    pub(crate) fn add_playing(&mut self, summary: &Summary) {
        if summary.nils.tried + summary.blind_nils.tried > 0 {
            self.row(summary.preset, summary.assisted).add_nils(summary.nils, summary.blind_nils);
        }
    }
}

impl Row {
    fn add_nils(&mut self, nils: Tries, blind: Tries) {
        for (sum, more) in [(&mut self.nils, nils), (&mut self.blind_nils, blind)] {
            sum.tried = sum.tried.saturating_add(more.tried);
            sum.made = sum.made.saturating_add(more.made);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_ends_the_streak_even_if_assisted_and_keeps_the_bests() {
        let mut figures = Figures::default();
        let matches = [(Fate::Won, 510), (Fate::Won, 560), (Fate::Lost, 570), (Fate::Won, 505)];
        for (fate, score) in matches {
            let (scores, assisted) = ([score, 0], fate == Fate::Lost);
            figures.add_match(&Summary { fate, scores, assisted, ..Summary::default() });
        }
        let row = figures.row(None, false);
        assert_eq!((row.played, row.won, row.streak, row.best_streak), (3, 3, 1, 2));
        assert_eq!(row.best_score, Some(560));
    }
}
