//! How likely a bid is from a seat that goes by the count of its hand.

use spades_net::{Skill, Style};
use spades_rules::{Bid, Bidding, Cards};

use crate::bidding::Bidder;
use crate::easy;
use crate::prospects::exp;

/// How far, in tricks, a bid usually is from the count: a beginner's, and anybody else's.
const BEGINNERS_SPREAD: f32 = 0.45;
const SPREAD: f32 = 0.62;
/// How sharply a Nil becomes likely as its chance passes the bar.
const NIL_SHARPNESS: f32 = 12.0;
/// A hand that bids this many or more was no Nil hand anyway.
const FAR_FROM_NIL: u8 = 4;

/// One seat's bid, with all that does not depend on its cards worked out once.
pub(super) struct CountedBid {
    bidder: Bidder,
    bid: Bid,
    /// The number that a hand calls for is the first plus the second for each trick that it counts.
    line: [f32; 2],
    may_go_nil: bool,
    /// The least and the most that could be bid. `None` if only Nil could.
    range: Option<[u8; 2]>,
}

impl CountedBid {
    pub(super) fn new(bidder: Bidder, bid: Bid, possibles: u8) -> CountedBid {
        let Bidder { rules, auction, seat, .. } = &bidder;
        let allows = |&bid: &Bid| auction.allows(rules, *seat, Cards::EMPTY, bid);
        let mut numbers = (0..=rules.hand_size()).filter(|&tricks| allows(&Bid::Tricks(tricks)));
        let range = match rules.options().bidding {
            // The spades decide the number, and the deals are made to fit it.
            Bidding::Mirror | Bidding::Whiz => Some([bid.tricks(); 2]),
            _ => numbers.next().map(|least| [least, numbers.next_back().unwrap_or(least)]),
        };
        let line = if auction.announces(rules, *seat) {
            [-0.5 * f32::from(possibles), 1.0]
        } else {
            let [two, four] = [2.0, 4.0].map(|tricks| bidder.count_of(tricks) - 0.5);
            [2.0 * two - four, (four - two) / 2.0]
        };
        let may_go_nil = allows(&Bid::Nil) && rules.options().bidding != Bidding::Mirror;
        CountedBid { bidder, bid, line, may_go_nil, range }
    }

    pub(super) fn chance(&self, hand: Cards, style: Style) -> f32 {
        let bidder = &self.bidder;
        let Some([least, most]) = self.range else { return 1.0 };
        let nil = (self.may_go_nil && self.bid.tricks() < FAR_FROM_NIL).then(|| {
            1.0 / (1.0 + exp(NIL_SHARPNESS * (bidder.nil_bar() - bidder.nil_chance(hand))))
        });
        let Bid::Tricks(number) = self.bid else { return nil.unwrap_or(1.0) };
        let (count, spread) = match style.skill {
            Skill::Beginner => (f32::from(easy::wanted(bidder, hand)), BEGINNERS_SPREAD),
            _ => (self.line[0] + self.line[1] * bidder.tricks(hand), SPREAD),
        };
        // Not `clamp`, whose panic message would bring the printing of floats into the first download.
        let within = |tricks: f32| tricks.max(least.into()).min(most.into());
        let miss = within(within(count) + f32::from(style.lean)) - f32::from(number);
        (1.0 - nil.unwrap_or(0.0)) * exp(-miss * miss / (2.0 * spread * spread)) * 0.4 / spread
    }
}
