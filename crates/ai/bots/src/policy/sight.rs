//! What the seat to play can work out from its own cards and the table.

use std::ops::{BitAnd, Sub};

use spades_rules::{Card, Cards, Seat, Side, Suit, Tricks};

use super::{Policy, high, low};
use crate::cards::sure_tricks;

/// A set of seats.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seats(u8);

impl Seats {
    pub(super) fn has(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    pub(super) fn any(self) -> bool {
        self.0 != 0
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || {
            let seat = self.any().then(|| Seat::new(self.0.trailing_zeros() as usize));
            self.0 &= self.0.wrapping_sub(1);
            seat
        })
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        Seats(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.index()))
    }
}

impl BitAnd for Seats {
    type Output = Seats;

    fn bitand(self, other: Seats) -> Seats {
        Seats(self.0 & other.0)
    }
}

impl Sub for Seats {
    type Output = Seats;

    fn sub(self, other: Seats) -> Seats {
        Seats(self.0 & !other.0)
    }
}

pub(super) struct Sight<'a> {
    pub(super) policy: &'a Policy,
    pub(super) tricks: &'a Tricks,
    pub(super) seat: Seat,
    pub(super) side: Side,
    pub(super) partner: Option<Seat>,
    pub(super) hand: Cards,
    pub(super) legal: Cards,
    /// The cards that others may hold.
    pub(super) out: Cards,
    /// Those still to play to this trick.
    pub(super) later: Seats,
    /// The opponents among them who might want it.
    pub(super) rivals: Seats,
    /// The Nil bidders who have taken no trick.
    pub(super) nils: Seats,
}

impl<'a> Sight<'a> {
    #[inline]
    pub(super) fn new(policy: &'a Policy, tricks: &'a Tricks, hand: Cards, legal: Cards) -> Self {
        let (rules, seat) = (&policy.rules, tricks.turn());
        let partner = rules.partner(seat);
        let players = rules.players();
        let to_play = ((1_u32 << (players - 1 - tricks.trick().len())) - 1) << (seat.index() + 1);
        let later = Seats(((to_play | to_play >> players) & ((1 << players) - 1)) as u8);
        let nils = policy.stakes.nil_bidders.iter().filter(|&nil| tricks.won()[nil] == 0).collect();
        let seen = if policy.beginner {
            tricks.trick().iter().copied().collect()
        } else {
            tricks.played()
        };
        Sight {
            policy,
            tricks,
            seat,
            side: rules.side_of(seat),
            partner,
            hand,
            legal,
            out: policy.pack - seen - hand,
            later,
            rivals: later - nils - partner.into_iter().collect(),
            nils,
        }
    }

    /// Whether another seat is known to hold none of the suit.
    pub(super) fn lacks(&self, seat: Seat, suit: Suit) -> bool {
        self.out.in_suit(suit).is_empty()
            || self.tricks.is_void(seat, suit) && !self.policy.beginner
    }

    /// Whether the seat is out of a side suit and may still hold a spade.
    pub(super) fn may_trump(&self, seat: Seat, suit: Suit) -> bool {
        self.lacks(seat, suit) && !self.lacks(seat, Suit::Spades)
    }

    pub(super) fn rival_may_trump(&self, suit: Suit) -> bool {
        self.rivals.iter().any(|rival| self.may_trump(rival, suit))
    }

    pub(super) fn rival_may_hold(&self, suit: Suit) -> bool {
        self.rivals.iter().any(|rival| !self.lacks(rival, suit))
    }

    /// Partner, if its tricks count toward the contract.
    pub(super) fn helper(&self) -> Option<Seat> {
        self.partner
            .filter(|&partner| !self.nils.has(partner) && self.policy.stakes.counts.has(partner))
    }

    /// How many cards of its suit that others may hold are higher.
    pub(super) fn higher(&self, card: Card) -> i32 {
        self.out.above(card).len().into()
    }

    pub(super) fn lower(&self, card: Card) -> i32 {
        self.out.below(card).len().into()
    }

    pub(super) fn is_top(&self, card: Card) -> bool {
        self.out.above(card).is_empty()
    }

    /// The lowest of `cards`, all of one suit, that is as good as their highest.
    pub(super) fn cheapest_top(&self, cards: Cards) -> Card {
        let gap = self.out.below(high(cards)).highest();
        low(gap.map_or(cards, |gap| cards.above(gap)))
    }

    /// The spades that will take a trick however the play goes.
    pub(super) fn sure_tricks(&self) -> u8 {
        let winning = self.tricks.winning().map_or(Cards::EMPTY, |(_, best)| best.into());
        sure_tricks(self.hand, self.out | winning)
    }
}
