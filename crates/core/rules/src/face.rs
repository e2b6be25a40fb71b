//! What is printed on a card.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    pub const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }

    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// `"spades"`.
    pub const fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }

    fn from_char(mark: char) -> Option<Suit> {
        match mark {
            'C' | '♣' | '♧' => Some(Suit::Clubs),
            'D' | '♦' | '♢' => Some(Suit::Diamonds),
            'H' | '♥' | '♡' | '❤' => Some(Suit::Hearts),
            'S' | '♠' | '♤' => Some(Suit::Spades),
            _ => None,
        }
    }
}

/// A card as printed, whatever the deck makes of it. [`Rules::card`](crate::Rules::card) gives the
/// [`Card`](crate::Card) that it plays as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face(u8);

const RANK_LETTERS: &str = "23456789TJQKA";
const RANK_NAMES: [&str; 13] =
    ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"];

impl Face {
    pub const LITTLE_JOKER: Face = Face(52);
    pub const BIG_JOKER: Face = Face(53);

    /// `rank` runs from 2 to 14, the ace.
    pub(crate) const fn new(rank: u8, suit: Suit) -> Face {
        Face(suit as u8 * 13 + rank - 2)
    }

    /// Every face, in the order that a pack has before its shuffle.
    pub(crate) fn all() -> impl Iterator<Item = Face> {
        (0..=Self::BIG_JOKER.0).map(Face)
    }

    /// The printed suit; a joker has none.
    pub fn suit(self) -> Option<Suit> {
        Suit::ALL.get(usize::from(self.0 / 13)).copied()
    }

    /// From 2 to 14, the ace; a joker has none.
    pub fn rank(self) -> Option<u8> {
        self.suit().map(|_| self.0 % 13 + 2)
    }

    /// As it is spoken: `Ace of spades`, `10 of hearts`, `Big joker`.
    pub fn name(self) -> String {
        match self.suit() {
            Some(suit) => format!("{} of {}", RANK_NAMES[usize::from(self.0 % 13)], suit.name()),
            None if self == Face::BIG_JOKER => "Big joker".into(),
            None => "Little joker".into(),
        }
    }

    /// As it is written for players: `A♠`, `10♥`, `Big joker`.
    pub fn short_name(self) -> String {
        match self.suit() {
            Some(suit) if self.rank() == Some(10) => format!("10{}", suit.symbol()),
            Some(suit) => format!("{}{}", self.rank_letter(), suit.symbol()),
            None => self.name(),
        }
    }

    fn rank_letter(self) -> char {
        char::from(RANK_LETTERS.as_bytes()[usize::from(self.0 % 13)])
    }
}

/// The notation of records: `AS`, `TH`, `BJ`.
impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.suit() {
            Some(suit) => write!(f, "{}{}", self.rank_letter(), suit.letter()),
            None if *self == Face::BIG_JOKER => f.write_str("BJ"),
            None => f.write_str("LJ"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a card; write the rank, then the suit, as in AS, TH or 2C")]
pub struct NotACard(String);

impl FromStr for Face {
    type Err = NotACard;

    fn from_str(text: &str) -> Result<Face, NotACard> {
        // Phone keyboards follow a suit symbol with a variation selector.
        let tidy = text.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']);
        let tidy = tidy.to_ascii_uppercase().replacen("10", "T", 1);
        let mut marks = tidy.chars();
        let face = match (marks.next(), marks.next(), marks.next()) {
            (Some('B'), Some('J'), None) => Some(Face::BIG_JOKER),
            (Some('L'), Some('J'), None) => Some(Face::LITTLE_JOKER),
            (Some(rank), Some(suit), None) => RANK_LETTERS
                .find(rank)
                .zip(Suit::from_char(suit))
                .map(|(rank, suit)| Face::new(rank as u8 + 2, suit)),
            _ => None,
        };
        face.ok_or_else(|| NotACard(text.chars().take(20).collect()))
    }
}
