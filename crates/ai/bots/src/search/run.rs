//! One decision's search, from the view to a finished race.

use spades_net::{Network, Style};
use spades_rules::{Action, BySeat, Phase, Rng, Seat, View};

use super::belief::{Belief, CHAINS, TRADE_WORK};
use super::budget::{Effort, Part};
use super::candidate::{Candidate, Look, order};
use super::evidence::Evidence;
use super::habits::Habits;
use super::options::Options;
use super::race::Race;
use super::trials::Trials;
use crate::cards::cards_of;
use crate::ending::{self, Better};
use crate::reason::Decision;
use crate::simulator::{Simulator, World};

/// With this many cards or fewer, the seat's own later choices are searched too.
const ENDING: u8 = 3;
/// The steps that a chain takes between the deals that it gives.
const STEPS: u32 = 16;
/// Work is counted in 32 bits. This is about a minute of it.
const MOST_WORK: u32 = 1 << 30;
/// No candidate is dropped on fewer deals than this.
const FEWEST_DEALS: usize = 2 * CHAINS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Find the best candidate, and drop the others as soon as may be.
    Choose,
    /// Price every candidate, and name a best that another seed bears out.
    Measure,
}

pub(super) struct Search<'a> {
    view: &'a View,
    me: Seat,
    network: Option<&'a Network>,
    effort: Effort,
    purpose: Purpose,
    simulator: Simulator<'a>,
    habits: BySeat<Habits>,
    ruled: Decision,
    race: Race,
    settled: Vec<Better>,
}

/// A finished search.
pub(crate) struct Searched {
    pub(super) race: Race,
    /// The place of its choice among the candidates.
    pub(super) best: usize,
    /// The rule-based decision.
    pub(super) ruled: Decision,
    /// What the open cards show, in a short ending.
    pub(super) settled: Vec<Better>,
    pub(super) effort: Effort,
}

impl Searched {
    pub(crate) fn action(&self) -> Action {
        self.race.candidates[self.best].action
    }
}

impl<'a> Search<'a> {
    /// Finds the candidates. `ruled` is the rule-based decision.
    pub(super) fn new(
        view: &'a View,
        me: Seat,
        network: Option<&'a Network>,
        effort: Effort,
        ruled: Decision,
        purpose: Purpose,
    ) -> Search<'a> {
        let mut simulator = Simulator::new(&view.rules, &view.standing, network);
        let mut habits = match effort.uses(Part::Styles) {
            true => Habits::learn(view, me, network),
            false => [Habits::stranger(network.is_some()).settled(); _],
        };
        if let Some((partner, skill)) = view.rules.partner(me).zip(effort.partner) {
            habits[partner] = habits[partner].known(Style { skill, lean: 0 });
        }
        if !effort.uses(Part::Signals) {
            habits.iter_mut().for_each(Habits::ignore_signals);
        }
        let mut styles = habits.map(|habits| habits.likeliest());
        styles[me] = Style::default();
        let mut options = Options { view, me, simulator: &mut simulator, styles, ruled, effort };
        let mut candidates = options.all();

        let mut settled = Vec::new();
        if view.phase == Phase::Playing && effort.uses(Part::Endings) {
            let open = candidates.iter().filter(|candidate| candidate.look != Look::Dominated);
            let cards = cards_of(&open.map(|candidate| candidate.action).collect::<Vec<_>>());
            settled = ending::settle(view, me, cards, effort.budget.work());
            rule_out(&mut candidates, &settled);
        }
        let drop_dominated = |candidates: &mut Vec<Candidate>| {
            let has_other = candidates.first().is_some_and(|first| first.look != Look::Dominated);
            if has_other && purpose == Purpose::Choose {
                candidates.retain(|candidate| candidate.look != Look::Dominated);
            }
        };
        drop_dominated(&mut candidates);
        if view.phase == Phase::Bidding {
            if purpose == Purpose::Choose {
                options.narrow_bids(&mut candidates);
            }
            options.add_words(&mut candidates);
            drop_dominated(&mut candidates);
        }
        let trust = match purpose {
            Purpose::Choose => options.trust(),
            Purpose::Measure => options.trust().steadier(),
        };
        let is_for_match = effort.uses(Part::Match);
        let race = Race { candidates, weights: Vec::new(), exhaustive: false, trust, is_for_match };
        Search { view, me, network, effort, purpose, simulator, habits, ruled, race, settled }
    }

    pub(super) fn candidates(&self) -> usize {
        self.race.candidates.len()
    }

    /// Makes a high card that a lower one could replace prove its worth.
    pub(super) fn doubt(&mut self, is_wasted: impl Fn(Action) -> bool) {
        for candidate in self.race.candidates.iter_mut().filter(|it| is_wasted(it.action)) {
            candidate.look = candidate.look.max(Look::Odd);
        }
        order(&mut self.race.candidates);
    }

    /// With no playouts, which leaves the natural choice.
    pub(super) fn finish(self) -> Searched {
        let Search { race, ruled, settled, effort, .. } = self;
        Searched { race, best: 0, ruled, settled, effort }
    }

    pub(super) fn run(self, seed: u64) -> Searched {
        let (ruled, effort, settled) = (self.ruled, self.effort, self.settled.clone());
        let race = self.race(seed);
        let mut best = race.best();
        // Once the match is settled whatever is played, the network's ratings mean nothing.
        let mut values = race.candidates.iter().flat_map(|it| &it.ends).map(|end| end.value);
        if values.next().is_some_and(|first| values.all(|value| value == first)) {
            best = race.candidates.iter().position(|it| it.action == ruled.action).unwrap_or(best);
        }
        Searched { race, best, ruled, settled, effort }
    }

    fn race(self, seed: u64) -> Race {
        let Search { view, me, network, effort, purpose, simulator, habits, mut race, .. } = self;
        let View { rules, standing, auction, plays, phase, tricks, .. } = view;
        let evidence = || Evidence::new(rules, standing, auction, plays, network);
        let mut belief =
            Belief::new(view, me, effort.uses(Part::Inference).then(evidence), &habits);
        let mut trials = Trials::new(view, me, simulator, effort.uses(Part::Match));
        let rng = &mut Rng::new(seed);
        // A bid is one decision in fourteen, and the weightiest.
        let extra = u32::from(*phase == Phase::Bidding) * (effort.budget.work() / 2);
        let budget = effort.budget.work().saturating_add(extra).min(MOST_WORK);
        let line = trials.line_work();

        if *phase == Phase::Playing && tricks.left() <= ENDING && effort.uses(Part::Endings) {
            let every = belief.every_world((budget / line).max(1) as usize);
            race.exhaustive = every.is_some();
            let worlds;
            (worlds, race.weights) = every.unwrap_or_else(|| {
                belief.prepare(budget / 16, rng);
                let rounds = budget / 2 / (CHAINS as u32 * (3 * line + STEPS * TRADE_WORK));
                let worlds: Vec<_> = (0..=rounds).flat_map(|_| belief.worlds(STEPS, rng)).collect();
                let weights = vec![1.0; worlds.len()];
                (worlds, weights)
            });
            for candidate in &mut race.candidates {
                let Action::Play(card) = candidate.action else { continue };
                candidate.ends = trials.solve(card, &worlds, &race.weights);
            }
            return race;
        }

        if *phase != Phase::Drawing {
            belief.prepare(budget / 24, rng);
        }
        let (mut running, mut due) = (race.candidates.len(), FEWEST_DEALS);
        while race.weights.is_empty() || (running > 0 && belief.work() + trials.work() < budget) {
            let worlds = match phase {
                // The trials imagine a draw themselves.
                Phase::Drawing => {
                    let world =
                        |_| World { styles: belief.styles(|it| it.pick(rng)), ..World::default() };
                    (0..CHAINS.min(budget as usize)).map(world).collect()
                }
                _ => belief.worlds(STEPS, rng),
            };
            trials.run(&mut race.candidates[..running], &worlds, rng);
            race.weights.extend(worlds.iter().map(|_| 1.0));
            // Judging takes longer as the deals mount, so it is done less and less often.
            if race.weights.len() >= due {
                running = match purpose {
                    Purpose::Choose => race.narrow(running),
                    Purpose::Measure => race.keep_unpriced(running),
                };
                due += due / 4;
            }
        }
        race
    }
}

/// Marks the cards that a short ending rules out.
fn rule_out(candidates: &mut [Candidate], settled: &[Better]) {
    for candidate in candidates.iter_mut() {
        if settled.iter().any(|better| candidate.action == Action::Play(better.than)) {
            candidate.look = Look::Dominated;
        }
    }
    order(candidates);
}
