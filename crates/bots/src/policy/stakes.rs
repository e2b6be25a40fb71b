//! Whether one more trick is worth having, given the bids, the bags and the score.

use spades_rules::{Auction, Bid, BySeat, BySide, Cards, FailedNil, Rules, Side, Standing, Suit};

use super::sight::{Seats, Sight};
use super::{high, suits};
use crate::Goal;
use crate::bidding::burden;

/// One more than the most tricks in any hand.
const TRICK_COUNTS: usize = 19;
/// What winning the match is worth beside the points of a hand.
const MATCH: f32 = 300.0;

// What is left in a hand, in tricks.
const TOP_CARD: f32 = 0.8;
const SECOND_CARD: f32 = 0.4;
const SMALL_SPADE: f32 = 0.5;
/// The share of the remaining tricks that falls to a seat whatever it bid.
const LUCK: f32 = 0.05;
/// How fast doubt about the final count grows with the tricks left.
const DOUBT: f32 = 0.35;
const LEAST_DOUBT: f32 = 0.5;

/// What each side stands to score, worked out once for the hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stakes {
    pub(super) nil_bidders: Seats,
    /// The seats whose tricks count toward a contract.
    pub(super) counts: Seats,
    bids: BySeat<u8>,
    /// What the seat's side loses if its Nil fails.
    nil_swing: BySeat<i16>,
    contracts: BySide<u8>,
    /// The side's score after the hand, by its tricks, if its Nils are made.
    scores: BySide<[i32; TRICK_COUNTS]>,
    /// What the bags and sets that it would then carry are likely to cost.
    burdens: BySide<[i16; TRICK_COUNTS]>,
    /// The other side that is doing best.
    rival: BySide<Side>,
    bids_itself: bool,
    last_hand: bool,
    may_end: bool,
}

/// Where a side has got to in the hand.
#[derive(Clone, Copy)]
struct Progress {
    side: Side,
    taken: u8,
    need: u8,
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
            for seat in rules
                .seats_from(rules.left_of(auction.dealer()))
                .filter(|&seat| rules.side_of(seat) == side)
            {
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

    fn ends(&self, rules: &Rules, score: i32) -> bool {
        let options = rules.options();
        self.last_hand
            || score >= options.target
            || options.floor.is_some_and(|floor| score <= floor)
    }

    /// The side's score and burden if it takes `more` tricks.
    fn result(&self, progress: Progress, more: u8) -> (i32, i32) {
        let bags = if more >= progress.need { progress.nil_bags } else { 0 };
        let tricks = usize::from(progress.taken + more + bags).min(TRICK_COUNTS - 1);
        let side = progress.side;
        (self.scores[side][tricks] - progress.nil_loss, self.burdens[side][tricks].into())
    }
}

impl Sight<'_> {
    fn progress(&self, side: Side) -> Progress {
        let Self { policy, tricks, .. } = self;
        let mut progress = Progress { side, taken: 0, need: 0, nil_bags: 0, nil_loss: 0 };
        for seat in policy.rules.seats_of(side) {
            let won = tricks.won()[seat];
            if policy.stakes.counts.has(seat) {
                progress.taken += won;
            } else if policy.rules.options().failed_nil == FailedNil::Bags {
                progress.nil_bags += won;
            }
            progress.nil_loss += i32::from(won > 0) * i32::from(policy.stakes.nil_swing[seat]);
        }
        progress.need = policy.stakes.contracts[side].saturating_sub(progress.taken);
        progress
    }

    /// The tricks that the contract still lacks.
    pub(super) fn need(&self) -> u8 {
        self.progress(self.side).need
    }

    /// Whether making the contract wins the match even if the opponents make all they bid.
    pub(super) fn contract_wins(&self) -> bool {
        let (rules, stakes) = (&self.policy.rules, &self.policy.stakes);
        let (us, them) = (self.progress(self.side), self.progress(stakes.rival[self.side]));
        let (ours, theirs) = (stakes.result(us, us.need).0, stakes.result(them, them.need).0);
        ours > theirs && stakes.ends(rules, ours)
    }

    /// How many more tricks the side can expect than it needs.
    pub(super) fn slack(&self) -> f32 {
        let need = self.need();
        self.expected(self.sure_tricks(), self.others_need()) - f32::from(need)
    }

    fn others_need(&self) -> u8 {
        let others = self.policy.rules.sides().filter(|&side| side != self.side);
        others.map(|side| self.progress(side).need).sum()
    }

    /// The side's share of the tricks left, from these cards and what the others bid.
    fn expected(&self, sure: u8, others_need: u8) -> f32 {
        let left = f32::from(self.tricks.left());
        let small_spades = self.hand.in_suit(Suit::Spades).len() - sure;
        let mut ours = f32::from(sure) + SMALL_SPADE * f32::from(small_spades);
        for cards in suits(self.hand - Cards::SPADES) {
            let top = high(cards);
            let second = (cards - top).highest();
            ours += match (self.higher(top), second) {
                (0, Some(second)) if self.is_top(second) => TOP_CARD + SECOND_CARD,
                (0, _) => TOP_CARD,
                (1, Some(_)) => SECOND_CARD,
                _ => 0.0,
            };
        }
        if let Some(partner) = self.helper() {
            let owed = self.policy.stakes.bids[partner].saturating_sub(self.tricks.won()[partner]);
            ours += f32::from(owed) + LUCK * left;
        }
        let opponents = self.policy.rules.players() - 1 - usize::from(self.partner.is_some());
        let theirs = f32::from(others_need) + LUCK * left * opponents as f32;
        left * ours / (ours + theirs)
    }

    pub(super) fn goal(&self) -> Goal {
        let (rules, stakes) = (&self.policy.rules, &self.policy.stakes);
        let (options, left) = (rules.options(), self.tricks.left());
        let us = self.progress(self.side);
        let makeable = (1..=left).contains(&us.need);
        if !stakes.counts.has(self.seat) && (makeable || self.policy.beginner) {
            return Goal::StayOut;
        }
        if stakes.bids_itself || self.policy.beginner {
            return Goal::Tricks;
        }
        let them = self.progress(stakes.rival[self.side]);
        let (sure, others_need) = (self.sure_tricks(), self.others_need());
        let expected = self.expected(sure, others_need);
        if makeable && !stakes.may_end && us.need > sure && f32::from(us.need) >= expected {
            return Goal::Contract;
        }
        if options.boston && us.need == 0 && us.taken + left == rules.hand_size() {
            return Goal::Sweep;
        }
        let gain = self.gain(us, them, others_need, sure, expected);
        let settable = others_need > 0 && (them.need <= left || rules.side_count() > 2);
        let bags_cost = options.bag_points < 0 || options.bag_limit.is_some();
        if gain > 0.0 && makeable {
            Goal::Contract
        } else if gain > 0.0 && settable {
            Goal::Set
        } else if gain > 0.0 || !bags_cost {
            Goal::FreeBags
        } else if options.bag_limit.is_some() && (makeable || us.need > 0) && us.need > sure {
            if f32::from(us.need) < expected { Goal::AvoidBags } else { Goal::FeedBags }
        } else {
            Goal::AvoidBags
        }
    }

    /// What one more trick adds, averaged over the counts that the side may end with.
    fn gain(&self, us: Progress, them: Progress, others_need: u8, sure: u8, expected: f32) -> f32 {
        let (rules, stakes) = (&self.policy.rules, &self.policy.stakes);
        let left = self.tricks.left();
        let rivals = rules.side_count() - 1;
        let their_weight = 1.0 / rivals as f32;
        let value = |more: u8| {
            let rest = left - more;
            let theirs = if rivals == 1 {
                rest
            } else {
                them.need.saturating_sub(others_need.saturating_sub(rest)).min(rest)
            };
            let (ours, our_burden) = stakes.result(us, more);
            let (theirs, their_burden) = stakes.result(them, theirs);
            if stakes.may_end
                && ours != theirs
                && (stakes.ends(rules, ours) || stakes.ends(rules, theirs))
            {
                let lead = (ours - theirs) as f32;
                return MATCH.copysign(lead) + lead / 100.0;
            }
            let lead = (ours - our_burden) as f32 - (theirs - their_burden) as f32 * their_weight;
            if stakes.may_end {
                (lead - ours as f32 * (1.0 - their_weight)).clamp(-0.9 * MATCH, 0.9 * MATCH)
            } else {
                lead
            }
        };
        let sharpness = 1.0 / (LEAST_DOUBT + DOUBT * f32::from(left));
        let least = sure.min(left - 1);
        let mut before = value(least);
        let mut gain = 0.0;
        for more in least + 1..=left {
            let after = value(more);
            let miss = f32::from(more) - 0.5 - expected;
            let unlikely = 1.0 + miss * miss * sharpness;
            gain += (after - before) / (unlikely * unlikely * unlikely);
            before = after;
        }
        gain
    }
}
