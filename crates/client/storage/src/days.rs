//! The daily deals that have been played.

use serde::{Deserialize, Serialize};
use spades_coach::Accuracy;

use crate::game::SavedGame;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Days {
    /// The oldest first.
    pub days: Vec<Day>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub begun: Vec<Begun>,
}

/// A daily deal that is not finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Begun {
    pub number: u16,
    pub late: bool,
    /// As far as it had got when another day's took its place on the table.
    pub paused: Option<SavedGame>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Day {
    /// Days since 1970, by the player's own calendar.
    pub number: u16,
    /// The side's points in each hand.
    pub points: Vec<i16>,
    /// The same with Expert in the player's seat, as far as it has played.
    pub par: Vec<i16>,
    pub assisted: bool,
    /// Of each hand, once all are reviewed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub accuracy: Vec<Accuracy>,
    /// Whether it was begun after its day, so that it is no part of a streak.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
}

impl Days {
    /// Adds the dates that are new. A date's first result stands.
    pub fn merge(mut self, other: Days) -> Days {
        self.days.extend(other.days);
        self.days.sort_by_key(|day| day.number);
        self.days.dedup_by_key(|day| day.number);
        self.begun.extend(other.begun);
        self.begun.sort_by_key(|begun| begun.number);
        self.begun.dedup_by_key(|begun| begun.number);
        self.begun.retain(|begun| self.days.iter().all(|day| day.number != begun.number));
        self
    }

    pub fn begun(&self, number: u16) -> Option<&Begun> {
        self.begun.iter().find(|begun| begun.number == number)
    }

    /// Changes a day's result, if it has one.
    pub fn change(&mut self, number: u16, change: impl FnOnce(&mut Day)) {
        self.days.iter_mut().find(|day| day.number == number).map(change);
    }

    pub fn get(&self, number: u16) -> Option<&Day> {
        self.days.iter().find(|day| day.number == number)
    }

    /// The days in a row that end today, or yesterday while today is still to be played.
    pub fn streak(&self, today: u16) -> usize {
        let counts = |&number: &u16| self.get(number).is_some_and(|day| !day.late);
        (0..today + u16::from(counts(&today))).rev().take_while(counts).count()
    }
}

impl Day {
    /// How many hands the daily deal has.
    pub const HANDS: usize = 4;

    pub fn has_par(&self) -> bool {
        self.par.len() >= self.points.len()
    }

    /// The headline, once it is known.
    pub fn accuracy(&self) -> Option<u8> {
        (!self.accuracy.is_empty())
            .then(|| self.accuracy.iter().copied().sum::<Accuracy>().rounded())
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
    fn a_day_that_is_caught_up_later_mends_no_streak() {
        let late = Day { number: 20812, late: true, ..Day::default() };
        assert_eq!(stored().merge(Days { days: vec![late], ..Days::default() }).streak(20813), 0);
    }

    #[test]
    fn a_dates_first_result_stands() {
        let day = |number| Day { number, points: vec![0; 4], ..Day::default() };
        let days = stored().merge(Days { days: vec![day(20809), day(20811)], ..Days::default() });
        assert_eq!((days.streak(20811), days.get(20811)), (4, stored().get(20811)));
    }
}
