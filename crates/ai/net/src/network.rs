//! The policy for bids and cards, and the file that holds it.

use std::hint::black_box;

use sha2::{Digest, Sha256};
use spades_rules::{Auction, Bid, BySeat, Card, Cards, Play, Rules, Seat, Standing, Tricks};

use crate::card::choices;
use crate::kernel::{Job, Kernel};
use crate::layers::{Layers, Product};
use crate::offers::Offers;
use crate::payoff::Payoff;
use crate::playouts::{PlayOut, Playout};
use crate::question::{Question, Ratings};
use crate::seating::{Skill, Style};
use crate::situation::{Context, Situation};

/// The file is this, the SHA-256 of the rest, the card layers and the bid layers.
const MAGIC: &[u8] = b"spades network 2";
const HASH_SIZE: usize = 32;
const CARD_SIZE: usize = Layers::stored_size(Question::<Card>::INPUTS, Question::<Card>::TRAITS);
const BID_SIZE: usize = Layers::stored_size(Question::<Bid>::INPUTS, Question::<Bid>::TRAITS);

/// Rates a seat's choices from what that seat can see, under any rules.
#[derive(Clone)]
pub struct Network {
    cards: Layers,
    bids: Layers,
    kernel: Kernel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    #[error("this is not a network file for this version")]
    Format,
    #[error("the network file is damaged: it does not match its own hash")]
    Damaged,
}

impl Network {
    pub fn new(cards: Layers, bids: Layers) -> Result<Network, NetworkError> {
        let cards = cards.sized(Question::<Card>::INPUTS, Question::<Card>::TRAITS);
        let bids = bids.sized(Question::<Bid>::INPUTS, Question::<Bid>::TRAITS);
        let (cards, bids) = cards.zip(bids).ok_or(NetworkError::Format)?;
        Ok(Network { cards, bids, kernel: Kernel::fastest() })
    }

    /// Whether it can play under these rules, which it always can.
    pub fn suits(_: &Rules) -> bool {
        true
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Format)?;
        let (hash, body) = rest.split_at_checked(HASH_SIZE).ok_or(NetworkError::Damaged)?;
        if Sha256::digest(body)[..] != *hash {
            return Err(NetworkError::Damaged);
        }
        if body.len() != CARD_SIZE + BID_SIZE {
            return Err(NetworkError::Format);
        }
        let (cards, bids) = body.split_at(CARD_SIZE);
        Network::new(
            Layers::from_stored(cards.into(), Question::<Card>::INPUTS),
            Layers::from_stored(bids.into(), Question::<Bid>::INPUTS),
        )
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = [self.cards.stored(), self.bids.stored()].concat();
        [MAGIC, &Sha256::digest(&body), &body].concat()
    }

    /// The first twelve hexadecimal digits of the hash in its file.
    pub fn name(&self) -> String {
        self.to_bytes()[MAGIC.len()..][..6].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// For cards, and for bids.
    pub fn layers(&self) -> [&Layers; 2] {
        [&self.cards, &self.bids]
    }

    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Network {
        Network { kernel, ..self }
    }

    /// Runs the dense layers alone for a moment, to time them. Returns how many products that made.
    pub fn spin(&self) -> u64 {
        self.kernel.run(Spin(&self.cards))
    }

    /// Rates the [`choices`] for the seat to play, which holds `hand`.
    #[inline]
    pub fn rate_cards(&self, situation: &Situation, tricks: &Tricks, hand: Cards) -> Ratings<Card> {
        self.rate_cards_in(&situation.context(), tricks, hand)
    }

    /// The same, allowing for who is at the table.
    pub fn rate_cards_in(&self, context: &Context, tricks: &Tricks, hand: Cards) -> Ratings<Card> {
        self.kernel.run(RateCards { layers: &self.cards, context, tricks, hand })
    }

    /// The best card, found without the network when there is no real choice.
    #[inline]
    pub fn card(&self, situation: &Situation, tricks: &Tricks, hand: Cards) -> Card {
        let choices = choices(situation.pack(), tricks, hand);
        match choices.lowest() {
            Some(only) if choices == only.into() => only,
            _ => self.rate_cards(situation, tricks, hand).best(),
        }
    }

    /// Plays each hand to its end as [`card`](Self::card) would, but faster. Returns how many
    /// choices were rated.
    pub fn play_out(&self, situation: &Situation, plays: &mut [Play]) -> u64 {
        let context = situation.context();
        let mut playouts: Vec<_> = plays.iter().map(|&play| Playout { context, play }).collect();
        let rated = self.finish(&mut playouts, &|_, _, _| unreachable!("every seat is an expert"));
        plays.iter_mut().zip(playouts).for_each(|(play, playout)| *play = playout.play);
        rated
    }

    /// The same, for hands with bids and players of their own. `stranger` is given a playout's
    /// index, and plays for its seats that are not experts.
    pub fn finish(
        &self,
        playouts: &mut [Playout],
        stranger: &dyn Fn(usize, Skill, &Play) -> Card,
    ) -> u64 {
        self.kernel.run(PlayOut { layers: &self.cards, playouts, stranger })
    }

    /// Rates Nil and each number, where allowed, for a seat that has heard the bids before its own.
    pub fn rate_bids(
        &self,
        rules: &Rules,
        standing: &Standing,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
    ) -> Ratings<Bid> {
        let offers = Offers::new(&Payoff::new(rules, standing), auction, seat);
        self.rate_offers(&offers, &BySeat::default(), hand, Cards::EMPTY)
    }

    /// The same, allowing for who is at the table and for what the seat threw away in a draw.
    pub fn rate_offers(
        &self,
        offers: &Offers,
        styles: &BySeat<Style>,
        hand: Cards,
        discards: Cards,
    ) -> Ratings<Bid> {
        self.kernel.run(RateBids { layers: &self.bids, offers, styles, hand, discards })
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Network({})", self.name())
    }
}

struct Spin<'a>(&'a Layers);

impl Job for Spin<'_> {
    type Output = u64;

    #[inline(always)]
    fn run(self, simd: impl Product) -> u64 {
        const PASSES: u64 = 2000;
        for _ in 0..PASSES {
            black_box(self.0.dense(simd, black_box(&[1; _])));
        }
        PASSES * Layers::PRODUCTS as u64
    }
}

/// Questions are formed inside the kernel too, where counting bits is one instruction.
struct RateCards<'a> {
    layers: &'a Layers,
    context: &'a Context<'a>,
    tricks: &'a Tricks,
    hand: Cards,
}

impl Job for RateCards<'_> {
    type Output = Ratings<Card>;

    #[inline(always)]
    fn run(self, simd: impl Product) -> Ratings<Card> {
        let question = Question::card_in(self.context, self.tricks, self.hand);
        question.rate(simd, self.layers, &self.layers.forward(simd, question.features()))
    }
}

struct RateBids<'a> {
    layers: &'a Layers,
    offers: &'a Offers,
    styles: &'a BySeat<Style>,
    hand: Cards,
    discards: Cards,
}

impl Job for RateBids<'_> {
    type Output = Ratings<Bid>;

    #[inline(always)]
    fn run(self, simd: impl Product) -> Ratings<Bid> {
        let question = Question::bid_among(self.offers, self.styles, self.hand, self.discards);
        question.rate(simd, self.layers, &self.layers.forward(simd, question.features()))
    }
}
