//! Hints, reasons and reviews, on top of the expert's search. A [`Coach`] is given one seat's
//! [`View`](spades_rules::View), so neither a hint nor a verdict can use hindsight.
//!
//! ```
//! use spades_coach::{Coach, Wording};
//! use spades_rules::{DealKey, Game, Rules};
//!
//! let mut game = Game::new(Rules::default());
//! game.deal_by(&DealKey::new("example"))?;
//! let view = game.view(game.turn());
//! let advice = Coach::default().hint(&view, 0).expect("it is this seat's turn");
//! let wording = Wording::new(view.rules, Vec::new());
//! println!("{}: {}", wording.action(advice.best), wording.reason(&advice.reason));
//! # Ok::<(), spades_rules::Refusal>(())
//! ```

mod accuracy;
mod advice;
mod cause;
mod daily;
mod excerpt;
mod first_reasons;
mod grade;
mod link;
mod luck;
mod puzzle;
mod question;
mod reason;
mod stakes;
mod theme;
mod turns;
mod verdict;
mod wording;

pub use accuracy::{Accuracy, Split, Strength};
pub use advice::{Advice, Choice, Coach, Comparison};
pub use cause::{Cause, causes};
pub use daily::{as_played, daily_deal};
pub use excerpt::excerpt;
pub use first_reasons::{Evidence, Fact, Hope};
pub use grade::Grade;
pub use link::{LinkError, read_link, write_link};
pub use luck::{Count, Luck};
pub use puzzle::{Puzzle, puzzles};
pub use question::{Account, Answer, Question};
pub use reason::Reason;
pub use stakes::{Yardstick, chance_after, chance_before};
pub use theme::Theme;
pub use turns::{Turn, turns};
pub use verdict::Verdict;
pub use wording::Wording;
