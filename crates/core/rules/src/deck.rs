//! How each deck ranks the faces, and which it leaves out.

use crate::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::{Card, Deck, Face};

const fn two(suit: crate::Suit) -> Face {
    Face::new(2, suit)
}

/// Cards leave the pack in this order until it divides evenly.
const SPARE: [Face; 8] = [
    two(Clubs),
    two(Hearts),
    two(Diamonds),
    two(Spades),
    Face::new(3, Clubs),
    Face::new(3, Hearts),
    Face::new(3, Diamonds),
    Face::new(3, Spades),
];

impl Deck {
    /// The trumps above the ace of spades, from the lowest up.
    pub fn promoted(self) -> &'static [Face] {
        match self {
            Deck::Standard => &[],
            Deck::Jja => &[Face::LITTLE_JOKER, Face::BIG_JOKER],
            Deck::Jjda => const { &[two(Spades), Face::LITTLE_JOKER, Face::BIG_JOKER] },
            Deck::Jjdd => {
                const { &[two(Spades), two(Diamonds), Face::LITTLE_JOKER, Face::BIG_JOKER] }
            }
            Deck::Deuces => const { &[two(Hearts), two(Clubs), two(Diamonds), two(Spades)] },
        }
    }

    /// The rank of the lowest spade.
    fn lowest_spade(self) -> u8 {
        if self.promoted().contains(&two(Spades)) { 3 } else { 2 }
    }

    /// `None` for a joker in a deck that has none.
    pub(crate) fn card(self, face: Face) -> Option<Card> {
        if let Some(place) = self.promoted().iter().position(|&promoted| promoted == face) {
            return Some(Card::new(Spades, 15 - self.lowest_spade() + place as u8));
        }
        let suit = face.suit()?;
        let lowest = if suit == Spades { self.lowest_spade() } else { 2 };
        Some(Card::new(suit, face.rank()? - lowest))
    }

    pub(crate) fn face(self, card: Card) -> Face {
        let rank = card.strength() + if card.is_spade() { self.lowest_spade() } else { 2 };
        match rank.checked_sub(15).and_then(|place| self.promoted().get(usize::from(place))) {
            Some(&promoted) => promoted,
            None => Face::new(rank.min(14), card.suit()),
        }
    }

    pub(crate) fn taken_out(self, players: u8) -> impl Iterator<Item = Face> {
        let size = Face::all().filter_map(|face| self.card(face)).count();
        let spare = size % usize::from(shares(players));
        SPARE.into_iter().filter(move |face| !self.promoted().contains(face)).take(spare)
    }
}

/// How many hands the pack makes. Two players discard half of it as they draw.
pub(crate) fn shares(players: u8) -> u8 {
    if players == 2 { 4 } else { players }
}
