//! Trick play. The checked game and the bots' search both run on this one implementation.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::{Auction, BySeat, Card, Cards, FirstLead, MAX_SEATS, Refusal, Rules, Seat, Suit};

/// Sets of suits, a bit each.
const ANY_SUIT: u8 = 0b1111;
const SPADES: u8 = 0b1000;
const ALL_BUT_SPADES: u8 = ANY_SUIT - SPADES;

/// The cards in each set of suits.
const CARDS_OF: &[Cards; 16] = &{
    let mut cards = [Cards::EMPTY; 16];
    let mut suits = 1usize;
    while suits < 16 {
        let lowest = Cards::of_suit(Suit::ALL[suits.trailing_zeros() as usize]);
        cards[suits] = Cards::from_bits(cards[suits & (suits - 1)].bits() | lowest.bits());
        suits += 1;
    }
    cards
};

/// The public state of play: everything but the cards still held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tricks {
    played: Cards,
    trick: [Card; MAX_SEATS],
    won: BySeat<u8>,
    /// A bit for each suit that a seat has shown it lacks.
    voids: BySeat<u8>,
    down: u8,
    players: u8,
    left: u8,
    leader: Seat,
    turn: Seat,
    winner: Seat,
    best: Card,
    /// The suits that the seat to play must play if it can.
    due: u8,
    /// The suits that may be led before spades are broken.
    unbroken_leads: u8,
    /// How many of the coming cards are bound by a lowest-club opening.
    opening: u8,
}

impl Tricks {
    /// Before the first card. [`Play::after_bids`] finds the leader.
    #[inline]
    pub fn new(rules: &Rules, leader: Seat) -> Tricks {
        let options = rules.options();
        let unbroken_leads = if options.break_spades { ALL_BUT_SPADES } else { ANY_SUIT };
        Tricks {
            played: Cards::EMPTY,
            trick: Default::default(),
            won: BySeat::default(),
            voids: BySeat::default(),
            down: 0,
            players: options.players,
            left: rules.hand_size(),
            leader,
            turn: leader,
            winner: leader,
            best: Card::default(),
            due: unbroken_leads,
            unbroken_leads,
            opening: match options.first_lead {
                FirstLead::Left => 0,
                FirstLead::LowestClub => 1,
                FirstLead::AllLowestClubs => options.players,
            },
        }
    }

    #[inline]
    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// Who led, or is to lead, this trick.
    #[inline]
    pub fn leader(&self) -> Seat {
        self.leader
    }

    /// The cards down in this trick, the lead first.
    #[inline]
    pub fn trick(&self) -> &[Card] {
        &self.trick[..self.down.into()]
    }

    #[inline]
    pub fn led(&self) -> Option<Suit> {
        (self.down > 0).then(|| self.trick[0].suit())
    }

    /// Who is winning this trick, and with what.
    #[inline]
    pub fn winning(&self) -> Option<(Seat, Card)> {
        (self.down > 0).then_some((self.winner, self.best))
    }

    /// Every card played in the hand, this trick's included.
    #[inline]
    pub fn played(&self) -> Cards {
        self.played
    }

    #[inline]
    pub fn won(&self) -> &BySeat<u8> {
        &self.won
    }

    /// The tricks still to be won, this one included.
    #[inline]
    pub fn left(&self) -> u8 {
        self.left
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.left == 0
    }

    #[inline]
    pub fn spades_broken(&self) -> bool {
        !self.played.in_suit(Suit::Spades).is_empty()
    }

    /// Whether the seat's play has shown that it holds none of the suit.
    #[inline]
    pub fn is_void(&self, seat: Seat, suit: Suit) -> bool {
        self.voids[seat] >> suit as u8 & 1 == 1
    }

    /// The cards of `hand` that the seat to play may play.
    #[inline]
    pub fn legal(&self, hand: Cards) -> Cards {
        if self.opening > 0 {
            let lowest_club = hand.in_suit(Suit::Clubs).lowest();
            return lowest_club.map_or((hand - Cards::SPADES).or(hand), Cards::from);
        }
        (hand & CARDS_OF[usize::from(self.due & ANY_SUIT)]).or(hand)
    }

    /// Why the seat to play, holding `hand`, may not play `card`.
    pub fn check(&self, hand: Cards, card: Card) -> Result<(), Refusal> {
        if self.legal(hand).contains(card) {
            return Ok(());
        }
        Err(match self.led() {
            _ if !hand.contains(card) => Refusal::NotHeld,
            _ if self.opening == 0 => {
                self.led().map_or(Refusal::SpadesNotBroken, Refusal::MustFollow)
            }
            Some(_) if hand.in_suit(Suit::Clubs).is_empty() => Refusal::NoSpadeOnFirstTrick,
            _ => Refusal::LowestClub,
        })
    }

    /// Plays a legal card for the seat to play. If it ends the trick, returns the winner.
    #[inline]
    pub fn play(&mut self, card: Card) -> Option<Seat> {
        let seat = self.turn;
        let suit = 1 << card.suit() as u8;
        self.voids[seat] |= select_unpredictable(self.due & suit == 0, self.due, 0);
        if self.opening > 0 {
            self.opening -= 1;
            self.voids[seat] |= u8::from(card.is_spade()) * ALL_BUT_SPADES;
        }
        if self.down == 0 {
            (self.winner, self.best, self.due) = (seat, card, suit);
        } else {
            // `Card::beats`, from what is already at hand.
            let takes = (suit & (self.due | SPADES) != 0) & (card > self.best);
            self.winner = select_unpredictable(takes, seat, self.winner);
            self.best = select_unpredictable(takes, card, self.best);
        }
        self.played |= card;
        self.trick[usize::from(self.down)] = card;
        self.down += 1;
        if self.down < self.players {
            self.turn = seat.left(self.players);
            return None;
        }
        self.won[self.winner] += 1;
        self.left -= 1;
        self.down = 0;
        self.leader = self.winner;
        self.turn = self.winner;
        self.due = select_unpredictable(self.spades_broken(), ANY_SUIT, self.unbroken_leads);
        Some(self.winner)
    }
}

/// Trick play with every hand known: the real deal, or one that a bot imagines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    hands: BySeat<Cards>,
    tricks: Tricks,
}

impl Play {
    /// Before the first card, with the hands as they are after any pass.
    #[inline]
    pub fn after_bids(rules: &Rules, auction: &Auction, hands: BySeat<Cards>) -> Play {
        Play::led_by(rules, auction.leader(rules), hands)
    }

    /// The same, as if nobody had bid.
    #[inline]
    pub fn new(rules: &Rules, dealer: Seat, hands: BySeat<Cards>) -> Play {
        Play::led_by(rules, rules.left_of(dealer), hands)
    }

    #[inline]
    fn led_by(rules: &Rules, leader: Seat, hands: BySeat<Cards>) -> Play {
        let club_holder = match rules.options().first_lead {
            FirstLead::Left => None,
            _ => rules
                .pack()
                .lowest()
                .and_then(|club| rules.seats().find(|&seat| hands[seat].contains(club))),
        };
        Play { hands, tricks: Tricks::new(rules, club_holder.unwrap_or(leader)) }
    }

    /// Part-way through a hand, with the cards still held.
    #[inline]
    pub fn resume(tricks: Tricks, hands: BySeat<Cards>) -> Play {
        Play { hands, tricks }
    }

    #[inline]
    pub fn hand(&self, seat: Seat) -> Cards {
        self.hands[seat]
    }

    #[inline]
    pub fn tricks(&self) -> &Tricks {
        &self.tricks
    }

    #[inline]
    pub fn legal(&self) -> Cards {
        self.tricks.legal(self.hands[self.tricks.turn])
    }

    /// Plays a legal card for the seat to play. If it ends the trick, returns the winner.
    #[inline]
    pub fn play(&mut self, card: Card) -> Option<Seat> {
        debug_assert!(self.legal().contains(card));
        self.hands[self.tricks.turn] -= card;
        self.tricks.play(card)
    }
}
