//! Imagined deals, each about as often as it explains the bids and cards so far.
//!
//! Weighing fresh deals alone would leave a handful with all the weight. So a few of them start
//! Markov chains, which trade cards between hands and keep the trades that the evidence allows.

use spades_rules::{Auction, Bid, BySeat, Card, Cards, Rng, Seat, Tricks, View};

use super::habits::{Habits, Style};
use super::layout::{Layout, Unseen, has_traded};

pub(super) const CHAINS: usize = 8;
/// The work of a trade, and of a fresh deal, before either is weighed.
const TRADE_WORK: u32 = 3;
const DEAL_WORK: u32 = 25;
const BID_FIT_WORK: u32 = 8;
/// How much less often a good card is thrown away in a two-player draw than a poor one.
const GOOD_CARD_THROWN: f32 = 0.17;

/// An imagined deal.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub(super) hands: BySeat<Cards>,
    pub(super) weight: f32,
}

/// What one seat has done in this hand.
#[derive(Default)]
struct Evidence {
    /// Its bid, and the auction before it.
    bid: Option<(Auction, Bid)>,
    /// Its cards, the latest first, each with the state of play before it.
    plays: Vec<(Tricks, Card)>,
}

struct Chain {
    layout: Layout,
    /// For the holder of each place.
    fits: Vec<f32>,
}

pub(super) struct Belief<'a> {
    view: &'a View,
    habits: Habits<'a>,
    style: Style<'a>,
    unseen: Unseen,
    evidence: BySeat<Evidence>,
    infers: bool,
    /// Whether to read less into each card played. Sharp inference can strand a chain among a few
    /// deals, and then two seeds disagree.
    pub(super) wary: bool,
    chains: Vec<Chain>,
    next: usize,
    pub(super) work: u32,
}

impl<'a> Belief<'a> {
    pub(super) fn new(view: &'a View, me: Seat, habits: Habits<'a>, infers: bool) -> Belief<'a> {
        let rules = &view.rules;
        let mut evidence = BySeat::<Evidence>::default();
        let mut before = Auction::new(rules, &view.standing, view.auction.dealer());
        for seat in view.auction.order(rules) {
            let Some(bid) = view.auction.bid(seat) else { continue };
            // After an exchange a Nil hand is all the more a Nil hand, but its partner's is not as bid.
            let telling =
                bid == Bid::Nil || matches!(bid, Bid::Tricks(_)) && !has_traded(view, seat);
            evidence[seat].bid = telling.then_some((before, bid));
            before = before.with_bid(rules, seat, bid);
        }
        if let Some(&(leader, _)) = view.plays.first() {
            let mut tricks = Tricks::new(rules, leader);
            for &(seat, card) in &view.plays {
                evidence[seat].plays.insert(0, (tricks, card));
                tricks.play(card);
            }
        }
        let (style, unseen) = (habits.style(&view.auction), Unseen::new(view, me));
        Belief {
            view,
            habits,
            style,
            unseen,
            evidence,
            infers,
            wary: false,
            chains: Vec::new(),
            next: 0,
            work: 0,
        }
    }

    /// Every possible deal with its weight, unless there are more than `most`.
    pub(super) fn every_world(&mut self, most: usize) -> Option<Vec<World>> {
        let layouts = self.unseen.all(most)?;
        // Far fewer hands than deals need weighing.
        let mut known = std::collections::BTreeMap::new();
        let holders = self.holders();
        let mut weights = Vec::new();
        for layout in &layouts {
            let fit = |&seat: &Option<Seat>| {
                let key = (seat, self.unseen.holding(layout, seat).bits());
                f64::from(*known.entry(key).or_insert_with(|| self.fit(layout, seat, 0.0)))
            };
            weights.push(holders.iter().map(fit).product::<f64>());
        }
        let most = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        // The floor keeps every deal in play, so that a card that is never worse always shows it.
        let world = |(layout, weight): (&Layout, f64)| World {
            hands: self.unseen.hands(layout),
            weight: (weight / most).max(1e-6) as f32,
        };
        Some(layouts.iter().zip(weights).map(world).collect())
    }

    /// Spends about `work` on finding likely deals to start the chains from.
    pub(super) fn prepare(&mut self, work: u32, rng: &mut Rng) {
        let holders = self.holders();
        let chains = if work < 100 { 1 } else { CHAINS };
        for _ in 0..chains {
            let (until, mut total) = (self.work + work / CHAINS as u32, 0.0);
            let mut chosen = None;
            while chosen.is_none() || self.work < until {
                let (layout, mut weight) = self.unseen.deal(rng);
                self.work += DEAL_WORK;
                let mut chain = Chain { layout, fits: vec![0.0; self.unseen.places().len()] };
                for &seat in &holders {
                    let fit = self.fit(&layout, seat, 0.0);
                    chain.note(&self.unseen, seat, fit);
                    weight *= f64::from(fit);
                }
                total += weight;
                if chosen.is_none() || f64::from(uniform(rng)) * total < weight {
                    chosen = Some(chain);
                }
            }
            self.chains.extend(chosen);
        }
    }

    /// The next chain's deal, after about `work` has gone into moving it on.
    pub(super) fn world(&mut self, work: u32, rng: &mut Rng) -> World {
        self.next = (self.next + 1) % self.chains.len();
        // The steps are counted out beforehand. Stopping on the work done would favour the deals
        // that are dear to reach.
        let plays = (self.view.plays.len() / self.view.rules.players()) as u32;
        let step_work = TRADE_WORK + 3 * BID_FIT_WORK / 2 + plays * (1 + self.habits.card_work());
        if self.unseen.places().len() > 1 {
            (0..work.div_ceil(step_work)).for_each(|_| self.step(rng));
        }
        World { hands: self.unseen.hands(&self.chains[self.next].layout), weight: 1.0 }
    }

    /// One Metropolis step.
    fn step(&mut self, rng: &mut Rng) {
        self.work += TRADE_WORK;
        let places = self.unseen.places().len() as u32;
        let first = rng.below(places);
        let pair =
            [first, (first + 1 + rng.below(places - 1)) % places].map(|place| place as usize);
        let mut layout = self.chains[self.next].layout;
        let count = 1 + rng.below(3);
        if !self.unseen.trade(&mut layout, pair, count, rng) {
            return;
        }
        let [a, b] = pair.map(|place| self.unseen.places()[place].seat);
        let [old_a, old_b] = pair.map(|place| self.chains[self.next].fits[place]);
        // With the bar drawn first, most bad trades are dropped after a card or two.
        let bar = uniform(rng) * old_a;
        let fit_a = self.fit(&layout, a, bar * old_b);
        if fit_a <= bar * old_b {
            return;
        }
        let bar = bar / fit_a * old_b;
        let fit_b = self.fit(&layout, b, bar);
        if fit_b > bar {
            let chain = &mut self.chains[self.next];
            chain.layout = layout;
            chain.note(&self.unseen, a, fit_a);
            chain.note(&self.unseen, b, fit_b);
        }
    }

    fn holders(&self) -> Vec<Option<Seat>> {
        let mut holders: Vec<_> = self.unseen.places().iter().map(|place| place.seat).collect();
        holders.dedup();
        holders
    }

    /// How well a holding explains what its seat did, at most 1. Gives up once it is below `bar`.
    fn fit(&mut self, layout: &Layout, seat: Option<Seat>, bar: f32) -> f32 {
        let mut hand = self.unseen.holding(layout, seat);
        let Some(seat) = seat.filter(|_| self.infers) else {
            let good = hand
                .into_iter()
                .filter(|card| self.infers && (card.is_spade() || card.strength() > 9));
            return good.fold(1.0, |fit, _| fit * GOOD_CARD_THROWN);
        };
        let Evidence { bid, plays } = &self.evidence[seat];
        let mut fit = 1.0;
        if let Some((before, bid)) = bid {
            let dealt = plays.iter().fold(hand, |hand, &(_, card)| hand | card);
            fit = self.habits.bid_fit(before, seat, dealt, *bid, self.view.auction.possibles(seat));
            self.work += BID_FIT_WORK;
        }
        for (tricks, card) in plays {
            if fit <= bar {
                break;
            }
            hand |= *card;
            let chance = self.style.card_chance(tricks, hand, *card);
            fit *= if self.wary { softened(chance) } else { chance };
            self.work += 1 + self.habits.card_work();
        }
        fit.max(f32::MIN_POSITIVE)
    }
}

impl Chain {
    fn note(&mut self, unseen: &Unseen, seat: Option<Seat>, fit: f32) {
        let its = self.fits.iter_mut().zip(unseen.places()).filter(|(_, place)| place.seat == seat);
        its.for_each(|(noted, _)| *noted = fit);
    }
}

/// To the power of 5/8.
fn softened(chance: f32) -> f32 {
    let root = chance.sqrt();
    root * root.sqrt().sqrt()
}

fn uniform(rng: &mut Rng) -> f32 {
    rng.below(1 << 24) as f32 / (1 << 24) as f32
}

#[cfg(test)]
mod tests {
    use spades_rules::{Deal, Game, Rules};

    use super::*;
    use crate::{Bot, Budget, Level, built_in_network};

    /// A hand between networks, stopped after that many cards.
    fn position(seed: u64, cards: usize) -> (View, BySeat<Cards>) {
        let (rules, bot) = (Rules::default(), Bot::new(Level::Expert).with_budget(Budget::NONE));
        let mut game = Game::new(rules);
        game.deal(Seat::new(0), Deal::random(&rules, &mut Rng::new(seed))).unwrap();
        loop {
            let view = game.view(game.turn());
            if view.plays.len() == cards {
                return (view, game.open_hands());
            }
            game.act(view.turn.unwrap(), bot.act(&view, 0).unwrap()).unwrap();
        }
    }

    fn chain_worlds(belief: &mut Belief, count: usize) -> Vec<World> {
        let rng = &mut Rng::new(0);
        belief.prepare(10_000, rng);
        (0..count).map(|_| belief.world(300, rng)).collect()
    }

    /// How often each seat holds each card.
    fn shares(worlds: &[World]) -> Vec<[f32; 64]> {
        let total: f32 = worlds.iter().map(|world| world.weight).sum();
        let mut shares = vec![[0.0; 64]; 4];
        for world in worlds {
            for (shares, hand) in shares.iter_mut().zip(world.hands) {
                hand.into_iter().for_each(|card| shares[card.index()] += world.weight / total);
            }
        }
        shares
    }

    #[test]
    fn the_chains_agree_with_weighing_every_deal() {
        let network = built_in_network();
        let (mut sampling, mut ignoring) = (0.0, 0.0);
        for seed in 0..8 {
            let (view, _) = position(seed, 40);
            let habits = Habits::new(&view.rules, &view.standing, network.as_deref());
            let belief = |infers| Belief::new(&view, view.seat.unwrap(), habits, infers);
            let exact = shares(&belief(true).every_world(2000).unwrap());
            let error = |worlds: &[World]| -> f32 {
                let pairs = exact.iter().flatten().zip(shares(worlds).into_iter().flatten());
                pairs.map(|(exact, found)| (exact - found).abs()).sum()
            };
            sampling += error(&chain_worlds(&mut belief(true), 2000));
            ignoring += error(&belief(false).every_world(2000).unwrap());
        }
        assert!(sampling < 0.2 * ignoring, "{sampling} against {ignoring}");
    }

    #[test]
    fn inference_puts_more_cards_where_they_really_are() {
        for network in [built_in_network(), None] {
            let placed = |infers| {
                let mut placed = 0.0;
                for (view, real) in (0..20).map(|seed| position(seed, 28)) {
                    let habits = Habits::new(&view.rules, &view.standing, network.as_deref());
                    let mut belief = Belief::new(&view, view.seat.unwrap(), habits, infers);
                    for (shares, hand) in shares(&chain_worlds(&mut belief, 100)).iter().zip(real) {
                        placed += (hand & view.unseen())
                            .into_iter()
                            .map(|card| shares[card.index()])
                            .sum::<f32>();
                    }
                }
                placed
            };
            let (with, without) = (placed(true), placed(false));
            assert!(with > 1.05 * without, "{with} against {without}");
        }
    }
}
