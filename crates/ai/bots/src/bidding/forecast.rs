//! How the hand is likely to go after a bid.

use spades_rules::{Auction, Bid, Bidding, BySeat, Seat, Side};

use super::Bidder;
use super::count::share;
use crate::prospects::{exp, match_chance};

/// How many more tricks a hand is worth than its owner bids.
const UNDERBID: f32 = 0.35;
/// The tricks that a willing Nil bidder takes.
const NIL_TRICKS: f32 = 0.3;
/// How unsure a seat's tricks are, as variances for each trick of an average hand.
const OWN_DOUBT: f32 = 0.3;
const BID_DOUBT: f32 = 0.35;
const SILENT_DOUBT: f32 = 1.1;
/// The same for a side's total, once the tricks have been shared out.
const SIDE_DOUBT: f32 = 0.16;
/// The tricks that it costs to play with a Nil on the side.
const COVER_COST: f32 = 0.45;
/// A failed Nil costs more than its price, in bags and in partner's contract.
const NIL_CAUTION: f32 = 0.88;
/// A contract this many tricks over what the side expects is bid only when the others leave no
/// more than this chance of the match.
const LONG_SHOT: f32 = 1.7;
const NO_HOPE: f32 = 0.002;
/// How often another seat's Nil is made: by choice, when forced, and blind.
const CHOSEN_NIL: f32 = 0.75;
const FORCED_NIL: f32 = 0.35;
const BLIND_NIL: f32 = 0.25;

pub(super) struct Forecast<'a> {
    bidder: &'a Bidder,
    side: Side,
    /// The bids so far, and guesses at the others.
    auction: Auction,
    /// The tricks expected of each seat.
    tricks: BySeat<f32>,
    /// The chance that each Nil is made.
    nils: BySeat<Option<f32>>,
}

impl<'a> Forecast<'a> {
    /// For a hand worth `own` tricks, which is to be bid as a Nil or as a number.
    pub(super) fn new(bidder: &'a Bidder, own: f32, nil: bool) -> Forecast<'a> {
        let Bidder { rules, seat: me, .. } = bidder;
        let suicide = rules.options().bidding == Bidding::Suicide;
        let mut auction =
            bidder.auction.with_bid(rules, *me, if nil { Bid::Nil } else { Bid::Tricks(0) });
        let (mut tricks, mut doubt, mut nils) =
            (BySeat::<f32>::default(), BySeat::<f32>::default(), BySeat::default());
        for seat in auction.order(rules) {
            let partners = rules.partner(seat).and_then(|partner| auction.bid(partner));
            if suicide && auction.bid(seat).is_none() && !partners.is_some_and(Bid::is_nil) {
                auction = auction.with_bid(rules, seat, Bid::Nil);
            }
            let announced =
                rules.partner(seat).filter(|&partner| auction.announces(rules, partner));
            (tricks[seat], doubt[seat]) = match auction.bid(seat) {
                _ if seat == *me && nil => (NIL_TRICKS, 0.0),
                _ if seat == *me => (own, OWN_DOUBT),
                Some(Bid::Nil) => {
                    let chance =
                        if suicide && partners.is_some() { FORCED_NIL } else { CHOSEN_NIL };
                    nils[seat] = Some(chance);
                    ((1.0 - chance) * 1.3, 0.0)
                }
                Some(Bid::BlindNil) => {
                    nils[seat] = Some(BLIND_NIL + 0.12 * f32::from(rules.options().blind_nil_pass));
                    (share(rules) / 3.0, 0.0)
                }
                Some(Bid::Tricks(sure)) if auction.announces(rules, seat) => {
                    (f32::from(sure) + 0.5 * f32::from(auction.possibles(seat)).max(0.5), BID_DOUBT)
                }
                Some(Bid::Tricks(bid)) => {
                    let partners = announced.map_or(0.0, |partner| tricks[partner]);
                    (f32::from(bid) + UNDERBID - partners, BID_DOUBT)
                }
                Some(Bid::Blind(_)) | None => (share(rules), SILENT_DOUBT),
            };
        }
        // The tricks must add up, and the least known hands take up most of the difference.
        let spare = f32::from(rules.hand_size()) - tricks.iter().sum::<f32>();
        let all_doubt = doubt.iter().sum::<f32>().max(f32::EPSILON);
        rules.seats().for_each(|seat| {
            tricks[seat] = (tricks[seat] + spare * doubt[seat] / all_doubt).max(0.0)
        });
        // What rounding adds to one guess comes off the next, or the table would seem overbid.
        let mut carried = 0.0;
        for seat in
            auction.order(rules).filter(|&seat| bidder.auction.bid(seat).is_none() && seat != *me)
        {
            if auction.bid(seat).is_none() {
                let partner =
                    rules.partner(seat).filter(|&partner| auction.announces(rules, partner));
                let worth = tricks[seat] + partner.map_or(0.0, |partner| tricks[partner]);
                let guess = ((worth - UNDERBID + carried + 0.5) as u8).max(1);
                carried += worth - UNDERBID - f32::from(guess);
                auction = auction.with_bid(rules, seat, Bid::Tricks(guess));
                // A guessed bid is rounded, but the seat will bid what it really holds.
                if partner.is_none() {
                    tricks[seat] = f32::from(guess) + UNDERBID;
                }
            }
        }
        Forecast { bidder, side: rules.side_of(*me), auction, tricks, nils }
    }

    /// Whether the bid is the contract for both partners.
    pub(super) fn names_contract(&self) -> bool {
        self.bidder.rules.options().bidding == Bidding::Team
    }

    /// The tricks that the bid is meant to cover.
    pub(super) fn biddable(&self) -> f32 {
        if self.names_contract() { self.side_tricks() } else { self.tricks[self.bidder.seat] }
    }

    fn side_tricks(&self) -> f32 {
        let seats = self.bidder.rules.seats_of(self.side);
        seats.filter(|&seat| self.nils[seat].is_none()).map(|seat| self.tricks[seat]).sum()
    }

    /// The best of the numbers near what the hand is worth, the lowest if several tie, and its value.
    pub(super) fn best_number(
        &self,
        numbers: impl Iterator<Item = Bid> + Clone,
        sure: u8,
    ) -> Option<(Bid, f32)> {
        let worth = (self.biddable() as u8).max(sure);
        let nearest =
            numbers.clone().map(Bid::tricks).min_by_key(|tricks| tricks.abs_diff(worth))?;
        let Bidder { rules, standing, .. } = self.bidder;
        let in_reach = standing.scores[self.side] + 10 * i32::from(rules.hand_size())
            >= rules.options().target;
        // Nobody trusts a partner who bids less than its top trumps, unless that wins the match.
        let least = nearest.saturating_sub(2).max(sure.min(nearest));
        let near = numbers.filter(|&bid| {
            bid.tricks() <= nearest + 2
                && (bid.tricks() >= least || in_reach && self.wins_if_made(bid))
        });
        let valued = near.map(|bid| (bid, self.value(bid, 0.0)));
        let better = |best: (Bid, f32), next: (Bid, f32)| if next.1 > best.1 { next } else { best };
        let (sound, long_shots): (Vec<_>, _) =
            valued.partition(|&(bid, _)| !self.is_long_shot(bid));
        let sound = sound.into_iter().reduce(better);
        let hopeful = sound.filter(|&(_, chance)| chance > NO_HOPE);
        hopeful.or_else(|| sound.into_iter().chain(long_shots).reduce(better))
    }

    /// Whether the contract would be made less than about one time in ten.
    fn is_long_shot(&self, bid: Bid) -> bool {
        let Bidder { rules, seat, .. } = self.bidder;
        let contract = self.auction.with_bid(rules, *seat, bid).contract(rules, self.side);
        f32::from(contract.unwrap_or(0)) > self.side_tricks() + LONG_SHOT
    }

    /// The chance of the match if the seat looks and finds `hand`.
    pub(super) fn value_of_looking(&self, hand: spades_rules::Cards) -> f32 {
        let Bidder { rules, seat, .. } = self.bidder;
        if !self.auction.announces(rules, *seat) {
            return self
                .bidder
                .best(hand, self.bidder.open_bids(hand))
                .map_or(0.0, |(_, value)| value);
        }
        self.value(Bid::Tricks(0), 0.0)
    }

    /// Whether the match is won if every contract and Nil is just made.
    pub(super) fn wins_if_made(&self, bid: Bid) -> bool {
        let Bidder { rules, standing, seat, .. } = self.bidder;
        let auction = self.auction.with_bid(rules, *seat, bid);
        let (_, outcome) = standing.after(rules, &auction, &self.as_bid(&auction));
        outcome.is_some_and(|outcome| outcome.winner == Some(self.side))
    }

    /// The seat that is credited with a side's tricks.
    fn taker(&self, auction: &Auction, side: Side) -> Option<Seat> {
        self.bidder.rules.seats_of(side).find(|&seat| !auction.bid(seat).is_some_and(Bid::is_nil))
    }

    fn as_bid(&self, auction: &Auction) -> BySeat<u8> {
        let rules = &self.bidder.rules;
        let mut won = BySeat::default();
        for side in rules.sides() {
            if let Some(seat) = self.taker(auction, side) {
                won[seat] = auction.contract(rules, side).unwrap_or(0).min(rules.hand_size() - 1);
            }
        }
        won
    }

    /// The chance of the match after `bid`. If it is a Nil, it is made with `nil_chance`.
    pub(super) fn value(&self, bid: Bid, nil_chance: f32) -> f32 {
        let Bidder { rules, seat, .. } = self.bidder;
        let auction = self.auction.with_bid(rules, *seat, bid);
        let mut nils = self.nils;
        nils[*seat] = bid.is_nil().then_some(nil_chance * NIL_CAUTION);
        self.over_nils(&auction, &nils, 0, self.as_bid(&auction))
    }

    /// Averages over the fate of each Nil from seat `first` on.
    fn over_nils(
        &self,
        auction: &Auction,
        nils: &BySeat<Option<f32>>,
        first: usize,
        won: BySeat<u8>,
    ) -> f32 {
        let Some((seat, chance)) = (first..nils.len()).find_map(|seat| Some((seat, nils[seat]?)))
        else {
            return self.over_tricks(auction, won);
        };
        let mut failed = won;
        failed[seat] = 1;
        chance * self.over_nils(auction, nils, seat + 1, won)
            + (1.0 - chance) * self.over_nils(auction, nils, seat + 1, failed)
    }

    /// Averages over the side's tricks. With two sides, the other takes the rest.
    fn over_tricks(&self, auction: &Auction, mut won: BySeat<u8>) -> f32 {
        let Bidder { rules, standing, .. } = self.bidder;
        let chance = |won: &_| match_chance(rules, standing.after(rules, auction, won), self.side);
        let Some(ours) = self.taker(auction, self.side) else { return chance(&won) };
        let other = rules.sides().find(|&side| side != self.side && rules.side_count() == 2);
        let theirs = other.and_then(|side| self.taker(auction, side));
        let nils = rules.seats().filter(|&seat| auction.bid(seat).is_some_and(Bid::is_nil));
        let total = rules.hand_size() - nils.map(|seat| won[seat]).sum::<u8>();
        let covering =
            rules.seats_of(self.side).any(|seat| auction.bid(seat).is_some_and(Bid::is_nil));
        let mean = self.side_tricks() - COVER_COST * f32::from(covering);
        let blind = matches!(auction.bid(ours), Some(Bid::Blind(_)));
        let doubt = SIDE_DOUBT * f32::from(rules.hand_size()) / rules.side_count() as f32;
        let variance = doubt + f32::from(blind) * SILENT_DOUBT * share(rules) / 2.0;
        let (mut sum, mut weights) = (0.0, 0.0);
        for tricks in ((mean - 3.5) as u8).min(total)..=((mean + 4.5) as u8).min(total) {
            let miss = f32::from(tricks) - mean;
            let weight = exp(-miss * miss / (2.0 * variance));
            won[ours] = tricks;
            if let Some(theirs) = theirs {
                won[theirs] = total - tricks;
            }
            sum += weight * chance(&won);
            weights += weight;
        }
        sum / weights
    }
}
