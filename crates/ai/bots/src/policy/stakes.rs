//! What each side stands to score, worked out once for the hand.

use spades_rules::{Auction, Bid, BySeat, BySide, FailedNil, Rules, Side, Standing, Tricks};

use super::sight::Seats;
use crate::prospects::burden;

/// One more than the most tricks in any hand.
const TRICK_COUNTS: usize = 19;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub(super) nil_bidders: Seats,
    /// The seats whose tricks count toward a contract.
    pub(super) counts: Seats,
    /// Each seat's share of its contract.
    pub(super) bids: BySeat<u8>,
    /// What the seat's side loses if its Nil fails.
    nil_swing: BySeat<i16>,
    contracts: BySide<u8>,
    /// The side's score after the hand, by its tricks, if its Nils are made.
    scores: BySide<[i32; TRICK_COUNTS]>,
    /// What the bags and sets that it would then carry are likely to cost.
    burdens: BySide<[i16; TRICK_COUNTS]>,
    /// The other side that is doing best.
    pub(super) rival: BySide<Side>,
    pub(super) bids_itself: bool,
    last_hand: bool,
    /// Whether some result of this hand ends the match.
    pub(super) may_end: bool,
}

/// Where a side has got to in the hand.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    side: Side,
    pub(super) taken: u8,
    pub(super) need: u8,
    nil_bags: u8,
    nil_loss: i32,
}

impl Stakes {
    pub(super) fn new(rules: &Rules, standing: &Standing, auction: &Auction) -> Stakes {
        let options = rules.options();
        let is_nil = |seat| auction.bid(seat).is_some_and(Bid::is_nil);
        let helps = options.failed_nil == FailedNil::Help;
        let mut stakes = Stakes {
            nil_bidders: rules.seats().filter(|&seat| is_nil(seat)).collect(),
            counts: rules.seats().filter(|&seat| helps || !is_nil(seat)).collect(),
            bids: BySeat::default(),
            nil_swing: BySeat::default(),
            contracts: BySide::default(),
            scores: BySide::default(),
            burdens: BySide::default(),
            rival: BySide::default(),
            bids_itself: standing.bids_itself(rules),
            last_hand: options.hand_limit.is_some_and(|limit| standing.hands + 1 >= limit),
            may_end: false,
        };
        for side in rules.sides() {
            let contract = auction.contract(rules, side).unwrap_or(0);
            stakes.contracts[side] = contract;
            let others = rules.sides().filter(|&other| other != side);
            stakes.rival[side] = others.max_by_key(|&other| standing.scores[other]).unwrap_or(side);
            let mut unclaimed = contract;
            for seat in auction.order(rules).filter(|&seat| rules.side_of(seat) == side) {
                let (tricks, swing) = match auction.bid(seat) {
                    Some(Bid::Nil) => (0, 2 * options.nil_value),
                    Some(Bid::BlindNil) => (0, 2 * options.blind_nil_value),
                    Some(Bid::Blind(tricks)) => (tricks / 2, 0),
                    bid => (bid.map_or(0, Bid::tricks).min(unclaimed), 0),
                };
                unclaimed -= tricks;
                (stakes.bids[seat], stakes.nil_swing[seat]) = (tricks, swing as i16);
            }
        }
        let takers =
            rules.sides().filter_map(|side| rules.seats_of(side).find(|&seat| !is_nil(seat)));
        let takers: Seats = takers.collect();
        for tricks in 0..=rules.hand_size() {
            let mut won = BySeat::default();
            takers.iter().for_each(|seat| won[seat] = tricks);
            let (after, _) = standing.after(rules, auction, &won);
            for side in rules.sides() {
                stakes.scores[side][usize::from(tricks)] = after.scores[side];
                stakes.burdens[side][usize::from(tricks)] = burden(rules, &after, side) as i16;
                stakes.may_end |= stakes.ends(rules, after.scores[side]);
            }
        }
        stakes
    }

    pub(super) fn ends(&self, rules: &Rules, score: i32) -> bool {
        let options = rules.options();
        self.last_hand
            || score >= options.target
            || options.floor.is_some_and(|floor| score <= floor)
    }

    /// The side's score and burden if it takes `more` tricks.
    pub(super) fn result(&self, progress: Progress, more: u8) -> (i32, i32) {
        let bags = if more >= progress.need { progress.nil_bags } else { 0 };
        let tricks = usize::from(progress.taken + more + bags).min(TRICK_COUNTS - 1);
        let side = progress.side;
        (self.scores[side][tricks] - progress.nil_loss, self.burdens[side][tricks].into())
    }

    pub(super) fn progress(&self, rules: &Rules, tricks: &Tricks, side: Side) -> Progress {
        let mut progress = Progress { side, taken: 0, need: 0, nil_bags: 0, nil_loss: 0 };
        for seat in rules.seats_of(side) {
            let won = tricks.won()[seat];
            if self.counts.has(seat) {
                progress.taken += won;
            } else if rules.options().failed_nil == FailedNil::Bags {
                progress.nil_bags += won;
            }
            progress.nil_loss += i32::from(won > 0) * i32::from(self.nil_swing[seat]);
        }
        progress.need = self.contracts[side].saturating_sub(progress.taken);
        progress
    }
}
