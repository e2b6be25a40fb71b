//! The cards that a hand starts with.

use crate::{BySeat, Card, Cards, Face, Rng, Rules, Seat};

/// A checked deal: a hand for each seat, or the stock that two players draw from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(crate) hands: BySeat<Cards>,
    /// From the top down. Empty unless the hands are still to be drawn.
    pub(crate) stock: Vec<Card>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    #[error("there are {found} hands for {players} players")]
    Hands { found: usize, players: usize },
    #[error("{seat} has {found} cards, not {wanted}")]
    HandSize { seat: Seat, found: usize, wanted: u8 },
    #[error("{0} is dealt twice")]
    Twice(Face),
    #[error("{0} is not in the pack under these rules")]
    NotInPack(Face),
    #[error("only two players draw, and from a stock of the whole pack")]
    Stock,
}

impl Deal {
    /// Hands by seat. With two players, they are the hands as drawn.
    pub fn from_hands(rules: &Rules, hands: &[Vec<Card>]) -> Result<Deal, DealError> {
        if hands.len() != rules.players() {
            return Err(DealError::Hands { found: hands.len(), players: rules.players() });
        }
        check_distinct(rules, hands.iter().flatten())?;
        let mut deal = Deal { hands: BySeat::default(), stock: Vec::new() };
        for (seat, hand) in rules.seats().zip(hands) {
            let wanted = rules.hand_size();
            if hand.len() != usize::from(wanted) {
                return Err(DealError::HandSize { seat, found: hand.len(), wanted });
            }
            deal.hands[seat] = hand.iter().copied().collect();
        }
        Ok(deal)
    }

    /// The stock for two players, from the top down.
    pub fn from_stock(rules: &Rules, stock: &[Card]) -> Result<Deal, DealError> {
        check_distinct(rules, stock.iter())?;
        if rules.players() != 2 || stock.len() != usize::from(rules.pack().len()) {
            return Err(DealError::Stock);
        }
        Ok(Deal::from_shuffled(rules, stock))
    }

    /// A quick deal for search and benchmarks.
    #[inline]
    pub fn random(rules: &Rules, rng: &mut Rng) -> Deal {
        let mut pack = [Card::default(); 64];
        let mut size = 0;
        for card in rules.pack() {
            let place = rng.below(size as u32 + 1) as usize;
            pack[size & 63] = pack[place & 63];
            pack[place & 63] = card;
            size += 1;
        }
        Deal::from_shuffled(rules, &pack[..size])
    }

    #[inline]
    pub(crate) fn from_shuffled(rules: &Rules, pack: &[Card]) -> Deal {
        let mut hands = BySeat::<Cards>::default();
        if rules.players() == 2 {
            return Deal { hands, stock: pack.to_vec() };
        }
        for (hand, cards) in hands.iter_mut().zip(pack.chunks(rules.hand_size().into())) {
            *hand = cards.iter().copied().collect();
        }
        Deal { hands, stock: Vec::new() }
    }

    /// Empty when the hands are still to be drawn.
    #[inline]
    pub fn hands(&self) -> BySeat<Cards> {
        self.hands
    }

    /// Whether this deal could have been made under `rules`.
    pub(crate) fn fits(&self, rules: &Rules) -> bool {
        let full = |seat: Seat| {
            self.hands[seat].len() == rules.hand_size()
                && (self.hands[seat] - rules.pack()).is_empty()
        };
        let stock: Cards = self.stock.iter().copied().collect();
        rules.seats().all(full) || rules.players() == 2 && stock == rules.pack()
    }
}

pub(crate) fn check_distinct<'a>(
    rules: &Rules,
    cards: impl Iterator<Item = &'a Card>,
) -> Result<(), DealError> {
    let mut seen = Cards::EMPTY;
    for &card in cards {
        if !rules.pack().contains(card) {
            return Err(DealError::NotInPack(rules.face(card)));
        }
        if seen.contains(card) {
            return Err(DealError::Twice(rules.face(card)));
        }
        seen |= card;
    }
    Ok(())
}
