//! The state of the match as a hand is dealt, and the bids that the engine allows in it.

use spades_rules::{Bid, Game, HandRecord, Rules, ScoredHand, Seat, Standing};

use super::{Flag, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub rules: Rules,
    pub standing: Standing,
}

impl Setting {
    /// The hand's number, from 1.
    pub fn number(&self) -> u16 {
        self.standing.hands.saturating_add(1)
    }

    pub fn bids_itself(&self) -> bool {
        self.standing.bids_itself(&self.rules)
    }

    /// The hand's score, or `None` if it has only bids.
    pub fn check(&self, hand: &HandRecord) -> Result<Option<ScoredHand>, Flag> {
        // The number matters only to the first hand, and flagged hands can run it past the limit.
        let standing = Standing { hands: self.standing.hands.min(1), ..self.standing };
        let mut game = Game::starting_at(self.rules, standing);
        game.add(hand)?;
        Ok(game.sheet().first().cloned())
    }

    /// What a tile's stepper runs through, from the bottom up.
    pub fn ladder(&self, tile: Tile, blind: bool) -> Vec<Bid> {
        let most = self.rules.hand_size() * if tile.pair { 2 } else { 1 };
        let nils = [Bid::BlindNil, Bid::Nil].into_iter().filter(|_| !tile.pair && !blind);
        let numbers = (0..=most).map(if blind { Bid::Blind } else { Bid::Tricks });
        nils.chain(numbers).filter(|&bid| self.allows(tile, bid)).collect()
    }

    /// The least blind contract open to the seat's side, if any is.
    pub fn least_blind(&self, seat: Seat) -> Option<Bid> {
        self.ladder(Tile { seat, pair: false }, true).first().copied()
    }

    /// Tries the bid as the first of a hand, where no other bid can bear on it.
    fn allows(&self, tile: Tile, bid: Bid) -> bool {
        let mut hand = HandRecord::default();
        let before = self.rules.seats_from(tile.seat).last();
        hand.dealer = if self.rules.options().dealer_bids_first { Some(tile.seat) } else { before };
        hand.bids = self.rules.seats().map(|seat| (seat == tile.seat).then_some(bid)).collect();
        hand.by_side = tile.pair;
        self.check(&hand).is_ok()
    }
}
