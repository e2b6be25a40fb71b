//! The policy for bids and cards, and the file that holds it.

use std::hint::black_box;

use sha2::{Digest, Sha256};
use spades_rules::{Auction, Bid, Card, Cards, Options, Play, Rules, Seat, Standing, Tricks};

use crate::kernel::Job;
use crate::layers::Product;
use crate::playouts::PlayOut;
use crate::{Kernel, Layers, Question, Ratings, Situation, choices};

/// The file is this, the SHA-256 of the rest, the card layers and the bid layers.
const MAGIC: &[u8] = b"spades network 1";
const HASH_SIZE: usize = 32;
const CARD_SIZE: usize = Layers::stored_size(Question::<Card>::INPUTS);
const BID_SIZE: usize = Layers::stored_size(Question::<Bid>::INPUTS);

/// Rates a seat's choices from what that seat can see, for four players in pairs.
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
        if (cards.stored().len(), bids.stored().len()) != (CARD_SIZE, BID_SIZE) {
            return Err(NetworkError::Format);
        }
        Ok(Network { cards, bids, kernel: Kernel::fastest() })
    }

    /// Whether the rules are Standard but for options that leave the best bids and cards much the same.
    pub fn suits(rules: &Rules) -> bool {
        let (its, mut known) = (rules.options(), Options::default());
        (known.target, known.floor, known.hand_limit) = (its.target, its.floor, its.hand_limit);
        (known.blind_nil, known.blind_nil_value) = (its.blind_nil, its.blind_nil_value);
        (known.blind_nil_behind, known.blind_nil_pass) = (its.blind_nil_behind, its.blind_nil_pass);
        (known.misdeal, known.first_lead) = (its.misdeal, its.first_lead);
        known == *its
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
        Network::new(Layers::from_stored(cards), Layers::from_stored(bids))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = [self.cards.stored(), self.bids.stored()].concat();
        [MAGIC, &Sha256::digest(&body), &body].concat()
    }

    /// The first twelve hexadecimal digits of the hash in its file.
    pub fn name(&self) -> String {
        self.to_bytes()[MAGIC.len()..][..6].iter().map(|byte| format!("{byte:02x}")).collect()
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
        self.kernel.run(RateCards { layers: &self.cards, situation, tricks, hand })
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
        self.kernel.run(PlayOut { layers: &self.cards, situation, plays })
    }

    /// Rates Nil and 1 to 13 for a seat that has heard the bids before its own.
    pub fn rate_bids(
        &self,
        rules: &Rules,
        standing: &Standing,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
    ) -> Ratings<Bid> {
        let question = Question::bid(rules, standing, auction, seat, hand);
        self.kernel.run(Answer { layers: &self.bids, question: &question })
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

struct Answer<'a, T> {
    layers: &'a Layers,
    question: &'a Question<T>,
}

impl<T: Copy> Job for Answer<'_, T> {
    type Output = Ratings<T>;

    #[inline(always)]
    fn run(self, simd: impl Product) -> Ratings<T> {
        self.question.rate(&self.layers.forward(simd, self.question.features()))
    }
}

/// Forms the question inside the kernel too, where counting bits is one instruction.
struct RateCards<'a> {
    layers: &'a Layers,
    situation: &'a Situation,
    tricks: &'a Tricks,
    hand: Cards,
}

impl Job for RateCards<'_> {
    type Output = Ratings<Card>;

    #[inline(always)]
    fn run(self, simd: impl Product) -> Ratings<Card> {
        let question = Question::card(self.situation, self.tricks, self.hand);
        Answer { layers: self.layers, question: &question }.run(simd)
    }
}
