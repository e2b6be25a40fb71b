//! How each deck ranks the faces, and which it leaves out.

use crate::Suit::{Clubs, Diamonds, Hearts, Spades};
use crate::{Card, Deck, Face, Options, TwosOut};

const fn two(suit: crate::Suit) -> Face {
    Face::new(2, suit)
}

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
}

/// The cards that leave the pack so that it divides evenly.
pub(crate) fn taken_out(options: &Options) -> impl Iterator<Item = Face> + use<> {
    let deck = options.deck;
    let twos = match options.twos_out {
        TwosOut::ClubsHearts => [Clubs, Hearts, Diamonds, Spades],
        TwosOut::DiamondsHearts => [Diamonds, Hearts, Clubs, Spades],
        TwosOut::ClubsDiamonds => [Clubs, Diamonds, Hearts, Spades],
    };
    let threes = [Clubs, Hearts, Diamonds, Spades].map(|suit| Face::new(3, suit));
    let size = Face::all().filter_map(|face| deck.card(face)).count();
    let spare = twos.map(two).into_iter().chain(threes);
    spare
        .filter(move |face| !deck.promoted().contains(face))
        .take(size % usize::from(shares(options.players)))
}

/// How many hands the pack makes. Two players discard half of it as they draw.
pub(crate) fn shares(players: u8) -> u8 {
    if players == 2 { 4 } else { players }
}
