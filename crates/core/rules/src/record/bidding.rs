//! A recorded hand's bids, as the actions that made them.

use super::{HandError, HandRecord};
use crate::auction::{check_range, least_bid, require};
use crate::{Action, Auction, Bid, Bidding, Options, Refusal, Rules, Seat, Standing, ZeroBid};

impl HandRecord {
    /// Makes the bids in turn, checking all that can be checked without the cards.
    pub(crate) fn bidding(
        &self,
        rules: &Rules,
        standing: &Standing,
        mut auction: Auction,
    ) -> Result<(Auction, Vec<(Seat, Action)>), HandError> {
        // A joint bid hides the order of the bids, so the table's total is checked at the end.
        let least = rules.options().min_table_bid;
        if least > 0 && rules.seats().any(|seat| self.joint_bid(rules, seat).is_some()) {
            let unbound = Rules::unchecked(Options { min_table_bid: 0, ..*rules.options() });
            let made = self.bidding(&unbound, standing, auction)?;
            return check_total(rules, &made.0).map(|()| made);
        }
        let mut actions = Vec::new();
        while let Some(seat) = auction.turn(rules) {
            if let Some((partner, joint)) = self.joint_bid(rules, seat) {
                check_joint_bid(rules, joint).map_err(|cause| HandError::Bid {
                    seat,
                    bid: Bid::Tricks(joint),
                    cause,
                })?;
                auction = auction.with_bid(rules, seat, Bid::Tricks(0));
                auction = auction.with_bid(rules, partner, Bid::Tricks(joint));
                continue;
            }
            let own = self.bid(seat).map(|bid| (seat, bid));
            let Some((seat, bid)) = self.blind_contract(rules, seat).or(own) else { break };
            let looks = auction.is_face_down(seat) && matches!(bid, Bid::Tricks(_) | Bid::Nil);
            let action = match (bid, self.possibles.get(seat.index())) {
                (Bid::Tricks(sure), Some(&possible @ 1..)) => Action::Announce { sure, possible },
                _ => Action::Bid(bid),
            };
            for action in looks.then_some(Action::Look).into_iter().chain([action]) {
                auction
                    .check(rules, standing, seat, None, action)
                    .map_err(|cause| HandError::Bid { seat, bid, cause })?;
                auction.apply(rules, seat, action);
                actions.push((seat, action));
            }
        }
        for seat in rules.seats() {
            match (self.bid(seat), auction.bid(seat), auction.turn(rules)) {
                (Some(_), None, Some(skipped)) => return Err(HandError::MissingBid(skipped)),
                (Some(bid), Some(blind @ Bid::Blind(_)), _) if bid != blind => {
                    let cause = format_args!("{seat} cannot bid {bid} beside the side's {blind}");
                    return Err(HandError::field("bids", cause));
                }
                _ if auction.is_face_down(seat) && !self.face_down.contains(&seat) => {
                    auction.apply(rules, seat, Action::Look);
                    actions.push((seat, Action::Look));
                }
                _ => {}
            }
        }
        Ok((auction, actions))
    }

    /// Refuses bids on a hand that bids itself.
    pub(crate) fn check_no_early_bids(
        &self,
        rules: &Rules,
        standing: &Standing,
    ) -> Result<(), HandError> {
        if standing.bids_itself(rules) && self.bids.iter().any(Option::is_some) {
            return Err(HandError::field("bids", "under these rules the first hand has none"));
        }
        Ok(())
    }

    /// The side's blind contract and who called it: `first`, unless only the partner has it written.
    fn blind_contract(&self, rules: &Rules, first: Seat) -> Option<(Seat, Bid)> {
        let mut side = std::iter::once(first).chain(rules.partner(first));
        side.find_map(|seat| {
            Some((seat, self.bid(seat).filter(|bid| matches!(bid, Bid::Blind(_)))?))
        })
    }

    /// The partner and the number, if the pair's bid was entered as one.
    fn joint_bid(&self, rules: &Rules, seat: Seat) -> Option<(Seat, u8)> {
        let partner = rules.partner(seat).filter(|_| self.by_side && !self.is_dealt())?;
        match (self.bid(seat), self.bid(partner)) {
            (Some(Bid::Tricks(joint)), None) | (None, Some(Bid::Tricks(joint))) => {
                Some((partner, joint))
            }
            _ => None,
        }
    }
}

fn check_joint_bid(rules: &Rules, joint: u8) -> Result<(), Refusal> {
    let options = rules.options();
    require(options.bidding != Bidding::Suicide, Refusal::Suicide)?;
    let bidders = if options.bidding == Bidding::Team { 1 } else { 2 };
    let least = if options.zero_bid == ZeroBid::Plain { 0 } else { bidders * least_bid(rules) };
    check_range(joint, least, bidders * rules.hand_size())?;
    require(joint == 0 || joint >= least_bid(rules), Refusal::LeastBid(least_bid(rules)))?;
    require(joint >= options.min_team_bid, Refusal::Board(options.min_team_bid))
}

fn check_total(rules: &Rules, auction: &Auction) -> Result<(), HandError> {
    let least = rules.options().min_table_bid;
    let bids = auction.order(rules).map(|seat| (seat, auction.bid(seat)));
    match bids.filter(|(_, bid)| !matches!(bid, Some(Bid::Blind(_)))).last() {
        Some((seat, Some(bid @ (Bid::Tricks(_) | Bid::Nil))))
            if matches!(rules.options().bidding, Bidding::Free | Bidding::Team)
                && auction.turn(rules).is_none()
                && auction.total(rules) < least
                && bid.tricks() < rules.hand_size() =>
        {
            Err(HandError::Bid { seat, bid, cause: Refusal::TableBid(least) })
        }
        _ => Ok(()),
    }
}
