//! The course. Each lesson is a file in `lessons`, and the site is not built unless they all [`check`].

use serde::Deserialize;
use serde_json::Value;
use spades_rules::{Action, Face, Record, Seat};

macro_rules! files {
    ($($key:literal),+) => { [$(($key, include_str!(concat!("../lessons/", $key, ".json")))),+] };
}

/// The lesson that is the guided first hand: its pages come before the deal.
pub const FIRST: &str = "first-trick";
const FIRST_FILE: (&str, &str) = files!["first-trick"][0];
/// The rest, in the course's order.
const FILES: [(&str, &str); 11] = files![
    "counting",
    "contract",
    "bags",
    "nil",
    "covering",
    "breaking-nil",
    "setting",
    "trumps",
    "score",
    "signals",
    "jokers"
];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lesson {
    /// Its file's name, which addresses and stored progress use.
    #[serde(skip)]
    pub key: &'static str,
    pub title: String,
    pub summary: String,
    pub pages: Vec<Page>,
    #[serde(default)]
    pub exercises: Vec<Exercise>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Page {
    pub title: String,
    /// A picture, in the record's notation.
    pub cards: Vec<String>,
    /// The one of them to look at.
    pub marked: Option<String>,
    pub text: String,
}

/// A position with seat 0 to act.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Exercise {
    pub question: String,
    record: Value,
    accept: Vec<Value>,
    /// Shown once it is answered.
    pub tip: String,
}

#[derive(Debug, thiserror::Error)]
#[error("the lesson {lesson}.json is wrong: {why}")]
pub struct LessonError {
    lesson: &'static str,
    why: String,
}

impl Exercise {
    /// Its record and its right answers.
    pub fn position(&self) -> Result<(Record, Vec<Action>), String> {
        let record =
            Record::read(self.record.to_string().as_bytes()).map_err(|it| it.to_string())?;
        let legal = record.replay().map_err(|it| it.to_string())?.view(Seat::new(0)).legal;
        let is_right = |action: &&Action| self.accept.contains(&action.to_json(&record.rules));
        let accept = Vec::from_iter(legal.iter().filter(is_right).copied());
        match accept.len() {
            count if count < self.accept.len() => Err("seat 0 may not give every answer".into()),
            count if count == 0 || count == legal.len() => {
                Err("it needs a right and a wrong answer".into())
            }
            _ => Ok((record, accept)),
        }
    }
}

impl Lesson {
    fn read((key, text): (&'static str, &str)) -> Result<Lesson, LessonError> {
        let lesson = serde_json::from_str(text)
            .map_err(|it| LessonError { lesson: key, why: it.to_string() })?;
        Ok(Lesson { key, ..lesson })
    }

    fn check(&self) -> Result<(), LessonError> {
        let wrong = |why| LessonError { lesson: self.key, why };
        for Page { title, cards, marked, .. } in &self.pages {
            let is_card =
                |code: &String| code.parse::<Face>().is_ok_and(|it| it.to_string() == *code);
            if !cards.iter().all(is_card) || marked.as_ref().is_some_and(|it| !cards.contains(it)) {
                return Err(wrong(format!("the page “{title}” has a wrong card")));
            }
        }
        for (exercise, number) in self.exercises.iter().zip(1..) {
            exercise.position().map_err(|why| wrong(format!("exercise {number}: {why}")))?;
        }
        Ok(())
    }
}

/// Apart from [`lessons`], so that the table's download holds only this one.
pub fn first_lesson() -> Lesson {
    Lesson::read(FIRST_FILE).expect("the build checks every lesson")
}

pub fn lessons() -> Vec<Lesson> {
    let rest = FILES.map(|file| Lesson::read(file).expect("the build checks every lesson"));
    [first_lesson()].into_iter().chain(rest).collect()
}

/// Every file reads, every position is legal, and every answer can be given.
pub fn check() -> Result<(), LessonError> {
    [FIRST_FILE].into_iter().chain(FILES).try_for_each(|file| Lesson::read(file)?.check())
}

#[cfg(test)]
mod tests {
    use spades_coach::Coach;

    use super::*;

    #[test]
    fn the_coach_names_each_answer_and_accepts_no_other() {
        check().unwrap();
        for lesson in lessons() {
            for exercise in &lesson.exercises {
                let (record, accept) = exercise.position().unwrap();
                let view = record.replay().unwrap().view(Seat::new(0));
                let advice = Coach::default().hint(&view, 0).unwrap();
                for choice in &advice.choices {
                    let is_right = accept.contains(&choice.action);
                    assert_eq!(
                        advice.accepts(choice),
                        is_right,
                        "{}: {choice:?}",
                        exercise.question
                    );
                }
            }
        }
    }

    #[test]
    fn a_wrong_lesson_is_refused_with_its_name_and_place() {
        let (key, text) = FILES[0];
        let why = |change: fn(&mut Value)| {
            let mut lesson = serde_json::from_str(text).unwrap();
            change(&mut lesson);
            Lesson::read((key, &lesson.to_string()))
                .and_then(|it| it.check())
                .unwrap_err()
                .to_string()
        };
        assert!(
            why(|it| it["pages"][0]["cards"][0] = "1X".into())
                .contains("counting.json is wrong: the page")
        );
        assert!(
            why(|it| it["exercises"][1]["accept"][0] = 14.into())
                .contains("exercise 2: seat 0 may not")
        );
        assert!(
            why(|it| it["exercises"][0]["record"]["hands"][0]["deal"][0] = "AS".into())
                .contains("exercise 1: hand 1")
        );
    }
}
