//! The daily deals that have been played.

use serde::{Deserialize, Serialize};
use spades_ui::{Slot, signed};

pub(crate) const STORED: Slot<Days> = Slot::new("spades.daily", 1, "daily results");

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Days {
    /// The oldest first.
    pub(super) days: Vec<Day>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Day {
    /// Days since 1970, by the player's own calendar.
    pub(super) number: u16,
    /// The side's points in each hand.
    pub(super) points: Vec<i16>,
    /// The same with Expert in the player's seat, as far as it has played.
    pub(super) par: Vec<i16>,
    pub(super) assisted: bool,
}

impl Days {
    /// Adds the dates that are new. A date's first result stands.
    pub(crate) fn merge(&mut self, other: Days) {
        self.days.extend(other.days);
        self.days.sort_by_key(|day| day.number);
        self.days.dedup_by_key(|day| day.number);
    }

    pub(super) fn get(&self, number: u16) -> Option<&Day> {
        self.days.iter().find(|day| day.number == number)
    }

    /// The days in a row that end today, or yesterday while today is still to be played.
    pub(super) fn streak(&self, today: u16) -> usize {
        let end = today + u16::from(self.get(today).is_some());
        (0..end).rev().take_while(|&number| self.get(number).is_some()).count()
    }
}

impl Day {
    pub(super) fn has_par(&self) -> bool {
        self.par.len() >= self.points.len()
    }

    /// The player's score, then Expert's.
    pub(super) fn totals(&self) -> [i32; 2] {
        [&self.points, &self.par].map(|hands| hands.iter().copied().map(i32::from).sum())
    }

    /// Tells how each hand went beside Expert's, and nothing of its cards or bids.
    pub(super) fn share_line(&self, date: &str, streak: usize) -> String {
        let square = |(&own, &par): (&i16, &i16)| match i32::from(own) - i32::from(par) {
            10.. => '🟩',
            -9..10 => '🟨',
            _ => '🟥',
        };
        let squares: String = self.points.iter().zip(&self.par).map(square).collect();
        let ([own, par], assisted) = (self.totals(), if self.assisted { ", assisted" } else { "" });
        format!(
            "Spades daily {date} {squares} {} against Expert{assisted} · streak {streak}",
            signed(own - par)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored() -> Days {
        STORED.decode(include_str!("../../fixtures/daily-1.json")).unwrap()
    }

    #[test]
    fn a_streak_lasts_until_a_day_is_missed() {
        assert_eq!([20811, 20812, 20813].map(|today| stored().streak(today)), [2, 2, 0]);
    }

    #[test]
    fn a_dates_first_result_stands() {
        let mut days = stored();
        let day = |number| Day { number, points: vec![0; 4], par: Vec::new(), assisted: false };
        days.merge(Days { days: vec![day(20809), day(20811)] });
        assert_eq!((days.streak(20811), days.get(20811)), (4, stored().get(20811)));
    }

    #[test]
    fn the_share_line_spoils_nothing() {
        assert_eq!(
            stored().get(20811).unwrap().share_line("2026-12-24", 2),
            "Spades daily 2026-12-24 🟩🟨🟥🟨 −79 against Expert, assisted · streak 2"
        );
    }
}
