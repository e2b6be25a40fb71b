//! Rule-based bidding: count the hand, then name the bid that gives the best chance of the match.
//!
//! Floats here use only operations that IEEE 754 defines exactly, so every machine bids alike.

mod count;
#[cfg(test)]
mod fit;
mod forecast;
mod nil;
mod weights;

use spades_rules::{Action, Auction, Bid, Bidding, Cards, Rng, Rules, Seat, Standing, View};

use self::forecast::Forecast;
pub(crate) use self::nil::worst_for_nil;
use crate::reason::{Decision, Reason};

/// A blind bid is for a side at least this far behind.
const WELL_BEHIND: i32 = 100;
/// A blind Nil that will probably fail must multiply the chance of the match by this much.
const LAST_RESORT: f32 = 2.0;
/// How many hands a blind bidder imagines holding.
const IMAGINED_HANDS: u32 = 48;
/// How much better than looking a blind bid must seem, since few hands are imagined.
const BLIND_MARGIN: f32 = 1.1;
/// A chance of the match too small to gamble for.
const FORLORN: f32 = 0.02;
/// Partners resent a failed Nil, so one less likely than this must be a clear gain.
const SOUND_NIL: f32 = 0.62;
const CLEAR_GAIN: f32 = 1.25;
/// No score justifies a Nil less likely than this, while there is another bid.
const HOPELESS_NIL: f32 = 0.15;
/// How far short of a whole trick a count may be and still be bid as one.
const ROUNDING: f32 = 0.15;

/// The `normal` level's bidding for one seat, at one point of the auction.
#[derive(Clone, Copy, Debug)]
pub struct Bidder {
    pub(crate) rules: Rules,
    standing: Standing,
    pub(crate) auction: Auction,
    pub(crate) seat: Seat,
    /// The cards that may be in somebody's hand.
    pack: Cards,
}

impl Bidder {
    pub fn new(rules: &Rules, standing: &Standing, auction: &Auction, seat: Seat) -> Bidder {
        Bidder { rules: *rules, standing: *standing, auction: *auction, seat, pack: rules.pack() }
    }

    pub(crate) fn of(view: &View, seat: Seat) -> Bidder {
        Bidder::new(&view.rules, &view.standing, &view.auction, seat).without(view.discards)
    }

    /// Knowing that these cards were thrown away.
    pub(crate) fn without(self, discards: Cards) -> Bidder {
        Bidder { pack: self.pack - discards, ..self }
    }

    /// The tricks that `hand` takes on average when every seat tries for all it can. Bids play no part.
    pub fn tricks(&self, hand: Cards) -> f32 {
        count::tricks(&self.rules, self.pack, hand)
    }

    /// The chance that `hand` makes a Nil, given partner's bid and any pass.
    pub fn nil_chance(&self, hand: Cards) -> f32 {
        self.chance_passing(hand, self.rules.options().nil_pass)
    }

    /// The bid for a hand that has been looked at. It never throws the hand in.
    pub fn bid(&self, hand: Cards) -> Bid {
        self.best(hand, self.open_bids(hand)).map_or(Bid::Nil, |(bid, _)| bid)
    }

    /// The count alone, without the slow look at the score.
    pub(crate) fn counted_bid(&self, hand: Cards) -> Bid {
        let allows = |bid| self.auction.allows(&self.rules, self.seat, hand, bid);
        if allows(Bid::Nil) && self.nil_chance(hand) > self.nil_bar() {
            return Bid::Nil;
        }
        self.nearest(hand, self.count(hand) as u8).unwrap_or(Bid::Nil)
    }

    /// The chance from which a Nil is usually bid.
    pub(crate) fn nil_bar(&self) -> f32 {
        match self.rules.options().bidding {
            Bidding::Suicide => 0.3,
            Bidding::Whiz => 0.5,
            _ => 0.7,
        }
    }

    /// The bid that the count calls for, before it is rounded down.
    pub(crate) fn count(&self, hand: Cards) -> f32 {
        self.count_of(self.tricks(hand))
    }

    /// The same for any hand that is worth this many tricks.
    pub(crate) fn count_of(&self, tricks: f32) -> f32 {
        Forecast::new(self, tricks, false).biddable() + ROUNDING
    }

    /// The number allowed that is nearest to `tricks`.
    pub(crate) fn nearest(&self, hand: Cards, tricks: u8) -> Option<Bid> {
        let numbers = self.open_bids(hand).filter(|bid| !bid.is_nil());
        numbers.min_by_key(|bid| bid.tricks().abs_diff(tricks))
    }

    /// In team bidding, the first partner's sure tricks and possibles.
    pub(crate) fn announcement(&self, hand: Cards) -> (Bid, u8) {
        let sure = (self.tricks(hand) - 0.25) as u8;
        (Bid::Tricks(sure), self.possibles(hand, sure))
    }

    /// Each counts for half a trick.
    pub(crate) fn possibles(&self, hand: Cards, sure: u8) -> u8 {
        ((2.0 * (self.tricks(hand) - f32::from(sure)) + 0.5) as u8)
            .min(self.rules.hand_size() - sure)
    }

    /// Chooses among `legal`. `hand` is `None` while it lies face down.
    pub(crate) fn decide(&self, hand: Option<Cards>, legal: &[Action]) -> Option<Decision> {
        let Some(hand) = hand else {
            return Some(match self.blind_bid(legal) {
                Some(bid) => Decision::new(Action::Bid(bid), Reason::BidBlind),
                None => Decision::new(Action::Look, Reason::Look),
            });
        };
        let (bid, _) = self.best(hand, bids(legal))?;
        let tricks = self.tricks(hand);
        let good_nil = bid.is_nil() && self.nil_chance(hand) >= SOUND_NIL;
        if legal.contains(&Action::Misdeal) && !good_nil && tricks < count::share(&self.rules) {
            return Some(Decision::new(Action::Misdeal, Reason::Misdeal));
        }
        if self.auction.announces(&self.rules, self.seat) {
            let (sure, possible) = (bid.tricks(), self.possibles(hand, bid.tricks()));
            return Some(Decision::new(Action::Announce { sure, possible }, Reason::Worth(tricks)));
        }
        Some(Decision::new(Action::Bid(bid), self.reason(hand, bid, legal)))
    }

    fn chance_passing(&self, mut hand: Cards, passed: u8) -> f32 {
        let partners = self.rules.partner(self.seat).and_then(|partner| self.auction.bid(partner));
        // Two Nils only trade their troubles.
        let passed = if partners.is_some_and(Bid::is_nil) { 0 } else { passed };
        for _ in 0..passed {
            hand -= worst_for_nil(&self.rules, self.pack, hand).map_or(Cards::EMPTY, Cards::from);
        }
        count::nil_chance(&self.rules, self.pack, hand, self.partners_surplus())
            * (1.0 - nil::opening_risk(&self.rules, self.pack, hand))
    }

    /// How far partner's bid is above an average one.
    fn partners_surplus(&self) -> f32 {
        let bid = self.rules.partner(self.seat).and_then(|partner| self.auction.bid(partner));
        bid.map_or(0.0, |bid| f32::from(bid.tricks()) - count::share(&self.rules))
    }

    /// What the seat could bid once it has looked at `hand`.
    fn open_bids(&self, hand: Cards) -> impl Iterator<Item = Bid> + Clone {
        let numbers = (0..=self.rules.hand_size()).map(Bid::Tricks);
        numbers
            .chain([Bid::Nil])
            .filter(move |&bid| self.auction.allows(&self.rules, self.seat, hand, bid))
    }

    /// The best of the bids, and the chance of the match that it leaves.
    fn best(&self, hand: Cards, bids: impl Iterator<Item = Bid> + Clone) -> Option<(Bid, f32)> {
        let tricks = self.tricks(hand);
        let nil = bids.clone().any(Bid::is_nil);
        let numbers = bids.filter(|bid| !bid.is_nil());
        let number = if self.auction.announces(&self.rules, self.seat) {
            let sure = self.announcement(hand).0.tricks();
            numbers.min_by_key(|bid| bid.tricks().abs_diff(sure)).map(|bid| (bid, 0.0))
        } else {
            Forecast::new(self, tricks, false)
                .best_number(numbers, count::solid_tricks(self.pack, hand))
        };
        let chance = if nil { self.nil_chance(hand) } else { 0.0 };
        let doubtful = chance < SOUND_NIL && self.rules.options().bidding == Bidding::Free;
        let margin = if doubtful { CLEAR_GAIN } else { 1.0 };
        let nil = (nil && (chance >= HOPELESS_NIL || number.is_none())).then(|| {
            (Bid::Nil, Forecast::new(self, tricks, true).value(Bid::Nil, chance) / margin)
        });
        number.into_iter().chain(nil).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Weighs the blind bids against looking, over the same imagined hands.
    fn blind_bid(&self, legal: &[Action]) -> Option<Bid> {
        let bid = bids(legal).next()?;
        if !legal.contains(&Action::Look) {
            return Some(bid);
        }
        if self.standing.behind(&self.rules, self.rules.side_of(self.seat)) < WELL_BEHIND {
            return None;
        }
        let mut rng = Rng::new(0);
        let (mut blind, mut looking, mut made) = (0.0, 0.0, 0.0);
        for _ in 0..IMAGINED_HANDS {
            let mut hand = Cards::EMPTY;
            for _ in 0..self.rules.hand_size() {
                hand |= (self.pack - hand).pick(&mut rng);
            }
            let tricks = self.tricks(hand);
            let chance = self.chance_passing(hand, self.rules.options().blind_nil_pass);
            made += chance;
            blind += Forecast::new(self, tricks, bid.is_nil()).value(bid, chance);
            looking += Forecast::new(self, tricks, false).value_of_looking(hand);
        }
        let [blind, looking, made] = [blind, looking, made].map(|sum| sum / IMAGINED_HANDS as f32);
        let margin = if bid.is_nil() && made < 0.5 { LAST_RESORT } else { BLIND_MARGIN };
        let hopeless = bid.is_nil() && made < HOPELESS_NIL;
        (!hopeless && blind > (looking * margin).max(FORLORN)).then_some(bid)
    }

    fn reason(&self, hand: Cards, bid: Bid, legal: &[Action]) -> Reason {
        if bid.is_nil() {
            return Reason::nil(self.nil_chance(hand));
        }
        let forecast = Forecast::new(self, self.tricks(hand), false);
        let worth = forecast.biddable();
        let stretch = f32::from(bid.tricks()) - worth;
        if stretch > 0.5 && bids(legal).find(|bid| !bid.is_nil()) == Some(bid) {
            Reason::LeastAllowed
        } else if stretch > 0.5 {
            Reason::Stretch(worth)
        } else if stretch < -1.0 && forecast.wins_if_made(bid) {
            Reason::EnoughToWin
        } else if forecast.names_contract() {
            Reason::WorthTogether(worth)
        } else {
            Reason::Worth(worth)
        }
    }
}

fn bids(legal: &[Action]) -> impl Iterator<Item = Bid> + Clone {
    legal.iter().filter_map(|action| match action {
        Action::Bid(bid) => Some(*bid),
        _ => None,
    })
}
