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

mod advice;
mod daily;
mod excerpt;
mod fact;
mod link;
mod looks;
mod luck;
mod question;
mod reason;
mod stakes;
mod turns;
mod verdict;
mod wording;

pub use advice::{Advice, Choice, Coach, Comparison};
pub use daily::daily_deal;
pub use excerpt::excerpt;
pub use fact::Fact;
pub use link::{LinkError, read_link, write_link};
pub use luck::{Count, Luck};
pub use question::{Account, Answer, Question};
pub use reason::{Evidence, Hope, Reason};
pub use stakes::{Yardstick, chance_after, chance_before};
pub use turns::{Turn, turns};
pub use verdict::Verdict;
pub use wording::Wording;
