//! How the search expects every seat to bid and play: by the network, or by rule of thumb.

use spades_net::{Network, Outlook, Situation};
use spades_rules::{Auction, Bid, Bidding, Card, Cards, Play, Rules, Seat, Standing, Tricks};

use super::DESPERATE;
use crate::{Bidder, Policy};

/// However odd a bid or a card, it keeps about this much likelihood. People do odd things.
const ODD_BID: f32 = 0.02;
const ODD_BID_FOR_THE_MATCH: f32 = 0.12;
const ODD_CARD: f32 = 0.08;
/// A choice that the network rates this many points worse is taken to be e times less likely.
const BID_TEMPER: f32 = 6.0;
const CARD_TEMPER: f32 = 2.0;
/// The work of choosing a card, by rule of thumb and by the network.
const RULE_WORK: u32 = 2;
const NETWORK_WORK: u32 = 6;
/// The work of choosing a bid, without and with a look at the score.
const BID_WORK: u32 = 10;
pub(super) const SCORED_BID_WORK: u32 = 100;

#[derive(Clone, Copy)]
pub(super) struct Habits<'a> {
    pub(super) rules: &'a Rules,
    pub(super) standing: &'a Standing,
    network: Option<&'a Network>,
    /// Whether the match may end with this hand, so that bids answer to the score more than the cards.
    last_hand: bool,
}

/// Card play once the bids are known.
pub(super) enum Style<'a> {
    Learned(&'a Network, Situation),
    Ruled(Box<Policy>, Cards),
}

impl<'a> Habits<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        standing: &'a Standing,
        network: Option<&'a Network>,
    ) -> Self {
        let last_hand = Outlook::new(rules).hands_left(standing) < 2.0;
        Habits { rules, standing, network: network.filter(|_| Network::suits(rules)), last_hand }
    }

    pub(super) fn network(&self) -> Option<&'a Network> {
        self.network
    }

    /// The work of choosing one card.
    pub(super) fn card_work(&self) -> u32 {
        if self.network.is_some() { NETWORK_WORK } else { RULE_WORK }
    }

    pub(super) fn bid_work(&self) -> u32 {
        if self.last_hand { SCORED_BID_WORK } else { BID_WORK }
    }

    pub(super) fn style(&self, auction: &Auction) -> Style<'a> {
        match self.network {
            Some(network) => {
                Style::Learned(network, Situation::new(self.rules, self.standing, auction))
            }
            None => Style::Ruled(
                Box::new(Policy::new(self.rules, self.standing, auction)),
                self.rules.pack(),
            ),
        }
    }

    /// The bid of the seat whose turn it is, once it has looked.
    pub(super) fn bid(&self, auction: &Auction, seat: Seat, hand: Cards) -> Bid {
        if self.last_hand {
            return Bidder::new(self.rules, self.standing, auction, seat).bid(hand);
        }
        let learned = self.network.map(|network| {
            network.rate_bids(self.rules, self.standing, auction, seat, hand).best()
        });
        learned
            .filter(|&bid| auction.allows(self.rules, seat, hand, bid))
            .unwrap_or_else(|| self.counted_bid(auction, seat, hand))
    }

    /// The `normal` level's count, without its slow look at the score.
    fn counted_bid(&self, auction: &Auction, seat: Seat, hand: Cards) -> Bid {
        let allows = |&bid: &Bid| auction.allows(self.rules, seat, hand, bid);
        let bidder = Bidder::new(self.rules, self.standing, auction, seat);
        let nil_bar = match self.rules.options().bidding {
            Bidding::Suicide => 0.3,
            Bidding::Whiz => 0.5,
            _ => 0.7,
        };
        if allows(&Bid::Nil) && bidder.nil_chance(hand) > nil_bar {
            return Bid::Nil;
        }
        let announced =
            self.rules.partner(seat).filter(|&first| auction.announces(self.rules, first));
        let word = |first| {
            Some(
                f32::from(auction.bid(first)?.tricks()) + 0.5 * f32::from(auction.possibles(first)),
            )
        };
        let counted = (bidder.tricks(hand) + announced.and_then(word).unwrap_or(0.0) + 0.2) as u8;
        let nearest = (counted..=self.rules.hand_size()).chain((0..counted).rev());
        nearest.map(Bid::Tricks).find(allows).unwrap_or(Bid::Nil)
    }

    /// How well `hand` explains a bid made after those of `before`, from 0 to 1.
    pub(super) fn bid_fit(
        &self,
        before: &Auction,
        seat: Seat,
        hand: Cards,
        bid: Bid,
        possibles: u8,
    ) -> f32 {
        let fit = match self.network {
            Some(network) => {
                let ratings = network.rate_bids(self.rules, self.standing, before, seat, hand);
                let cost =
                    ratings.costs().find(|&(rated, _)| rated == bid).map_or(0.0, |(_, cost)| cost);
                let temper =
                    if bid.is_nil() || ratings.best().is_nil() { 4.0 } else { 1.0 } * BID_TEMPER;
                libm::expf(-cost / temper)
            }
            None => self.ruled_bid_fit(before, seat, hand, bid, possibles),
        };
        let pressed = self.last_hand
            || self.standing.behind(self.rules, self.rules.side_of(seat)) >= DESPERATE;
        let odd = if pressed { ODD_BID_FOR_THE_MATCH } else { ODD_BID };
        odd + (1.0 - odd) * fit
    }

    fn ruled_bid_fit(
        &self,
        before: &Auction,
        seat: Seat,
        hand: Cards,
        bid: Bid,
        possibles: u8,
    ) -> f32 {
        let allows = |bid| before.allows(self.rules, seat, hand, bid);
        let bidder = Bidder::new(self.rules, self.standing, before, seat);
        let bidding = self.rules.options().bidding;
        let Bid::Tricks(number) = bid else {
            let forced = !(1..=self.rules.hand_size()).map(Bid::Tricks).any(allows);
            let ease = (bidder.nil_chance(hand) / 0.7).min(1.0);
            return if forced { 1.0 } else { ease * ease * ease };
        };
        if matches!(bidding, Bidding::Mirror | Bidding::Whiz) {
            return 1.0;
        }
        let claimed = match self.rules.partner(seat).and_then(|partner| before.bid(partner)) {
            _ if before.announces(self.rules, seat) => {
                f32::from(number) + 0.5 * f32::from(possibles)
            }
            Some(first) if bidding == Bidding::Team => {
                f32::from(number) - f32::from(first.tricks()) - 0.3
            }
            _ => f32::from(number) + 0.3,
        };
        let mut miss = bidder.tricks(hand) - claimed;
        if number == 0 || !allows(Bid::Tricks(number - 1)) {
            miss = miss.max(0.0);
        }
        libm::expf(-miss * miss)
    }
}

impl Style<'_> {
    #[inline]
    pub(super) fn card(&self, play: &Play) -> Card {
        let (tricks, hand) = (play.tricks(), play.hand(play.tricks().turn()));
        match self {
            Style::Learned(network, situation) => network.card(situation, tricks, hand),
            Style::Ruled(policy, _) => policy.card(tricks, hand),
        }
    }

    pub(super) fn finish(&self, plays: &mut [Play]) {
        match self {
            Style::Learned(network, situation) => _ = network.play_out(situation, plays),
            Style::Ruled(policy, _) => plays.iter_mut().for_each(|play| policy.play_out(play)),
        }
    }

    /// The chance that a seat holding `hand` plays `card`.
    pub(super) fn card_chance(&self, tricks: &Tricks, hand: Cards, card: Card) -> f32 {
        let legal = tricks.legal(hand);
        if !legal.contains(card) {
            // Only a lowest-club opening gets here: voids are certain, and dealt around.
            return 1e-6;
        }
        let choices = spades_net::choices(self.pack(), tricks, hand);
        let run = run_of(choices, legal, card);
        let usual = match self {
            _ if choices.len() == 1 => 1.0,
            Style::Learned(network, situation) => {
                let (mut its, mut all) = (0.0, 0.0);
                for (choice, cost) in network.rate_cards(situation, tricks, hand).costs() {
                    let odds = libm::expf(-cost / CARD_TEMPER);
                    its += odds * f32::from(run.contains(choice));
                    all += odds;
                }
                its / all
            }
            Style::Ruled(policy, _) => {
                0.8 * f32::from(run.contains(policy.card(tricks, hand)))
                    + 0.2 / f32::from(choices.len())
            }
        };
        // Most players take the lowest of equal cards, but not all.
        let among_equals = 0.5 * f32::from(run.lowest() == Some(card)) + 0.5 / f32::from(run.len());
        (1.0 - ODD_CARD) * usual * among_equals + ODD_CARD / f32::from(legal.len())
    }

    fn pack(&self) -> Cards {
        match self {
            Style::Learned(_, situation) => situation.pack(),
            Style::Ruled(_, pack) => *pack,
        }
    }
}

/// The legal cards that equal `card`, given the lowest card of each run of equals.
pub(super) fn run_of(choices: Cards, legal: Cards, card: Card) -> Cards {
    let lowest = (choices.in_suit(card.suit()) - choices.above(card)).highest().unwrap_or(card);
    let from_lowest = legal.above(lowest) | lowest;
    choices.above(card).lowest().map_or(from_lowest, |next| from_lowest.below(next))
}
