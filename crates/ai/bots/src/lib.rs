//! Computer players. A [`Bot`] is a function of one seat's [`View`](spades_rules::View) and a seed,
//! and gives the same answer on every machine.
//!
//! ```
//! use spades_bots::{Bot, Level};
//! use spades_rules::{DealKey, Game, Rules};
//!
//! let bot = Bot::new(Level::Normal);
//! let mut game = Game::new(Rules::default());
//! game.deal_by(&DealKey::new("example"))?;
//! while let Some(seat) = game.turn() {
//!     let decision = bot.decide(&game.view(seat), 0).expect("it is this seat's turn");
//!     println!("{seat}: {}", decision.reason);
//!     game.act(seat, decision.action)?;
//! }
//! # Ok::<(), spades_rules::Refusal>(())
//! ```

pub mod bench;
mod bidding;
mod bot;
mod cards;
mod draw;
mod easy;
mod ending;
mod exchange;
mod hand_end;
mod layout;
mod level;
mod normal;
mod pass;
mod policy;
mod prospects;
mod reason;
mod search;
pub mod simulator;
mod weights;

pub use bidding::Bidder;
pub use bot::Bot;
pub use level::{Level, UnknownLevel};
pub use policy::Policy;
pub use reason::{
    Aim, Convention, Decision, Explanation, Finding, Gain, Goal, Reason, Speaker, Tactic,
};
pub use search::{Analysis, Budget, Estimate, Part};
pub use spades_net::{Network, NetworkError, Outlook};
pub use weights::built_in_network;
