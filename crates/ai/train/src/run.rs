//! The training loop and its checkpoints.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use candle_core::{Device, Tensor, safetensors};
use spades_net::{Network, Question};
use spades_rules::{Bid, Card, Rng};

use crate::batch::Replay;
use crate::model::Model;
use crate::selfplay::{SelfPlay, Tally};

/// The players take up the newest weights this often.
const STEPS_A_REFRESH: u32 = 4;
const STEPS_A_CHECKPOINT: u32 = 250;
/// The optimiser's moments are not saved, so each start eases in while they settle.
const WARM_UP_STEPS: f64 = 100.0;

/// A stretch of training.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Holds `checkpoint.safetensors`, from which a run resumes, and the latest `network.bin`.
    pub folder: PathBuf,
    /// The step to stop at, counted from the very start.
    pub steps: u32,
    /// The learning rate at step 0. It falls in a straight line to nothing at the last step.
    pub rate: f64,
    /// The card decisions in a step. Bids are learned a quarter as many at a time.
    pub batch: usize,
    pub seed: u64,
}

/// How the hands since the last checkpoint went.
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

/// Trains to the plan's last step, from the folder's checkpoint if it has one.
pub fn train(plan: &Plan, mut report: impl FnMut(Progress)) -> Result<Network> {
    let mut rng = Rng::new(plan.seed);
    let mut cards = Model::new("cards", Question::<Card>::INPUTS, &mut rng)?;
    let mut bids = Model::new("bids", Question::<Bid>::INPUTS, &mut rng)?;
    fs::create_dir_all(&plan.folder)
        .with_context(|| format!("cannot make {}", plan.folder.display()))?;
    let checkpoint = plan.folder.join("checkpoint.safetensors");
    let start = resume(&checkpoint, [&cards, &bids])
        .with_context(|| format!("cannot resume from {}", checkpoint.display()))?;

    let mut players = SelfPlay::new(rng.next_u64() ^ u64::from(start));
    let mut network = Network::new(cards.quantise()?, bids.quantise()?)?;
    let (mut old_cards, mut old_bids) = (Replay::default(), Replay::default());
    for step in start + 1..=plan.steps {
        let warmth = (f64::from(step - start) / WARM_UP_STEPS).min(1.0);
        let rate = plan.rate * warmth * (1.0 - f64::from(step - 1) / f64::from(plan.steps));
        while players.cards.len() < plan.batch {
            players.hand(&network);
        }
        for batch in old_cards.mix(std::mem::take(&mut players.cards), 1, &mut rng) {
            cards.learn(batch, rate)?;
        }
        if players.bids.len() >= plan.batch / 4 {
            for batch in old_bids.mix(std::mem::take(&mut players.bids), 3, &mut rng) {
                bids.learn(batch, rate / 2.0)?;
            }
        }
        if step % STEPS_A_REFRESH == 0 || step == plan.steps {
            network = Network::new(cards.quantise()?, bids.quantise()?)?;
        }
        if step % STEPS_A_CHECKPOINT == 0 || step == plan.steps {
            let mut tensors: HashMap<_, _> = cards.tensors().chain(bids.tensors()).collect();
            tensors.insert("step".into(), Tensor::new(step, &Device::Cpu)?);
            replace(&checkpoint, |path| Ok(safetensors::save(&tensors, path)?))?;
            replace(&plan.folder.join("network.bin"), |path| {
                Ok(fs::write(path, network.to_bytes())?)
            })?;
            report(Progress { step, tally: std::mem::take(&mut players.tally) });
        }
    }
    Ok(network)
}

/// Returns the step that the checkpoint had reached, or 0 if there is none.
fn resume(checkpoint: &Path, models: [&Model; 2]) -> Result<u32> {
    if !checkpoint.exists() {
        return Ok(0);
    }
    let saved = safetensors::load(checkpoint, &Device::Cpu)?;
    models.iter().try_for_each(|model| model.restore(&saved))?;
    Ok(saved.get("step").context("it has no step")?.to_scalar()?)
}

/// Writes beside the file and then renames, so that a run stopped part-way loses nothing.
fn replace(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let draft = path.with_extension("part");
    write(&draft)
        .and_then(|()| Ok(fs::rename(&draft, path)?))
        .with_context(|| format!("cannot write {}", path.display()))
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
        fs::write(&checkpoint, "damaged")?;
        assert!(train(&plan, |_| {}).unwrap_err().to_string().starts_with("cannot resume from"));
        assert_eq!(fs::read(checkpoint)?, b"damaged");
        Ok(())
    }
}
