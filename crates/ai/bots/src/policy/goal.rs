//! Whether one more trick is worth having, given the bids, the bags and the score.

use spades_rules::{Cards, Side, Suit};

use super::sight::Sight;
use super::stakes::Progress;
use super::{high, suits};
use crate::Goal;

/// What winning the match is worth beside the points of a hand.
const MATCH: f32 = 500.0;

// What is left in a hand, in tricks.
const TOP_CARD: f32 = 0.65;
const SECOND_CARD: f32 = 0.5;
const SMALL_SPADE: f32 = 0.6;
/// Opponents fight for their contract, so each trick that they need counts for more than one.
const THEIR_NEED: f32 = 1.3;
/// A try for a set can be given up later, so it pays to start out hopeful.
const HOPE: f32 = 0.5;
/// The spare tricks that a side must expect before it ducks with its contract unmade.
const COMFORT: f32 = 2.6;
/// How doubt about the final count grows with the tricks left.
const DOUBT: f32 = 0.3;
const LEAST_DOUBT: f32 = 0.5;

impl Sight<'_> {
    /// What the seat plays for when no Nil of its side is at stake.
    pub(super) fn goal(&self) -> Goal {
        let (rules, stakes) = (&self.policy.rules, &self.policy.stakes);
        let (us, left) = (self.progress(self.side), self.tricks.left());
        let makeable = (1..=left).contains(&us.need);
        if !stakes.counts.has(self.seat) && makeable {
            return Goal::StayOut;
        }
        if stakes.bids_itself || self.policy.beginner {
            return Goal::Tricks;
        }
        let them = self.progress(stakes.rival[self.side]);
        let (sure, others_need) = (self.sure_tricks(), self.others_need());
        let expected = self.expected(sure, others_need);
        let unsure = makeable && us.need > sure;
        if unsure && expected - f32::from(us.need) <= COMFORT && !self.wins_as_bid(them, us) {
            return Goal::Contract;
        }
        // A Boston that must be bid is a contract like any other.
        let options = rules.options();
        let sweep_pays =
            (options.boston || options.boston_bonus > 0) && !options.boston_must_be_bid;
        if sweep_pays && us.need == 0 && us.taken + left == rules.hand_size() {
            return Goal::Sweep;
        }
        if self.gain(us, them, others_need, sure, expected) < 0.0 {
            let penalty_in_reach = stakes.result(them, left).0 < stakes.result(them, them.need).0;
            let feeds = us.need > left || them.need <= left && penalty_in_reach;
            return if feeds && rules.options().bag_limit.is_some() {
                Goal::FeedBags
            } else {
                Goal::AvoidBags
            };
        }
        let settable = |side| side != self.side && (1..=left).contains(&self.progress(side).need);
        match (makeable, rules.sides().any(settable)) {
            (true, false) => Goal::Contract,
            (true, true) if unsure && !self.wins_as_bid(them, us) => Goal::Contract,
            (_, true) => Goal::Set,
            (false, false) => Goal::FreeBags,
        }
    }

    /// The tricks that the contract still lacks.
    pub(super) fn need(&self) -> u8 {
        self.progress(self.side).need
    }

    /// Whether making the contract wins the match even if the opponents make all they bid.
    pub(super) fn contract_wins(&self) -> bool {
        self.wins_as_bid(
            self.progress(self.side),
            self.progress(self.policy.stakes.rival[self.side]),
        )
    }

    /// How many more tricks the side can expect than it needs.
    pub(super) fn slack(&self) -> f32 {
        self.expected(self.sure_tricks(), self.others_need()) - f32::from(self.need())
    }

    fn progress(&self, side: Side) -> Progress {
        self.policy.stakes.progress(&self.policy.rules, self.tricks, side)
    }

    /// Whether `side` wins the match if both it and `other` just make their bids.
    fn wins_as_bid(&self, side: Progress, other: Progress) -> bool {
        let stakes = &self.policy.stakes;
        let score = |side: Progress| stakes.result(side, side.need).0;
        stakes.may_end
            && side.need <= self.tricks.left()
            && score(side) > score(other)
            && stakes.ends(&self.policy.rules, score(side))
    }

    fn others_need(&self) -> u8 {
        let others = self.policy.rules.sides().filter(|&side| side != self.side);
        others.map(|side| self.progress(side).need).sum()
    }

    /// The side's share of the tricks left, from these cards and what the others bid.
    fn expected(&self, sure: u8, others_need: u8) -> f32 {
        let small_spades = self.hand.in_suit(Suit::Spades).len() - sure;
        let mut ours = f32::from(sure) + SMALL_SPADE * f32::from(small_spades);
        for cards in suits(self.hand - Cards::SPADES) {
            let (top, higher) = (high(cards), self.out.above(high(cards)));
            ours += match (cards - top).highest() {
                Some(second) if self.is_top(second) => TOP_CARD + SECOND_CARD,
                _ if higher.is_empty() => TOP_CARD,
                Some(_) if higher.bits().is_power_of_two() => SECOND_CARD,
                _ => 0.0,
            };
        }
        let helper = self.helper();
        if let Some(partner) = helper {
            let bid = self.policy.stakes.bids[partner];
            ours += f32::from(bid.saturating_sub(self.tricks.won()[partner]));
        }
        let takers = self.policy.rules.players() as f32 - self.nils.count() as f32;
        let unclaimed = f32::from(self.tricks.left()) - ours - THEIR_NEED * f32::from(others_need);
        ours + unclaimed * (1.0 + f32::from(helper.is_some())) / takers + HOPE
    }

    /// What one more trick adds, averaged over the counts that the side may end with.
    fn gain(&self, us: Progress, them: Progress, others_need: u8, sure: u8, expected: f32) -> f32 {
        let (rules, stakes) = (&self.policy.rules, &self.policy.stakes);
        let left = self.tricks.left();
        let other_sides = rules.side_count() - 1;
        let value = |more: u8| {
            let rest = left - more;
            // Among several sides, the leading one stands for whichever comes up short.
            let short = others_need.saturating_sub(rest);
            let theirs =
                if other_sides == 1 { rest } else { them.need.saturating_sub(short).min(rest) };
            let (ours, our_burden) = stakes.result(us, more);
            let (theirs, their_burden) = stakes.result(them, theirs);
            let over = stakes.may_end && (stakes.ends(rules, ours) || stakes.ends(rules, theirs));
            let (prize, ours, theirs) = if over && ours != theirs {
                (MATCH.copysign((ours - theirs) as f32), ours, theirs)
            } else {
                (0.0, ours - our_burden, theirs - their_burden)
            };
            prize + ours as f32 - theirs as f32 / other_sides as f32
        };
        let sharpness = 1.0 / (LEAST_DOUBT + DOUBT * f32::from(left));
        let least = sure.min(left - 1);
        let (mut before, mut gain) = (value(least), 0.0);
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
