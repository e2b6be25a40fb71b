//! What the organiser chooses.

use serde::{Deserialize, Serialize};
use spades_room::Settings;
use spades_rules::{Options, Rules};

use crate::Refusal;
use crate::schedule::Shape;

pub(crate) const MINUTE_MS: u64 = 60_000;
const MOST_TITLE_CHARS: usize = 60;
const MOST_DAYS: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Rotating,
    RoundRobin,
    Knockout,
    SameDeals,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Format::Rotating => "Rotating partners",
            Format::RoundRobin => "Round robin",
            Format::Knockout => "Knockout",
            Format::SameDeals => "Same deals",
        }
    }
}

/// The rules' own endings hold under each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoundEnd {
    Score,
    Hands(u16),
    Minutes(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Where {
    Cards,
    Screens,
    Both,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    pub format: Format,
    /// What the rules are called.
    pub house: String,
    pub table: Settings,
    pub round_end: RoundEnd,
    pub played: Where,
    /// `None` is as many as the format takes.
    pub rounds: Option<u16>,
    /// In a knockout: whether it takes two losses to go out.
    pub double: bool,
    /// In a knockout: whether the list's order is the seeding.
    pub seeded: bool,
    /// With rotating partners: whether bots make up the last table, so that nobody sits out.
    pub bots_fill: bool,
    /// With the same deals: how many, and when they close.
    pub deals: u16,
    pub deadline: u64,
}

impl Setup {
    pub fn new(name: &str, rules: Rules) -> Setup {
        Setup {
            name: name.into(),
            format: Format::Rotating,
            house: String::new(),
            table: Settings { rules, ..Settings::default() },
            round_end: RoundEnd::Hands(4),
            played: Where::Both,
            rounds: None,
            double: false,
            seeded: false,
            bots_fill: false,
            deals: 8,
            deadline: 0,
        }
    }

    /// Whether people enter as pairs, and keep their partners.
    pub fn has_pairs(&self) -> bool {
        let (players, sides) = self.table.rules.seating();
        players > sides && matches!(self.format, Format::RoundRobin | Format::Knockout)
    }

    /// Whether a round sat out is half a win, because not everyone will play as many.
    pub fn rewards_sitting_out(&self) -> bool {
        self.format == Format::Rotating
            || self.format == Format::RoundRobin && self.shape().sides > 2
    }

    /// The rules as a table plays them.
    pub fn rules(&self) -> Rules {
        self.options().and_then(|it| Rules::new(it).ok()).unwrap_or(self.table.rules)
    }

    /// `None` if they are the rules' own.
    fn options(&self) -> Option<Options> {
        let mut options = *self.table.rules.options();
        match (self.format, self.round_end) {
            (Format::SameDeals, _) => {
                // Nothing may end one player's deals sooner than another's.
                (options.target, options.floor, options.sets_to_lose) = (5000, None, None);
                (options.boston, options.first_hand_bids_itself) = (false, false);
                options.hand_limit = Some(self.deals);
            }
            (_, RoundEnd::Hands(hands)) => options.hand_limit = Some(hands),
            _ => return None,
        }
        Some(options)
    }

    pub(crate) fn shape(&self) -> Shape {
        let (players, sides) = self.table.rules.seating();
        Shape { seats: if self.format == Format::Rotating { players } else { sides }, sides }
    }

    /// Tidied, or else what is wrong with it. A deadline that is `unchanged` may have passed.
    pub(crate) fn checked(mut self, now: u64, unchanged: Option<u64>) -> Result<Setup, Refusal> {
        self.name = title(&self.name, "the event")?;
        self.house = spades_house::House::new(&self.house, self.table.rules).name().into();
        let within = |what: &str, number: u16, most: u16| match (1..=most).contains(&number) {
            true => Ok(()),
            false => Err(format!("The number of {what} must be from 1 to {most}.")),
        };
        self.rounds.map_or(Ok(()), |rounds| within("rounds", rounds, 255))?;
        match (self.format, self.round_end) {
            (Format::SameDeals, _) => within("deals", self.deals, 16),
            (_, RoundEnd::Hands(hands)) => within("hands", hands, 50),
            (_, RoundEnd::Minutes(minutes)) => within("minutes", minutes, 240),
            (_, RoundEnd::Score) => Ok(()),
        }?;
        if self.table.clock.is_some_and(|seconds| seconds < Settings::SHORTEST_CLOCK) {
            return Err(spades_room::Objection::ShortClock.to_string());
        }
        self.options()
            .map(Rules::new)
            .transpose()
            .map_err(|why| format!("These rules do not fit: {why}."))?;
        let has_new_deadline = self.format == Format::SameDeals && unchanged != Some(self.deadline);
        if has_new_deadline && self.deadline <= now {
            Err("The deadline has passed already. Choose a later one.".into())
        } else if has_new_deadline && self.deadline > now + MOST_DAYS * 24 * 60 * MINUTE_MS {
            Err(format!("The deadline can be up to {MOST_DAYS} days away."))
        } else if self.format == Format::Knockout && self.double && self.shape().sides > 2 {
            Err("A double knockout needs rules with two sides at a table.".into())
        } else {
            Ok(self)
        }
    }
}

/// The name of an event or a club, on one line.
pub(crate) fn title(typed: &str, of: &str) -> Result<String, Refusal> {
    let title = spades_room::one_line(typed).ok_or(format!("Type a name for {of}."))?;
    if title.chars().count() > MOST_TITLE_CHARS {
        return Err(format!("The name of {of} can have up to {MOST_TITLE_CHARS} characters."));
    }
    Ok(title)
}
