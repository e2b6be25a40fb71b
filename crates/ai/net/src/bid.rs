//! What the network is told when it bids. The side suits share their inputs.

use spades_rules::{Auction, Bid, Cards, Rules, Seat, Side, Standing, Suit};

use crate::card::count;
use crate::question::{Question, blocks};
use crate::{Outlook, WIDTHS};

blocks! { INPUTS:
    /// Spades or not; own cards below; cards above in the pack.
    CARD [2, 5, 13],
    /// Spades or not; length; which of the top four are held.
    HONOURS [2, 8, 16],
    /// The length of spades and of a side suit.
    SHAPE [8, 7],
    /// For each other seat: not yet, Nil, blind Nil or its number.
    HEARD [3, 12],
    /// How many have bid, and their total.
    TOTAL [4, 15],
    /// For each side: its bags, and how long the match has to run.
    BAGS [2, 10, Outlook::HORIZONS],
}

blocks! { OUTPUTS:
    NUMBER [14],
    /// With partner's bid, if made; Nil apart.
    SIDE_TOTAL [2, 14],
    /// With every bid so far, by how many those are.
    TABLE_TOTAL [4, 16],
    NIL [2],
}
const _: () = assert!(OUTPUTS <= WIDTHS[3]);

impl Question<Bid> {
    pub const INPUTS: usize = INPUTS;

    /// The choice of Nil or a number for `seat`, which hears only the bids before its own.
    #[inline(always)]
    pub fn bid(
        rules: &Rules,
        standing: &Standing,
        auction: &Auction,
        seat: Seat,
        hand: Cards,
    ) -> Self {
        let mut question = Question::empty(Bid::Nil);
        let spades = count(hand.in_suit(Suit::Spades));
        for suit in Suit::ALL {
            let (trump, mine) = (usize::from(suit == Suit::Spades), hand.in_suit(suit));
            let mut honours = 0;
            for (below, card) in mine.into_iter().enumerate() {
                let above = count(rules.pack().above(card));
                honours |= 1 << above & 15;
                question.set(CARD, [trump, below, above]);
            }
            question.set(HONOURS, [trump, count(mine), honours]);
            question.set_if(trump == 0, SHAPE, [spades, count(mine)]);
        }

        let before = (seat.index() + 3 - auction.dealer().index()) % 4;
        let mut heard = [0; 4];
        for (offset, number) in heard.iter_mut().enumerate().skip(1) {
            let bid = auction.bid(Seat::new((seat.index() + offset) % 4));
            let state = match bid.filter(|_| offset + before >= 4) {
                None => 0,
                Some(Bid::Nil) => 1,
                Some(Bid::BlindNil) => 2,
                Some(bid) => {
                    *number = usize::from(bid.tricks());
                    2 + (*number).max(1)
                }
            };
            question.set(HEARD, [offset - 1, state]);
        }
        let total = heard.iter().sum();
        question.set(TOTAL, [before, total]);
        let outlook = Outlook::new(rules);
        for offset in 0..2 {
            let bags = outlook.bags_in_ten(standing, Side::new((seat.index() + offset) % 2));
            question.set(BAGS, [offset, bags.into(), outlook.horizon(standing)]);
        }

        for number in 0..=13 {
            let heads = [
                NUMBER.at([number]),
                SIDE_TOTAL.at([number, heard[2] + number]),
                TABLE_TOTAL.at([before, total + number]),
                NIL.at([number]),
            ];
            question.offer(if number == 0 { Bid::Nil } else { Bid::Tricks(number as u8) }, heads);
        }
        question
    }
}
