//! Scoring a hand. A solo player is a side of one, so every game takes this one path.

use crate::{
    Auction, Bid, BySeat, BySide, FailedNil, Outcome, Rules, Seat, SetScore, Side, Standing,
};

/// What a side undertook, and the tricks that count toward it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// `None` when the side bid only Nil, or the hand bid itself.
    pub(crate) contract: Option<u8>,
    pub(crate) blind: bool,
    pub(crate) taken: u8,
    /// A failed Nil's tricks that go straight to the bags.
    pub(crate) nil_bags: u8,
}

impl Tally {
    #[inline]
    pub(crate) fn new(rules: &Rules, auction: &Auction, won: &BySeat<u8>, side: Side) -> Tally {
        let mut tally = Tally { contract: auction.contract(rules, side), ..Tally::default() };
        for seat in rules.seats_of(side) {
            let bid = auction.bid(seat);
            tally.blind |= matches!(bid, Some(Bid::Blind(_)));
            match rules.options().failed_nil {
                _ if !bid.is_some_and(Bid::is_nil) => tally.taken += won[seat],
                FailedNil::Help if tally.contract.is_some() => tally.taken += won[seat],
                FailedNil::Bags | FailedNil::Help => tally.nil_bags += won[seat],
                FailedNil::Ignored => {}
            }
        }
        tally
    }
}

/// One side's score for one hand, part by part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SideScore {
    pub(crate) tally: Tally,
    pub(crate) set: bool,
    pub(crate) contract_points: i32,
    pub(crate) nil_points: i32,
    /// The side took every trick, and bid them if the rules ask that.
    pub(crate) boston: bool,
    /// Tricks over the contract.
    pub(crate) overtricks: u8,
    /// How many times the bags reached the limit.
    pub(crate) penalties: u16,
    pub(crate) points: i32,
    pub(crate) bags_after: u16,
}

impl SideScore {
    /// `docked` tricks are struck from the side's count, as for a renege.
    #[inline]
    pub(crate) fn new(
        rules: &Rules,
        before: &Standing,
        auction: &Auction,
        won: &BySeat<u8>,
        side: Side,
        docked: u8,
    ) -> SideScore {
        let options = rules.options();
        let mut tally = Tally::new(rules, auction, won, side);
        tally.taken = tally.taken.saturating_sub(docked);
        let Tally { taken, blind, .. } = tally;
        let mut score = SideScore { tally, ..SideScore::default() };
        match tally.contract {
            None => score.contract_points = 10 * i32::from(taken),
            Some(contract) if taken >= contract => {
                score.overtricks = taken - contract;
                score.contract_points = match i32::from(contract) {
                    tricks if blind => 20 * tricks,
                    10.. if options.ten_for_200 => options.ten_value,
                    tricks => 10 * tricks,
                };
            }
            Some(contract) => {
                score.set = true;
                let price = if blind && options.blind_bid_doubles_set { -20 } else { -10 };
                score.contract_points = match options.set {
                    SetScore::MinusBid => price * i32::from(contract),
                    SetScore::Zero => 0,
                    SetScore::MinusShort => price * i32::from(contract - taken),
                };
            }
        }
        score.nil_points =
            rules.seats_of(side).filter_map(|seat| nil_points(rules, auction, won, seat)).sum();
        let all = rules.hand_size();
        score.boston = docked == 0
            && rules.seats_of(side).map(|seat| won[seat]).sum::<u8>() == all
            && (!options.boston_must_be_bid || tally.contract == Some(all));

        let new_bags = score.overtricks + tally.nil_bags;
        let mut bags = before.bags[side].saturating_add(new_bags.into());
        if let Some(limit) = options.bag_limit.filter(|&limit| bags >= limit) {
            score.penalties = bags / limit;
            bags %= limit;
        }
        score.bags_after = if options.bags_carry { bags } else { 0 };
        score.points = score.contract_points
            + score.nil_points
            + options.bag_points * i32::from(new_bags)
            + options.boston_bonus * i32::from(score.boston)
            - options.bag_penalty * i32::from(score.penalties);
        score
    }
}

/// `None` unless the seat bid Nil.
#[inline]
pub(crate) fn nil_points(
    rules: &Rules,
    auction: &Auction,
    won: &BySeat<u8>,
    seat: Seat,
) -> Option<i32> {
    let value = match auction.bid(seat)? {
        Bid::Nil => rules.options().nil_value,
        Bid::BlindNil => rules.options().blind_nil_value,
        Bid::Tricks(_) | Bid::Blind(_) => return None,
    };
    Some(if won[seat] == 0 { value } else { -value })
}

impl Standing {
    /// The standing after a hand with these bids and tricks, and the outcome if it ends the match.
    #[inline]
    pub fn after(
        &self,
        rules: &Rules,
        auction: &Auction,
        won: &BySeat<u8>,
    ) -> (Standing, Option<Outcome>) {
        self.after_adjusted(rules, auction, won, &BySide::default(), &BySide::default())
    }

    #[inline]
    pub(crate) fn after_adjusted(
        &self,
        rules: &Rules,
        auction: &Auction,
        won: &BySeat<u8>,
        docked: &BySide<u8>,
        extra: &BySide<i32>,
    ) -> (Standing, Option<Outcome>) {
        let mut after = Standing { hands: self.hands + 1, ..*self };
        let options = rules.options();
        let board_binds = options.first_hand_board && self.bids_itself(rules);
        let (mut swept, mut under_board) = (None, BySide::<bool>::default());
        for side in rules.sides() {
            let score = SideScore::new(rules, self, auction, won, side, docked[side]);
            after.scores[side] += score.points + extra[side];
            after.bags[side] = score.bags_after;
            // A side that is out stays out, should a tie among the others keep the match going.
            let run_goes_on = score.set || !options.sets_in_a_row || self.is_set_out(rules, side);
            after.sets[side] =
                if run_goes_on { self.sets[side].saturating_add(score.set.into()) } else { 0 };
            swept = swept.or(score.boston.then_some(side));
            under_board[side] = board_binds && score.tally.taken < options.min_team_bid;
        }
        (after, after.outcome(rules, swept, &under_board))
    }
}

impl Auction {
    /// The tricks that count toward the side's contract: a failed Nil's do only where they help.
    #[inline]
    pub fn tricks_toward_contract(&self, rules: &Rules, won: &BySeat<u8>, side: Side) -> u8 {
        Tally::new(rules, self, won, side).taken
    }
}
