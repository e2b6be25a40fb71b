//! Tries the candidates on the same deals, and drops those that fall clearly behind.

use spades_rules::{Action, Phase, Rng, Seat, View};

use super::belief::{Belief, World};
use super::budget::{Effort, Part};
use super::candidate::Candidate;
use super::habits::Habits;
use super::playout::Player;
use super::upshot::{POINT_VALUE, Upshot};

/// With this many cards or fewer, the seat's own later choices are searched too.
const ENDING: u8 = 3;
/// A bid is one decision in fourteen, and the weightiest.
const BID_SHARES: u32 = 3;
const DEALS_A_ROUND: usize = 16;
/// A candidate is dropped when it is this many standard errors behind.
const HOPELESS: f32 = 2.5;
/// A swing of this many points is allowed for, though no playout has shown it yet.
const UNSEEN_SWING: f32 = 60.0;
/// One deal of a chain is like the last, so it tells this much of what a fresh one would.
const FRESHNESS: f32 = 0.7;
/// From this many cards played, the chains move slowly enough for a measure to show it.
const STICKY: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Find the best candidate, and drop the others as soon as may be.
    Choose,
    /// Price every candidate on every deal, in a way that another seed bears out.
    Measure,
}

pub(super) struct Race {
    /// The best first, once the race is run.
    pub(super) candidates: Vec<Candidate>,
    pub(super) worlds: Vec<World>,
    /// Whether the worlds are all that are possible.
    pub(super) exhaustive: bool,
    pub(super) purpose: Purpose,
    /// How far the policy's rating of a difference is usually out, in points.
    doubt: f32,
}

/// How much better one candidate is than another, in value.
struct Edge {
    mean: f32,
    error: f32,
}

impl Race {
    pub(super) fn run(
        view: &View,
        me: Seat,
        habits: Habits,
        effort: Effort,
        candidates: Vec<Candidate>,
        purpose: Purpose,
        seed: u64,
    ) -> Race {
        let (playing, measures) = (view.phase == Phase::Playing, purpose == Purpose::Measure);
        let doubt = match (playing, habits.network()) {
            _ if !effort.uses(Part::Prior) => 1e3,
            (true, Some(_)) => 3.0,
            (true, None) => 5.0,
            (false, _) if view.hand.is_none() => 100.0,
            (false, Some(_)) => 4.0,
            (false, None) => 8.0,
        };
        let mut race = Race { candidates, worlds: Vec::new(), exhaustive: false, purpose, doubt };
        let mut belief = Belief::new(view, me, habits, effort.uses(Part::Inference));
        belief.wary = measures;
        let mut player = Player::new(view, me, habits, effort.uses(Part::Match));
        let rng = &mut Rng::new(seed);
        let budget = effort.budget.work().saturating_mul(if playing { 1 } else { BID_SHARES });
        // About a third of the work goes into choosing the deals.
        let playout =
            u32::from(view.tricks.left()) * view.rules.players() as u32 * habits.card_work();
        let mixing =
            if view.plays.len() < 4 { playout / 2 } else { playout.max(40 * habits.card_work()) };

        if playing && view.tricks.left() <= ENDING && effort.uses(Part::Endings) {
            let every = belief.every_world((budget / (playout * 3)).max(1) as usize);
            race.exhaustive = every.is_some();
            race.worlds = every.unwrap_or_else(|| {
                belief.prepare(budget / 12, rng);
                (0..=budget / (playout * 4 + mixing)).map(|_| belief.world(mixing, rng)).collect()
            });
            for candidate in &mut race.candidates {
                candidate.upshots = player.solve(candidate.action, &race.worlds);
            }
            race.promote_best(race.candidates.len());
            return race;
        }

        let mixing = if measures && view.plays.len() >= STICKY { 2 * mixing } else { mixing };
        belief.prepare(budget / 12, rng);
        let mut running = race.candidates.len();
        while race.worlds.is_empty() || (running > 1 && belief.work + player.work < budget) {
            let world = belief.world(mixing, rng);
            player.try_each(&mut race.candidates[..running], &world.hands);
            race.worlds.push(world);
            let deals = race.worlds.len();
            // Judging takes longer as the deals mount, so it is done less and less often.
            if !measures && deals.is_multiple_of(DEALS_A_ROUND.max(deals.next_power_of_two() / 8)) {
                running = race.drop_hopeless(running);
            }
        }
        race.promote_best(running);
        race
    }

    /// Moves the best of the first `running` candidates to the front.
    fn promote_best(&mut self, running: usize) {
        for index in 1..running {
            if self.edge(&self.candidates[index], &self.candidates[0]).mean > 0.0 {
                self.candidates[..=index].rotate_right(1);
            }
        }
    }

    /// Returns how many are still running. They stay at the front.
    fn drop_hopeless(&mut self, mut running: usize) -> usize {
        self.promote_best(running);
        for index in (1..running).rev() {
            let Edge { mean, error } = self.edge(&self.candidates[index], &self.candidates[0]);
            if mean < -HOPELESS * error {
                self.candidates[index..running].rotate_left(1);
                running -= 1;
            }
        }
        running
    }

    /// The runner-up: the candidate that came nearest to the best.
    pub(super) fn rival(&self) -> Option<&Candidate> {
        let (best, others) = self.candidates.split_first()?;
        others.iter().max_by(|a, b| self.edge(a, best).mean.total_cmp(&self.edge(b, best).mean))
    }

    /// The policy's rating says something about the difference in points, and the difference in
    /// value moves with that. So as far as the playouts' points look like luck, their value is
    /// corrected too. What they show about the match beyond points is left as it is.
    fn edge(&self, a: &Candidate, b: &Candidate) -> Edge {
        let pairs = || a.upshots.iter().zip(&b.upshots);
        let values = self.moments(pairs().map(|(a, b)| a.value - b.value));
        let worths = self.moments(pairs().map(|(a, b)| a.worth - b.worth));
        let products = pairs().map(|(a, b)| (a.value - b.value) * (a.worth - b.worth));
        let (product, square) =
            (self.moments(products).mean, worths.mean * worths.mean + worths.variance);
        let slope = if square > 0.01 { (product / square).max(0.0) } else { POINT_VALUE };

        let deals = if self.exhaustive { 1e6 } else { FRESHNESS * pairs().len() as f32 };
        let noise = (worths.variance + UNSEEN_SWING * UNSEEN_SWING / deals) / deals;
        let rated = b.cost - a.cost;
        let doubt = self.doubt + 0.35 * rated.abs();
        // Now and then the policy is far out, and a gap that luck cannot explain shows it.
        let surprise = (worths.mean - rated) * (worths.mean - rated) - 3.0 * noise;
        let luck = noise / (noise + surprise.max(doubt * doubt));
        let beyond =
            self.moments(pairs().map(|(a, b)| a.value - b.value - slope * (a.worth - b.worth)));
        // Where several bids win alike, points say nothing, and the safest must still be preferred.
        // Between cards that all win, it is the natural one.
        let least =
            if matches!(a.action, Action::Play(_)) { POINT_VALUE / 50.0 } else { POINT_VALUE };
        let favour_slope = slope.max(least);
        Edge {
            mean: values.mean
                + slope * luck * (rated - worths.mean)
                + favour_slope * (a.favour - b.favour),
            error: (slope * slope * noise * (1.0 - luck) + beyond.variance / deals).sqrt(),
        }
    }

    /// The weighted mean and variance of one number for each of the first deals.
    pub(super) fn moments(&self, numbers: impl Iterator<Item = f32>) -> Moments {
        let (mut total, mut sum, mut squares) = (f64::MIN_POSITIVE, 0.0, 0.0);
        for (number, world) in numbers.zip(&self.worlds) {
            let (number, weight) = (f64::from(number), f64::from(world.weight));
            total += weight;
            sum += weight * number;
            squares += weight * number * number;
        }
        let mean = sum / total;
        Moments { mean: mean as f32, variance: (squares / total - mean * mean).max(0.0) as f32 }
    }

    pub(super) fn mean(&self, upshots: &[Upshot], of: impl Fn(&Upshot) -> f32) -> f32 {
        self.moments(upshots.iter().map(of)).mean
    }

    pub(super) fn best(&self) -> Option<Action> {
        self.candidates.first().map(|best| best.action)
    }
}

pub(super) struct Moments {
    pub(super) mean: f32,
    pub(super) variance: f32,
}
