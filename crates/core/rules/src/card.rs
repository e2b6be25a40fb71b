//! Cards as they play, and sets of them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use crate::{Rng, Suit};

/// A card under the rules in force: the suit it follows and its strength in that suit.
///
/// Jokers and promoted cards are simply high spades, so play needs no code for them. Cards order by
/// suit, spades last, then by strength. [`Rules::face`](crate::Rules::face) gives what is printed.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct Card(u8);

impl Card {
    /// `strength` is below 16. In a plain suit the 2 has strength 0 and the ace 12.
    #[inline]
    pub const fn new(suit: Suit, strength: u8) -> Card {
        Card((suit as u8) << 4 | strength & 15)
    }

    #[inline]
    pub const fn suit(self) -> Suit {
        match self.0 >> 4 & 3 {
            0 => Suit::Clubs,
            1 => Suit::Diamonds,
            2 => Suit::Hearts,
            _ => Suit::Spades,
        }
    }

    #[inline]
    pub const fn strength(self) -> u8 {
        self.0 & 15
    }

    /// The card's bit in [`Cards::bits`].
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline]
    pub const fn is_spade(self) -> bool {
        self.0 >= 48
    }

    /// Whether this card would take a trick that `best` is winning.
    #[inline]
    pub const fn beats(self, best: Card) -> bool {
        (self.0 > best.0) & (self.is_spade() | (self.0 ^ best.0 < 16))
    }
}

impl TryFrom<u8> for Card {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Card, Self::Error> {
        (index < 64).then_some(Card(index)).ok_or("no pack has such a card")
    }
}

impl From<Card> for u8 {
    fn from(card: Card) -> u8 {
        card.0
    }
}

/// A set of cards: one 16-bit lane a suit, spades highest. Iterates from low to high.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cards(u64);

impl Cards {
    pub const EMPTY: Cards = Cards(0);
    pub const SPADES: Cards = Cards::of_suit(Suit::Spades);

    #[inline]
    pub const fn from_bits(bits: u64) -> Cards {
        Cards(bits)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The whole lane of a suit, whether or not a pack fills it.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Cards {
        Cards(0xffff << (suit as u32 * 16))
    }

    #[inline]
    pub const fn in_suit(self, suit: Suit) -> Cards {
        Cards(self.0 & Cards::of_suit(suit).0)
    }

    /// Those of `card`'s suit that are stronger than it.
    #[inline]
    pub const fn above(self, card: Card) -> Cards {
        Cards(self.in_suit(card.suit()).0 & !1 << card.index())
    }

    /// Those of `card`'s suit that are weaker than it.
    #[inline]
    pub const fn below(self, card: Card) -> Cards {
        Cards(self.in_suit(card.suit()).0 & !(!0 << card.index()))
    }

    /// Those that would take a trick that `best` is winning.
    #[inline]
    pub const fn beating(self, best: Card) -> Cards {
        Cards(self.0 & (Cards::of_suit(best.suit()).0 | Cards::SPADES.0) & !1 << best.index())
    }

    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 == 1
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline]
    pub fn lowest(self) -> Option<Card> {
        (self.0 != 0).then(|| Card(self.0.trailing_zeros() as u8))
    }

    #[inline]
    pub fn highest(self) -> Option<Card> {
        self.0.checked_ilog2().map(|index| Card(index as u8))
    }

    /// These cards, or `others` if there are none.
    #[inline]
    pub fn or(self, others: Cards) -> Cards {
        std::hint::select_unpredictable(self.is_empty(), others, self)
    }

    /// One of the cards, each as likely as the next. The set must not be empty.
    #[inline]
    pub fn pick(self, rng: &mut Rng) -> Card {
        debug_assert!(!self.is_empty());
        // Broadword selection: a loop over the bits would be mispredicted on most cards.
        const ONES: u64 = 0x0101_0101_0101_0101;
        let pairs = self.0 - (self.0 >> 1 & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
        let running = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
        let nth = u64::from(rng.below((running >> 56) as u32));
        // The top bit is set in each byte whose running count is past the card.
        let past = (running + (0x7f - nth) * ONES) & (0x80 * ONES);
        let shift = past.trailing_zeros() & 56;
        let within = nth.wrapping_sub(running << 8 >> shift) as usize & 7;
        Card(shift as u8 + NTH_BIT[usize::from((self.0 >> shift) as u8)][within])
    }
}

/// `NTH_BIT[byte][n]` is the place of the byte's nth set bit.
const NTH_BIT: &[[u8; 8]; 256] = &{
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut rest, mut nth) = (byte as u8, 0);
        while rest != 0 {
            table[byte][nth] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            nth += 1;
        }
        byte += 1;
    }
    table
};

impl From<Card> for Cards {
    #[inline]
    fn from(card: Card) -> Cards {
        Cards(1 << card.index())
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Cards>> $op<T> for Cards {
            type Output = Cards;

            #[inline]
            fn $method(self, other: T) -> Cards {
                let ($a, $b) = (self.0, other.into().0);
                Cards($bits)
            }
        }

        impl<T: Into<Cards>> $assign<T> for Cards {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

#[derive(Clone, Debug)]
pub struct CardsIter(Cards);

impl Iterator for CardsIter {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let card = self.0.lowest()?;
        self.0.0 &= self.0.0 - 1;
        Some(card)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len().into(), Some(self.0.len().into()))
    }
}

impl DoubleEndedIterator for CardsIter {
    #[inline]
    fn next_back(&mut self) -> Option<Card> {
        let card = self.0.highest()?;
        self.0 -= card;
        Some(card)
    }
}

impl IntoIterator for Cards {
    type Item = Card;
    type IntoIter = CardsIter;

    #[inline]
    fn into_iter(self) -> CardsIter {
        CardsIter(self)
    }
}

impl FromIterator<Card> for Cards {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Cards {
        cards.into_iter().fold(Cards::EMPTY, Cards::bitor)
    }
}

impl std::fmt::Debug for Cards {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
