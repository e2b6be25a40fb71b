//! The daily deals that have been played.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Days {
    /// The oldest first.
    pub days: Vec<Day>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    /// Days since 1970, by the player's own calendar.
    pub number: u16,
    /// The side's points in each hand.
    pub points: Vec<i16>,
    /// The same with Expert in the player's seat, as far as it has played.
    pub par: Vec<i16>,
    pub assisted: bool,
}

impl Days {
    /// Adds the dates that are new. A date's first result stands.
    pub fn merge(mut self, other: Days) -> Days {
        self.days.extend(other.days);
        self.days.sort_by_key(|day| day.number);
        self.days.dedup_by_key(|day| day.number);
        self
    }

    pub fn get(&self, number: u16) -> Option<&Day> {
        self.days.iter().find(|day| day.number == number)
    }

    /// The days in a row that end today, or yesterday while today is still to be played.
    pub fn streak(&self, today: u16) -> usize {
        let end = today + u16::from(self.get(today).is_some());
        (0..end).rev().take_while(|&number| self.get(number).is_some()).count()
    }
}

impl Day {
    /// How many hands the daily deal has.
    pub const HANDS: usize = 4;

    pub fn has_par(&self) -> bool {
        self.par.len() >= self.points.len()
    }

    /// The player's score, then Expert's.
    pub fn totals(&self) -> [i32; 2] {
        [&self.points, &self.par].map(|hands| hands.iter().copied().map(i32::from).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored() -> Days {
        serde_json::from_str(include_str!("../fixtures/daily-1.json")).unwrap()
    }

    #[test]
    fn a_streak_lasts_until_a_day_is_missed() {
        assert_eq!([20811, 20812, 20813].map(|today| stored().streak(today)), [2, 2, 0]);
    }

    #[test]
    fn a_dates_first_result_stands() {
        let day = |number| Day { number, points: vec![0; 4], par: Vec::new(), assisted: false };
        let days = stored().merge(Days { days: vec![day(20809), day(20811)] });
        assert_eq!((days.streak(20811), days.get(20811)), (4, stored().get(20811)));
    }
}
