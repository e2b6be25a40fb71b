//! A table that an event has seated: what the event wants of it, and what it reports back.

use serde::{Deserialize, Serialize};
use spades_rules::{Game, Outcome, Side, Standing};

use crate::{Name, PlayerId, Settings, Token};

/// How a table should stand. The hall is told again whenever it may have changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub link: Token,
    pub terms: Terms,
    pub settings: Settings,
    /// What the rules are called.
    pub house: String,
    /// By seat. `None` is a bot, and a name with no player is someone who has no phone.
    pub seats: Vec<Option<(Name, Option<PlayerId>)>>,
    /// It has been dealt before, so it is not dealt afresh if the hall no longer has it.
    pub begun: bool,
}

/// The part of a [`Fixture`] that its room stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The event's link.
    pub event: Token,
    pub table: u32,
    /// No hand is dealt after this time.
    pub ends_at: Option<u64>,
    /// Whether a tie plays on past that time.
    pub needs_winner: bool,
    /// The source of the deals and of the bots' choices, if other tables have the same.
    pub same_deals: Option<Token>,
}

impl Terms {
    /// The secret of the deal key that tables with these deals share.
    pub fn deal_secret(same_deals: Token) -> String {
        same_deals.derive("deals").reveal()
    }
}

/// What the people at an event's table are told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AtEvent {
    pub event: Token,
    pub table: u32,
    /// Others have yet to play these deals.
    pub secret_deals: bool,
}

/// Where a match stands, on screens or on a pad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// By side.
    pub scores: Vec<i32>,
    /// For each scored hand: what side 0 gained, less the most that another side did.
    pub margins: Vec<i32>,
    pub outcome: Option<Outcome>,
}

impl Progress {
    /// In a margin a bag costs its share of the penalty, so that no one hand bears all of it.
    pub fn of(game: &Game) -> Progress {
        let (rules, options) = (game.rules(), game.rules().options());
        let worth = |standing: &Standing, side: Side| {
            let bags = i32::from(standing.bags[side]) * options.bag_penalty;
            standing.scores[side] - options.bag_limit.map_or(0, |limit| bags / i32::from(limit))
        };
        let mut before = Standing::default();
        let margins = game.sheet().iter().map(|hand| {
            let before = std::mem::replace(&mut before, hand.after);
            let gain = |side| worth(&hand.after, side) - worth(&before, side);
            gain(Side::new(0)) - rules.sides().skip(1).map(gain).max().unwrap_or(0)
        });
        Progress {
            margins: margins.collect(),
            scores: rules.sides().map(|side| game.standing().scores[side]).collect(),
            outcome: game.outcome(),
        }
    }
}

/// It is committed with the action that brought it about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableReport {
    pub event: Token,
    pub table: u32,
    pub progress: Progress,
    /// The finished hands, if the deals are secret. The event gives them out once it closes.
    pub record: Option<String>,
}
