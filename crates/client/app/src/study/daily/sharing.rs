//! A daily result in a link, and in a line of text. Neither tells anything of the cards.

use spades_storage::Day;
use spades_ui::points;

use crate::route::{Route, Section, field};

/// A friend's result. Anyone can type one, so it is shown and never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Challenge {
    pub(super) accuracy: u8,
    pub(super) score: i16,
    pub(super) assisted: bool,
}

impl Challenge {
    pub(super) fn of(day: &Day) -> Option<Challenge> {
        Some(Challenge {
            accuracy: day.accuracy()?,
            score: day.totals()[0] as i16,
            assisted: day.assisted,
        })
    }

    pub(super) fn read(fields: &str) -> Option<Challenge> {
        // A messenger may take the end of a sentence for part of the link.
        let fields = fields.trim_end_matches(['.', ',', ')', '!', '?']);
        let accuracy = field(fields, "accuracy")?.parse().ok().filter(|&it| it <= 100)?;
        let score = field(fields, "score")?.parse().ok()?;
        Some(Challenge { accuracy, score, assisted: field(fields, "assisted").is_some() })
    }

    /// `accuracy 91 with 240 points`.
    pub(super) fn words(self) -> String {
        let assisted = if self.assisted { ", assisted" } else { "" };
        format!("accuracy {} with {} points{assisted}", self.accuracy, points(self.score.into()))
    }
}

/// The page of a date, with a challenge on it or none.
pub(super) fn route(date: &str, challenge: Option<Challenge>) -> Route {
    let result = challenge.map(|Challenge { accuracy, score, assisted }| {
        format!("{}&score={score}&accuracy={accuracy}", if assisted { "&assisted" } else { "" })
    });
    Route::Learn(Section::Daily, format!("date={date}{}", result.unwrap_or_default()))
}

/// Each square is one hand's accuracy.
pub(super) fn share_line(day: &Day, date: &str, streak: usize) -> String {
    let squares = String::from_iter(day.accuracy.iter().map(|hand| match hand.rounded() {
        85.. => '🟩',
        65.. => '🟨',
        _ => '🟥',
    }));
    let streak = if streak > 0 { format!(" · streak {streak}") } else { String::new() };
    let result = Challenge::of(day).map(|result| format!("{squares} {}", result.words()));
    let result = result.unwrap_or_else(|| format!("{} points", points(day.totals()[0])));
    format!("Spades daily {date} {result}{streak}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day() -> Day {
        let hand = |penalty: f32| {
            serde_json::from_str(&format!(r#"{{"penalty":{penalty},"choices":1}}"#)).unwrap()
        };
        Day {
            points: vec![70, 41, -150, 0],
            accuracy: [0.0, 0.3, 0.9, 0.0].map(hand).into(),
            assisted: true,
            ..Day::default()
        }
    }

    #[test]
    fn the_share_line_leads_with_accuracy() {
        let line =
            "Spades daily 2026-12-24 🟩🟨🟥🟩 accuracy 74 with −39 points, assisted · streak 2";
        assert_eq!(share_line(&day(), "2026-12-24", 2), line);
    }

    #[test]
    fn a_challenge_is_read_as_it_was_written_and_an_impossible_one_is_not() {
        let Route::Learn(_, fields) = route("2026-12-24", Challenge::of(&day())) else { panic!() };
        assert_eq!(Challenge::read(&format!("{fields}).")), Challenge::of(&day()));
        assert_eq!(Challenge::read("date=2026-12-24&score=10&accuracy=101"), None);
    }
}
