//! What each trick is worth to a side, found by scoring made-up ends of the hand.
//!
//! This is all that the network is told of the scoring and the score. A new scoring option changes
//! these numbers and nothing else.

use spades_rules::{Auction, Bid, BySeat, BySide, Rules, Seat, Side};

use crate::payoff::Payoff;

const MOST_TRICKS: usize = 18;
/// A trick that is worth this many points more or less than most is a step.
const STEP: f32 = 25.0;
const STEP_SIZES: [f32; 5] = [45.0, 80.0, 125.0, 190.0, 320.0];
const SLOPES: [f32; 9] = [-30.0, -22.0, -15.0, -9.0, -4.0, -1.0, 1.0, 5.0, 12.0];
const PRIZES: [f32; 6] = [-10.0, 10.0, 45.0, 110.0, 170.0, 300.0];
pub(crate) const STEP_LEVELS: usize = 2 * (STEP_SIZES.len() + 1);
pub(crate) const SLOPE_LEVELS: usize = SLOPES.len() + 1;
pub(crate) const PRIZE_LEVELS: usize = PRIZES.len() + 1;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stakes {
    /// The tricks that matter most, such as the one that makes the contract: each by the count
    /// before it, and its level.
    pub(crate) steps: [Option<(u8, u8)>; 4],
    /// The level of any other trick: short of the contract, beyond it, and beyond the others' set.
    pub(crate) slopes: [u8; 3],
    /// The level of seeing each Nil made, on this side, or broken, on another.
    pub(crate) nils: BySeat<u8>,
    /// The level of seeing each other side set.
    pub(crate) sets: BySide<u8>,
}

impl Stakes {
    /// Each side's. `failed` is 1 for each seat whose Nil has failed.
    pub(crate) fn all(payoff: &Payoff, auction: &Auction, failed: BySeat<u8>) -> BySide<Stakes> {
        let ends = Ends::new(payoff.rules(), auction, failed);
        // The sides ask about many of the same ends.
        let mut known: Vec<(BySeat<u8>, BySide<f32>)> = Vec::with_capacity(2 * MOST_TRICKS);
        let mut all = BySide::default();
        for us in payoff.rules().sides() {
            let value = |won| {
                let found = known.iter().find(|(end, _)| *end == won).copied();
                found.unwrap_or_else(|| *known.push_mut((won, payoff.of_each(auction, &won)))).1[us]
            };
            all[us] = Stakes::new(payoff.rules(), auction, &ends, us, value);
        }
        all
    }

    fn new(
        rules: &Rules,
        auction: &Auction,
        ends: &Ends,
        us: Side,
        mut value: impl FnMut(BySeat<u8>) -> f32,
    ) -> Stakes {
        let failed = ends.failed;
        let mut stakes = Stakes::default();
        let as_bid = value(ends.as_bid);
        for seat in rules.seats().filter(|&seat| is_nil(auction, seat) && failed[seat] == 0) {
            let mut won = ends.as_bid;
            won[seat] = 1;
            let sign = if rules.side_of(seat) == us { -1.0 } else { 1.0 };
            stakes.nils[seat] = level(&PRIZES, sign * (value(won) - as_bid));
        }
        let rivals = || rules.sides().filter(|&side| side != us);
        for side in rivals().filter(|_| rules.side_count() > 2) {
            stakes.sets[side] = level(&PRIZES, value(ends.with_more(side, -1)) - as_bid);
        }

        let spare = rules.hand_size().saturating_sub(failed.iter().sum());
        let mut gains = [0.0; MOST_TRICKS];
        let gains = &mut gains[..usize::from(spare.max(1))];
        let mut before = value(ends.with_tricks(us, 0, spare));
        for (tricks, gain) in (1..=spare).zip(gains.iter_mut()) {
            let after = value(ends.with_tricks(us, tricks, spare));
            (*gain, before) = (after - before, after);
        }
        let counted = auction.tricks_toward_contract(rules, &failed, us);
        let contract = |side| auction.contract(rules, side).unwrap_or(0);
        let ours = contract(us).saturating_sub(counted);
        let theirs = spare.saturating_sub(rivals().map(contract).fold(0, u8::saturating_add));
        stakes.summarise(gains, counted, [ours, theirs]);
        stakes
    }

    /// `gains` is the worth of each trick after the first `counted`. `bounds` divide the slopes.
    fn summarise(&mut self, gains: &[f32], counted: u8, [ours, theirs]: [u8; 2]) {
        let mut order: [u8; MOST_TRICKS] = std::array::from_fn(|index| index as u8);
        let order = &mut order[..gains.len()];
        let gain = |tricks: u8| gains[usize::from(tricks)];
        order.sort_by(|&a, &b| gain(a).total_cmp(&gain(b)));
        let usual = gain(order[order.len() / 2]);
        let step = |tricks: u8| gain(tricks) - usual;
        order.sort_by(|&a, &b| step(b).abs().total_cmp(&step(a).abs()));
        let (steps, plain) = order.split_at(order.partition_point(|&at| step(at).abs() > STEP));
        for (noted, &tricks) in self.steps.iter_mut().zip(steps) {
            let size = level(&STEP_SIZES, step(tricks).abs());
            *noted = Some((tricks + counted, 2 * size + u8::from(step(tricks) < 0.0)));
        }
        let zone = |tricks: u8| if tricks < ours { 0 } else { 1 + usize::from(tricks >= theirs) };
        for (index, slope) in self.slopes.iter_mut().enumerate() {
            let its = plain.iter().filter(|&&tricks| zone(tricks) == index);
            let count = its.clone().count();
            let sum: f32 = its.map(|&tricks| gain(tricks)).sum();
            *slope = level(&SLOPES, if count == 0 { usual } else { sum / count as f32 });
        }
    }
}

/// Made-up ends of a hand. Their tricks need not add up.
pub(crate) struct Ends {
    failed: BySeat<u8>,
    /// The seat that is credited with each side's tricks.
    takers: BySide<Option<Seat>>,
    /// The other side, where there are just two.
    others: BySide<Option<Side>>,
    /// Every contract just made.
    pub(crate) as_bid: BySeat<u8>,
}

impl Ends {
    pub(crate) fn new(rules: &Rules, auction: &Auction, failed: BySeat<u8>) -> Ends {
        let mut ends = Ends { failed, takers: [None; _], others: [None; _], as_bid: failed };
        for side in rules.sides() {
            let mut seats = rules.seats_of(side);
            let taker = seats.clone().find(|&seat| !is_nil(auction, seat));
            ends.takers[side] = taker.or_else(|| seats.find(|&seat| failed[seat] > 0));
            ends.others[side] = rules.sides().find(|&it| it != side && rules.side_count() == 2);
            if let Some(seat) = taker {
                ends.as_bid[seat] = auction.contract(rules, side).unwrap_or(0);
                // One side's Boston would hide what the others have at stake.
                ends.as_bid[seat] = ends.as_bid[seat].min(rules.hand_size() - 1);
            }
        }
        ends
    }

    /// As bid, but for this many more tricks to one side.
    pub(crate) fn with_more(&self, side: Side, more: i8) -> BySeat<u8> {
        let mut won = self.as_bid;
        if let Some(seat) = self.takers[side] {
            won[seat] = won[seat].saturating_add_signed(more);
        }
        won
    }

    /// The side takes `tricks` of `total`. A lone rival takes the rest, and several make their bids.
    fn with_tricks(&self, side: Side, tricks: u8, total: u8) -> BySeat<u8> {
        let mut won = self.as_bid;
        for (side, tricks) in [(Some(side), tricks), (self.others[side], total - tricks)] {
            if let Some(seat) = side.and_then(|side| self.takers[side]) {
                won[seat] = self.failed[seat] + tricks;
            }
        }
        won
    }
}

pub(crate) fn is_nil(auction: &Auction, seat: Seat) -> bool {
    auction.bid(seat).is_some_and(Bid::is_nil)
}

/// How many of the rising `bounds` the points exceed.
pub(crate) fn level(bounds: &[f32], points: f32) -> u8 {
    bounds.iter().filter(|&&bound| points > bound).count() as u8
}
