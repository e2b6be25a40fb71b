//! The rules of Spades, with no I/O, clock or entropy.
//!
//! [`Options`] become [`Rules`] through one gate. A [`Game`] takes [`Action`]s and gives each seat a
//! [`View`]. Search runs on [`Play`], the same trick play without the checks.
//!
//! ```
//! use spades_rules::{DealKey, Game, Preset};
//!
//! let mut game = Game::new(Preset::Standard.rules());
//! game.deal_by(&DealKey::new("example"))?;
//! while let Some(seat) = game.turn() {
//!     game.act(seat, game.view(seat).legal[0])?;
//! }
//! assert_eq!(game.sheet()[0].tricks.iter().sum::<u8>(), 13);
//! # Ok::<(), spades_rules::Refusal>(())
//! ```

mod action;
mod auction;
mod card;
mod deal;
mod deck;
mod earlier;
mod exchange;
mod face;
mod game;
mod gate;
mod hand;
mod key;
mod notation;
mod options;
mod preset;
mod random;
mod record;
mod request;
mod rng;
mod rules;
mod score;
mod seat;
mod sheet;
mod signals;
mod standing;
mod talk;
mod tricks;
mod view;

pub use action::{Action, Bid, Refusal};
pub use auction::Auction;
pub use card::{Card, Cards, CardsIter};
pub use deal::{Deal, DealError};
pub use earlier::EarlierHand;
pub use face::{Face, NotACard, Suit};
pub use game::Game;
pub use gate::OptionsError;
pub use key::DealKey;
pub use notation::{FieldError, TextError, decode_text};
pub use options::{
    Bidding, Deck, FailedNil, FirstLead, Misdeal, Options, SetScore, Teams, TwosOut, ZeroBid,
};
pub use preset::Preset;
pub use random::play_random_hands;
pub use record::{Fairness, HandError, HandRecord, Record, RecordError};
pub use rng::Rng;
pub use rules::Rules;
pub use seat::{BySeat, BySide, MAX_SEATS, Seat, Side};
pub use sheet::{Adjustment, LineKind, ScoreLine, ScoredHand};
pub use signals::Signals;
pub use standing::{Ending, MAX_HANDS, Outcome, Standing};
pub use talk::Word;
pub use tricks::{Play, Tricks};
pub use view::{Phase, Trick, View};
