//! The training loop.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rayon::prelude::*;
use spades_net::{Network, Question};
use spades_rules::{Bid, Card, Rng};

use crate::checkpoint;
use crate::model::{Model, add};
use crate::optimiser::Learner;
use crate::selfplay::{SelfPlay, Tally};

/// The inputs and traits of the network for cards, and of that for bids.
const SIZES: [(usize, usize); 2] = [
    (Question::<Card>::INPUTS, Question::<Card>::TRAITS),
    (Question::<Bid>::INPUTS, Question::<Bid>::TRAITS),
];
/// The players take up the newest weights this often.
const STEPS_A_REFRESH: u32 = 10;
const STEPS_A_CHECKPOINT: u32 = 250;
/// The optimiser's moments are not saved, so each start eases in while they settle.
const WARM_UP_STEPS: f64 = 100.0;

/// A stretch of training.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Holds `checkpoint.safetensors`, from which a run resumes, and the latest `network.bin`.
    /// With only the second, a run starts from its weights.
    pub folder: PathBuf,
    /// The step to stop at, counted from the very start.
    pub steps: u32,
    /// The learning rate at step 0. It falls in a straight line to nothing at the last step.
    pub rate: f64,
    /// The card decisions in a step. The bids of the same hands are learned with them.
    pub batch: usize,
    pub seed: u64,
}

/// How the hands of Standard since the last checkpoint went.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    step: u32,
    tally: Tally,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Tally { hands, bid, sets, nils, nils_made } = self.tally;
        let each = |count: u64, of: u64| count as f64 / of.max(1) as f64;
        write!(
            f,
            "step {}: {hands} hands, side's bid {:.2}, set {:.1}%, Nil on {:.1}% of bids, {:.0}% made",
            self.step,
            each(bid, 2 * hands),
            100.0 * each(sets, 2 * hands),
            100.0 * each(nils, 4 * hands),
            100.0 * each(nils_made, nils),
        )
    }
}

/// One thread's share of the work.
struct Worker {
    players: SelfPlay,
    gradients: [Model; 2],
}

impl Worker {
    fn new(rng: &mut Rng) -> Worker {
        Worker {
            players: SelfPlay::new(rng.next_u64()),
            gradients: SIZES.map(|(inputs, traits)| Model::zeros(inputs, traits)),
        }
    }

    /// Plays until it has that many card decisions, and finds the gradients on them and their bids.
    fn work(&mut self, network: &Network, learners: &[Learner; 2], decisions: usize) {
        while self.players.batches[0].len() < decisions {
            self.players.hand(network);
        }
        let batches = std::mem::take(&mut self.players.batches);
        for ((learner, batch), gradient) in learners.iter().zip(&batches).zip(&mut self.gradients) {
            learner.model.add_gradient(batch, gradient);
        }
    }
}

/// Trains to the plan's last step, from the folder's checkpoint if it has one. It uses every thread
/// of rayon's pool.
pub fn train(plan: &Plan, mut report: impl FnMut(Progress)) -> Result<Network> {
    let mut rng = Rng::new(plan.seed);
    let mut learners =
        SIZES.map(|(inputs, traits)| Learner::new(Model::random(inputs, traits, &mut rng)));
    fs::create_dir_all(&plan.folder)
        .with_context(|| format!("cannot make {}", plan.folder.display()))?;
    let start = checkpoint::resume(&plan.folder, &mut learners)?;

    let mut rng = Rng::new(rng.next_u64() ^ u64::from(start));
    let mut workers: Vec<_> =
        (0..rayon::current_num_threads()).map(|_| Worker::new(&mut rng)).collect();
    let share = plan.batch.div_ceil(workers.len());
    let mut network = rounded(&learners)?;
    for step in start + 1..=plan.steps {
        let warmth = (f64::from(step - start) / WARM_UP_STEPS).min(1.0);
        let rate = plan.rate * warmth * (1.0 - f64::from(step - 1) / f64::from(plan.steps));
        workers.par_iter_mut().for_each(|worker| worker.work(&network, &learners, share));
        for (which, learner) in learners.iter_mut().enumerate() {
            let gradients = workers.par_iter_mut().map(|worker| &mut worker.gradients[which]);
            let total = gradients.reduce_with(|total, part| {
                add(&mut total.numbers, &part.numbers);
                part.numbers.fill(0.0);
                total
            });
            learner.update(total.context("there is no thread to train on")?, rate as f32);
        }
        if step % STEPS_A_REFRESH == 0 || step == plan.steps {
            network = rounded(&learners)?;
        }
        if step % STEPS_A_CHECKPOINT == 0 || step == plan.steps {
            checkpoint::save(&plan.folder, &learners, &network, step)?;
            let tallies =
                workers.iter_mut().map(|worker| std::mem::take(&mut worker.players.tally));
            report(Progress { step, tally: tallies.fold(Tally::default(), Tally::plus) });
        }
    }
    Ok(network)
}

fn rounded([cards, bids]: &[Learner; 2]) -> Result<Network> {
    Ok(Network::new(cards.average.quantise(), bids.average.quantise())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_resumes_from_its_checkpoint_and_leaves_a_damaged_one_alone() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let plan = Plan { folder: folder.path().into(), steps: 1, rate: 1.0, batch: 32, seed: 1 };
        let first = train(&plan, |_| {})?;
        assert_eq!(fs::read(plan.folder.join("network.bin"))?, first.to_bytes());

        // Another seed would start from other weights, if it started afresh.
        let resumed =
            train(&Plan { seed: 2, ..plan.clone() }, |_| panic!("there is nothing left to do"))?;
        assert_eq!(resumed.name(), first.name());
        let mut steps = Vec::new();
        let longer =
            train(&Plan { steps: 2, ..plan.clone() }, |progress| steps.push(progress.step))?;
        assert_eq!(steps, [2]);
        assert_ne!(longer.name(), first.name());

        let checkpoint = plan.folder.join("checkpoint.safetensors");
        fs::remove_file(&checkpoint)?;
        assert_eq!(train(&Plan { steps: 0, ..plan.clone() }, |_| {})?.name(), longer.name());

        fs::write(&checkpoint, "damaged")?;
        assert!(train(&plan, |_| {}).unwrap_err().to_string().starts_with("cannot resume from"));
        assert_eq!(fs::read(checkpoint)?, b"damaged");
        Ok(())
    }
}
