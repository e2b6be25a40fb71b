//! How well a holding and a style explain what a seat has bid and played in one hand.

use std::collections::HashMap;

use spades_net::{Network, Ratings, Skill, Style, choices};
use spades_rules::{Auction, Bid, BySeat, Card, Cards, Rules, Seat, Standing, Suit, Tricks};

use super::budget::{BID_WORK, NETWORK_WORK, RULE_WORK};
use super::counted::CountedBid;
use super::signals::{self, Signal};
use crate::bidding::Bidder;
use crate::cards::run_of;
use crate::prospects::exp;
use crate::simulator::{Simulator, World, leaning};

/// However odd a bid or a card, this much of the likelihood is spread over them all.
const ODD_BID: f32 = 0.04;
const ODD_BID_FOR_THE_MATCH: f32 = 0.25;
const ODD_CARD: f32 = 0.06;
/// About how many bids an odd one could be.
const BIDS: f32 = 5.0;
/// A choice that the network rates this many points worse is taken to be e times less likely.
const BID_TEMPER: f32 = 5.0;
const NIL_TEMPER: f32 = 15.0;
const CARD_TEMPER: f32 = 1.5;
/// How often a seat that goes by rules of thumb plays the very card of ours.
const BY_THE_BOOK: f32 = 0.85;
/// A side this far behind may gamble.
pub(super) const DESPERATE: i32 = 100;

pub(super) struct Evidence<'a> {
    simulator: Simulator<'a>,
    auction: Auction,
    /// Each bid that says something of its bidder's cards, with the auction before it.
    bids: BySeat<Option<(Auction, CountedBid)>>,
    /// Each seat's cards, the latest first, each with the state of play before it.
    plays: BySeat<Vec<(Tricks, Card)>>,
    played: BySeat<Cards>,
    signals: Vec<Signal>,
    /// Whether to weigh each seat's whole hand afresh every time. Otherwise a bid is judged by the
    /// count, and the cards of a suit by the holding in that suit, which is many times quicker.
    pub(super) exact: bool,
    /// The chance of a seat's cards in one suit, by the seat, its skill and its holding there.
    suits: HashMap<u32, f32>,
    pub(super) work: u32,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(
        rules: &Rules,
        standing: &Standing,
        auction: &Auction,
        cards: &[(Seat, Card)],
        network: Option<&'a Network>,
    ) -> Evidence<'a> {
        let (mut bids, mut plays) = (BySeat::default(), BySeat::<Vec<_>>::default());
        let mut played = BySeat::<Cards>::default();
        let mut before = Auction::new(rules, standing, auction.dealer());
        for seat in auction.order(rules) {
            let Some(bid) = auction.bid(seat) else { continue };
            let bidder = Bidder::new(rules, standing, &before, seat);
            let counted = || (before, CountedBid::new(bidder, bid, auction.possibles(seat)));
            bids[seat] = matches!(bid, Bid::Nil | Bid::Tricks(_)).then(counted);
            before =
                before.with_bid(rules, seat, bid).with_possibles(seat, auction.possibles(seat));
        }
        if let Some(&(leader, _)) = cards.first() {
            let mut tricks = Tricks::new(rules, leader);
            for &(seat, card) in cards {
                plays[seat].insert(0, (tricks, card));
                played[seat] |= card;
                tricks.play(card);
            }
        }
        Evidence {
            simulator: Simulator::new(rules, standing, network),
            auction: *auction,
            bids,
            plays,
            played,
            signals: signals::given(rules, auction, cards),
            exact: true,
            suits: HashMap::new(),
            work: 0,
        }
    }

    pub(super) fn played(&self, seat: Seat) -> Cards {
        self.played[seat]
    }

    /// For each signal that the seat gave, whether it is true of a seat that began with these cards.
    pub(super) fn signals(&self, seat: Seat, dealt: Cards) -> impl Iterator<Item = bool> {
        let its = self.signals.iter().filter(move |signal| signal.seat == seat);
        its.map(move |signal| signal.holds(self.simulator.rules().pack(), dealt))
    }

    /// The chance of the seat's bid, had it been dealt these cards.
    pub(super) fn bid_chance(&mut self, seat: Seat, dealt: Cards, style: Style) -> f32 {
        let Some(&(before, _)) = self.bids[seat].as_ref() else { return 1.0 };
        let (rules, standing) = (self.simulator.rules(), self.simulator.payoff().standing());
        let pressed = self.simulator.is_last_hand()
            || standing.behind(rules, rules.side_of(seat)) >= DESPERATE;
        // The count knows nothing of the score, and the network does.
        let needs_network = self.exact || self.simulator.is_last_hand();
        let learned = needs_network.then(|| self.learned_bid_chance(&before, seat, dealt, style));
        let counted = || self.bids[seat].as_ref().map_or(1.0, |(_, bid)| bid.chance(dealt, style));
        let odd = if pressed { ODD_BID_FOR_THE_MATCH } else { ODD_BID };
        (1.0 - odd) * learned.flatten().unwrap_or_else(counted) + odd / BIDS
    }

    /// `None` unless the network is what bids for this style.
    fn learned_bid_chance(
        &mut self,
        before: &Auction,
        seat: Seat,
        dealt: Cards,
        style: Style,
    ) -> Option<f32> {
        let mut world = World::default();
        (world.hands[seat], world.styles[seat].skill) = (dealt, style.skill);
        let ratings = self.simulator.rate_bids(before, seat, &world)?;
        self.work += BID_WORK;
        let temper = |bid: Bid| {
            if bid.is_nil() || ratings.best().is_nil() { NIL_TEMPER } else { BID_TEMPER }
        };
        // A lean stops at the lowest and the highest bid allowed, so two bids may lead to one.
        let made = |meant| leaning(self.simulator.rules(), before, seat, dealt, meant, style.lean);
        Some(share(&ratings, temper, |meant| Some(made(meant)) == self.auction.bid(seat)))
    }

    /// The chance of the seat's cards, if it now holds `hand`.
    pub(super) fn cards_chance(&mut self, seat: Seat, hand: Cards, skill: Skill) -> f32 {
        let mut chance = 1.0;
        for suit in Suit::ALL {
            if self.played[seat].in_suit(suit).is_empty() {
                continue;
            }
            let holding = (hand.in_suit(suit).bits() >> (16 * suit as u32)) as u32;
            let key = holding << 8 | (seat.index() as u32) << 4 | (skill as u32) << 2 | suit as u32;
            // The first hand met with this holding stands for them all.
            let known = self.suits.get(&key).copied().filter(|_| !self.exact);
            chance *= known.unwrap_or_else(|| {
                let found = self.suit_chance(seat, hand, skill, suit);
                self.suits.insert(key, found);
                found
            });
        }
        chance
    }

    fn suit_chance(&mut self, seat: Seat, mut hand: Cards, skill: Skill, suit: Suit) -> f32 {
        let (pack, mut styles) = (self.simulator.rules().pack(), BySeat::<Style>::default());
        styles[seat].skill = skill;
        let play = self.simulator.card_play(&self.auction, &styles);
        let mut chance = 1.0;
        for (tricks, card) in &self.plays[seat] {
            hand |= *card;
            if card.suit() != suit {
                continue;
            }
            let (legal, choices) = (tricks.legal(hand), choices(pack, tricks, hand));
            if !legal.contains(*card) {
                // Only a lowest-club opening gets here: voids are certain, and dealt around.
                return chance * 1e-6;
            }
            let run = run_of(choices, legal, *card);
            self.work += 1;
            let usual = if choices.len() == 1 {
                1.0
            } else if let Some(ratings) = play.rate_hand(&styles, &BySeat::default(), tricks, hand)
            {
                self.work += NETWORK_WORK;
                share(&ratings, |_| CARD_TEMPER, |choice| run.contains(choice))
            } else {
                self.work += RULE_WORK;
                BY_THE_BOOK * f32::from(run.contains(play.ruled(skill, tricks, hand)))
                    + (1.0 - BY_THE_BOOK) / f32::from(choices.len())
            };
            // Of equal cards most players take the lowest, and a Nil the highest.
            let is_nil = self.auction.bid(seat).is_some_and(Bid::is_nil);
            let expected = if is_nil { run.highest() } else { run.lowest() };
            let among_equals =
                0.5 * f32::from(expected == Some(*card)) + 0.5 / f32::from(run.len());
            let its = (1.0 - ODD_CARD) * usual * among_equals + ODD_CARD / f32::from(legal.len());
            chance *= if self.exact { its } else { softened(its) };
        }
        chance
    }
}

/// The chance that a choice which `counts` is made, when worse ones are less likely.
fn share<T: Copy>(
    ratings: &Ratings<T>,
    temper: impl Fn(T) -> f32,
    counts: impl Fn(T) -> bool,
) -> f32 {
    let (mut its, mut all) = (0.0, 0.0);
    for (choice, cost) in ratings.costs().filter(|&(choice, cost)| cost < 8.0 * temper(choice)) {
        let odds = exp(-cost / temper(choice));
        its += odds * f32::from(counts(choice));
        all += odds;
    }
    its / all
}

/// To the power of 3/4, to read less into a card whose chance is known only roughly.
fn softened(chance: f32) -> f32 {
    let root = chance.sqrt();
    root * root.sqrt()
}
