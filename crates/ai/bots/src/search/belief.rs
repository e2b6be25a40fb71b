//! Imagined deals and styles, each about as often as it explains the bids and cards so far.
//!
//! Weighing fresh deals alone would leave a handful with all the weight. So a few of them start
//! Markov chains, which trade cards between hands and keep the trades that the evidence allows.

use std::collections::HashMap;

use spades_net::Style;
use spades_rules::{Bid, BySeat, Cards, Rng, Seat, View};

use super::evidence::Evidence;
use super::habits::Habits;
use crate::exchange;
use crate::layout::{Layout, Unseen};
use crate::simulator::World;

pub(super) const CHAINS: usize = 16;
/// The work of a trade, and of a fresh deal.
pub(super) const TRADE_WORK: u32 = 8;
const DEAL_WORK: u32 = 25;
/// With this many tricks left, there are few enough hands to weigh each one exactly.
const EXACT_FROM: u8 = 5;
/// One step in this many tries another style for a seat, in place of a trade.
const RESTYLE: u32 = 8;
/// How much less often a good card is thrown away in a two-player draw than a poor one.
const GOOD_CARD_THROWN: f32 = 0.17;

#[derive(Clone, Copy)]
struct Chain {
    layout: Layout,
    styles: BySeat<Style>,
    /// By [`holder`].
    fits: [f32; 7],
}

pub(super) struct Belief<'a> {
    view: &'a View,
    me: Seat,
    unseen: Unseen,
    /// `None` when it is switched off.
    evidence: Option<Evidence<'a>>,
    habits: &'a BySeat<Habits>,
    /// Where the evidence is weighed exactly, the fit of each hand and style met so far.
    known: HashMap<(u64, u8), f32>,
    chains: Vec<Chain>,
    work: u32,
}

impl<'a> Belief<'a> {
    pub(super) fn new(
        view: &'a View,
        me: Seat,
        mut evidence: Option<Evidence<'a>>,
        habits: &'a BySeat<Habits>,
    ) -> Belief<'a> {
        evidence.iter_mut().for_each(|evidence| evidence.exact = view.tricks.left() <= EXACT_FROM);
        let (unseen, known) = (Unseen::new(view, me), HashMap::new());
        Belief { view, me, unseen, evidence, habits, known, chains: Vec::new(), work: 0 }
    }

    pub(super) fn work(&self) -> u32 {
        self.work + self.evidence.as_ref().map_or(0, |evidence| evidence.work)
    }

    /// Every possible deal with its weight, unless there are more than `most`. Each seat has its
    /// likeliest style.
    pub(super) fn every_world(&mut self, most: usize) -> Option<(Vec<World>, Vec<f32>)> {
        let layouts = self.unseen.all(most)?;
        let styles = self.styles(Habits::likeliest);
        let holders = self.holders();
        let mut weights = Vec::new();
        for layout in &layouts {
            let fit = |&seat: &Option<Seat>| f64::from(self.fit(layout, &styles, seat, 0.0));
            weights.push(holders.iter().map(fit).product::<f64>());
        }
        let most = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        // The floor keeps every deal in play, so that a card that is never worse always shows it.
        let weights = weights.iter().map(|weight| (weight / most).max(1e-6) as f32);
        Some((layouts.iter().map(|layout| self.world(layout, styles)).collect(), weights.collect()))
    }

    /// Spends about `work` on finding likely deals to start the chains from.
    pub(super) fn prepare(&mut self, work: u32, rng: &mut Rng) {
        let holders = self.holders();
        for _ in 0..if work < 100 { 1 } else { CHAINS } {
            let (until, mut total) = (self.work() + work / CHAINS as u32, 0.0);
            let mut chosen = None;
            while chosen.is_none() || self.work() < until {
                let (layout, mut weight) = self.unseen.deal(rng);
                self.work += DEAL_WORK;
                let styles = self.styles(|habits| habits.pick(rng));
                let mut chain = Chain { layout, styles, fits: [1.0; _] };
                for &seat in &holders {
                    chain.fits[holder(seat)] = self.fit(&layout, &styles, seat, 0.0);
                    weight *= f64::from(chain.fits[holder(seat)]);
                }
                total += weight;
                if chosen.is_none() || f64::from(rng.fraction()) * total < weight {
                    chosen = Some(chain);
                }
            }
            self.chains.extend(chosen);
        }
    }

    /// A deal from each chain, after that many more steps.
    pub(super) fn worlds(&mut self, steps: u32, rng: &mut Rng) -> Vec<World> {
        let steps = steps * u32::from(self.unseen.places().len() > 1);
        let mut chains = std::mem::take(&mut self.chains);
        for chain in &mut chains {
            for _ in 0..steps {
                if rng.below(RESTYLE) == 0 {
                    self.restyle(chain, rng)
                } else {
                    self.trade(chain, rng)
                }
            }
        }
        self.chains = chains;
        self.chains.iter().map(|chain| self.world(&chain.layout, chain.styles)).collect()
    }

    fn world(&self, layout: &Layout, styles: BySeat<Style>) -> World {
        let mut world = World { hands: self.unseen.hands(layout), styles, ..World::default() };
        world.discards[self.me] = self.view.discards;
        world
    }

    pub(super) fn styles(&self, mut of: impl FnMut(&Habits) -> Style) -> BySeat<Style> {
        let mut styles = BySeat::default();
        for seat in self.view.rules.seats().filter(|&seat| seat != self.me) {
            styles[seat] = of(&self.habits[seat]);
        }
        styles
    }

    /// A Metropolis step that moves cards.
    fn trade(&mut self, chain: &mut Chain, rng: &mut Rng) {
        self.work += TRADE_WORK;
        let places = self.unseen.places().len() as u32;
        let first = rng.below(places);
        let pair =
            [first, (first + 1 + rng.below(places - 1)) % places].map(|place| place as usize);
        let mut layout = chain.layout;
        if !self.unseen.trade(&mut layout, pair, 1 + rng.below(3), rng) {
            return;
        }
        let [a, b] = pair.map(|place| self.unseen.places()[place].seat);
        let [old_a, old_b] = [a, b].map(|seat| chain.fits[holder(seat)]);
        // With the bar drawn first, most bad trades are dropped after a card or two.
        let bar = rng.fraction() * old_a;
        let fit_a = self.fit(&layout, &chain.styles, a, bar * old_b);
        if fit_a <= bar * old_b {
            return;
        }
        let bar = bar / fit_a * old_b;
        let fit_b = self.fit(&layout, &chain.styles, b, bar);
        if fit_b > bar {
            (chain.layout, chain.fits[holder(a)], chain.fits[holder(b)]) = (layout, fit_a, fit_b);
        }
    }

    /// A Metropolis step that draws one seat's style afresh.
    fn restyle(&mut self, chain: &mut Chain, rng: &mut Rng) {
        let place = rng.below(self.unseen.places().len() as u32) as usize;
        let Some(seat) = self.unseen.places()[place].seat.filter(|&seat| seat != self.me) else {
            return;
        };
        let mut styles = chain.styles;
        styles[seat] = self.habits[seat].pick(rng);
        if styles != chain.styles {
            let bar = rng.fraction() * chain.fits[seat.index()];
            let fit = self.fit(&chain.layout, &styles, Some(seat), bar);
            if fit > bar {
                (chain.styles, chain.fits[seat.index()]) = (styles, fit);
            }
        }
    }

    fn holders(&self) -> Vec<Option<Seat>> {
        let mut holders: Vec<_> = self.unseen.places().iter().map(|place| place.seat).collect();
        holders.dedup();
        holders
    }

    /// How well a holding explains what its seat did, at most 1. Gives up once it is below `bar`.
    fn fit(
        &mut self,
        layout: &Layout,
        styles: &BySeat<Style>,
        seat: Option<Seat>,
        bar: f32,
    ) -> f32 {
        let Some(evidence) = &mut self.evidence else { return 1.0 };
        let hand = self.unseen.holding(layout, seat);
        let Some(seat) = seat else {
            let good = hand.into_iter().filter(|card| card.is_spade() || card.strength() > 9);
            return good.fold(1.0, |fit, _| fit * GOOD_CARD_THROWN);
        };
        let key = (hand.bits(), (seat.index() * Style::ALL.len() + styles[seat].index()) as u8);
        if let Some(&fit) = evidence.exact.then(|| self.known.get(&key)).flatten() {
            return fit;
        }
        let whole = hand | evidence.played(seat);
        let false_signals = evidence.signals(seat, whole).filter(|holds| !holds);
        let mut fit = false_signals.fold(1.0, |fit, _| fit * self.habits[seat].false_signal());
        if let Some(dealt) = as_bid(self.view, self.me, seat, whole) {
            fit *= evidence.bid_chance(seat, dealt, styles[seat]);
        }
        if fit <= bar {
            return fit;
        }
        fit = (fit * evidence.cards_chance(seat, hand, styles[seat].skill)).max(f32::MIN_POSITIVE);
        if evidence.exact {
            self.known.insert(key, fit);
        }
        fit
    }
}

/// A seat's place among a chain's fits. The last is for the cards that nobody holds.
fn holder(seat: Option<Seat>) -> usize {
    seat.map_or(6, Seat::index)
}

/// The cards on which a seat bid, from those that it has held since. `None` if a Nil exchange hides
/// them.
fn as_bid(view: &View, me: Seat, seat: Seat, held: Cards) -> Option<Cards> {
    if view.rules.partner(me) == Some(seat) {
        return Some(exchange::partners_cards_before(view, me, held));
    }
    // After an exchange a Nil hand is all the more a Nil hand.
    (!exchange::has_traded(view, seat) || view.auction.bid(seat) == Some(Bid::Nil)).then_some(held)
}

#[cfg(test)]
mod tests {
    use spades_rules::{Deal, Game, Rules};

    use super::*;
    use crate::{Bot, Budget, Level, Network, built_in_network};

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

    /// How often each seat holds each card: in that many rounds of the chains, or else in every deal.
    fn shares(
        view: &View,
        network: Option<&Network>,
        infers: bool,
        rounds: usize,
    ) -> Vec<[f32; 64]> {
        let View { rules, standing, auction, plays, .. } = view;
        let evidence = infers.then(|| Evidence::new(rules, standing, auction, plays, network));
        let habits = [Habits::stranger(network.is_some()).settled(); _];
        let mut belief = Belief::new(view, view.seat.unwrap(), evidence, &habits);
        let (worlds, weights) = if rounds == 0 {
            belief.every_world(2000).unwrap()
        } else {
            let rng = &mut Rng::new(0);
            belief.prepare(10_000, rng);
            ((0..rounds).flat_map(|_| belief.worlds(16, rng)).collect(), vec![1.0; rounds * CHAINS])
        };
        let total: f32 = weights.iter().sum();
        let mut shares = vec![[0.0; 64]; 4];
        for (world, weight) in worlds.iter().zip(weights) {
            for (shares, hand) in shares.iter_mut().zip(world.hands) {
                hand.into_iter().for_each(|card| shares[card.index()] += weight / total);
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
            let exact = shares(&view, network.as_deref(), true, 0);
            let error = |infers, rounds| -> f32 {
                let found = shares(&view, network.as_deref(), infers, rounds);
                exact.iter().flatten().zip(found.iter().flatten()).map(|(a, b)| (a - b).abs()).sum()
            };
            sampling += error(true, 125);
            ignoring += error(false, 0);
        }
        assert!(sampling < 0.2 * ignoring, "{sampling} against {ignoring}");
    }

    #[test]
    fn inference_puts_more_cards_where_they_really_are() {
        for network in [built_in_network(), None] {
            let placed = |infers| {
                let mut placed = 0.0;
                for (view, real) in (0..20).map(|seed| position(seed, 28)) {
                    for (shares, hand) in
                        shares(&view, network.as_deref(), infers, 6).iter().zip(real)
                    {
                        let hidden = (hand & view.unseen()).into_iter();
                        placed += hidden.map(|card| shares[card.index()]).sum::<f32>();
                    }
                }
                placed
            };
            let (with, without) = (placed(true), placed(false));
            assert!(with > 1.05 * without, "{with} against {without}");
        }
    }
}
