//! The bids before a seat, and what each would put at stake.

use spades_rules::{Auction, Bid, Rules, Seat};

use crate::payoff::Payoff;
use crate::situation::own_share;
use crate::stakes::{Ends, level};

const SWINGS: [f32; 9] = [-60.0, -36.0, -24.0, -14.0, -5.0, 2.0, 10.0, 40.0, 120.0];
pub(crate) const SWING_LEVELS: usize = SWINGS.len() + 1;
pub(crate) const VALUE_LEVELS: usize = 57;

/// One point of an auction, for the seat whose turn it is. It serves any hand that the seat may hold.
#[derive(Clone, Debug)]
pub struct Offers {
    pub(crate) rules: Rules,
    /// The bids before this seat's, and no others.
    pub(crate) heard: Auction,
    pub(crate) seat: Seat,
    pub(crate) all: Vec<Offer>,
}

/// Levels of what a bid is worth, with fair guesses at the bids to come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub(crate) bid: Bid,
    /// The seat's own part of it.
    pub(crate) tricks: u8,
    /// Made and missed, each against an ordinary hand.
    pub(crate) made: u8,
    pub(crate) missed: u8,
    /// Two more tricks for this side, and for the next; and the next side's set.
    pub(crate) over: u8,
    pub(crate) theirs_over: u8,
    pub(crate) theirs_set: u8,
}

impl Offers {
    pub fn new(payoff: &Payoff, auction: &Auction, seat: Seat) -> Offers {
        let rules = payoff.rules();
        let mut heard = Auction::new(rules, payoff.standing(), auction.dealer());
        for earlier in auction.order(rules).take_while(|&earlier| earlier != seat) {
            if let Some(bid) = auction.bid(earlier) {
                heard = heard.with_bid(rules, earlier, bid);
                heard = heard.with_possibles(earlier, auction.possibles(earlier));
            }
        }
        let (us, next) = (rules.side_of(seat), rules.side_of(rules.left_of(seat)));
        let (usual, none) = (guessed(rules, heard), [0; _]);
        let par = payoff.of(&usual, &Ends::new(rules, &usual, none).as_bid, us);
        let offer = |bid: Bid| {
            let auction = usual.with_bid(rules, seat, bid);
            let ends = Ends::new(rules, &auction, none);
            let value = |won| payoff.of(&auction, &won, us);
            let made = value(ends.as_bid);
            let mut missed = ends.with_more(us, -i8::from(!bid.is_nil()));
            missed[seat] += u8::from(bid.is_nil());
            Offer {
                bid,
                tricks: own_share(rules, &auction, seat).map_or(0, Bid::tricks),
                made: value_level(made - par),
                missed: value_level(value(missed) - par),
                over: level(&SWINGS, value(ends.with_more(us, 2)) - made),
                theirs_over: level(&SWINGS, made - value(ends.with_more(next, 2))),
                theirs_set: value_level(value(ends.with_more(next, -1)) - made),
            }
        };
        let bids = std::iter::once(Bid::Nil).chain((0..=rules.hand_size()).map(Bid::Tricks));
        Offers { rules: *rules, heard, seat, all: bids.map(offer).collect() }
    }
}

/// With an average bid from each seat that has not spoken.
fn guessed(rules: &Rules, mut auction: Auction) -> Auction {
    let share = rules.hand_size() / rules.players() as u8;
    while let Some(seat) = auction.turn(rules) {
        let first = rules.partner(seat).filter(|&first| auction.announces(rules, first));
        let announced = first.and_then(|first| auction.bid(first)).map_or(0, Bid::tricks);
        auction = auction.with_bid(rules, seat, Bid::Tricks(share + announced));
    }
    auction
}

/// Steps of about five points near nothing, and of about fifty at the ends.
fn value_level(points: f32) -> u8 {
    let middle = (VALUE_LEVELS / 2) as f32;
    let steps = (2.0 * (points.abs() + 20.0).sqrt() - 8.9).min(middle);
    (middle + 0.5 + steps.copysign(points)) as u8
}
