//! The files of a training run.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use spades_net::Network;

use crate::optimiser::Learner;

const CHECKPOINT: &str = "checkpoint.safetensors";
const NETWORK: &str = "network.bin";
const NAMES: [[&str; 2]; 2] = [["cards", "cards.average"], ["bids", "bids.average"]];

/// Returns the step that the folder's checkpoint had reached. Without one that is 0, and the
/// learners start from the folder's network, if it has one.
pub(crate) fn resume(folder: &Path, learners: &mut [Learner; 2]) -> Result<u32> {
    let (checkpoint, network) = (folder.join(CHECKPOINT), folder.join(NETWORK));
    let failed = |path: &Path| format!("cannot resume from {}", path.display());
    if checkpoint.exists() {
        return read_checkpoint(&checkpoint, learners).with_context(|| failed(&checkpoint));
    }
    if network.exists() {
        read_network(&network, learners).with_context(|| failed(&network))?;
    }
    Ok(0)
}

fn read_checkpoint(path: &Path, learners: &mut [Learner; 2]) -> Result<u32> {
    let bytes = fs::read(path)?;
    let saved = SafeTensors::deserialize(&bytes)?;
    let step = bytemuck::try_pod_read_unaligned(saved.tensor("step")?.data());
    let step = step.ok().context("its step is not a number")?;
    for (learner, names) in learners.iter_mut().zip(NAMES) {
        for (model, name) in [&mut learner.model, &mut learner.average].into_iter().zip(names) {
            let numbers = bytemuck::pod_collect_to_vec(saved.tensor(name)?.data());
            ensure!(numbers.len() == model.numbers.len(), "it is of another size of network");
            model.numbers = numbers;
        }
        learner.updates = step;
    }
    Ok(step)
}

fn read_network(path: &Path, learners: &mut [Learner; 2]) -> Result<()> {
    let network = Network::from_bytes(&fs::read(path)?)?;
    for (learner, layers) in learners.iter_mut().zip(network.layers()) {
        learner.model.restore(layers);
        learner.average = learner.model.clone();
        // The weights are good already, so the average starts at its full length.
        learner.updates = u32::MAX / 2;
    }
    Ok(())
}

pub(crate) fn save(
    folder: &Path,
    learners: &[Learner; 2],
    network: &Network,
    step: u32,
) -> Result<()> {
    let step = step.to_le_bytes();
    let mut tensors = vec![("step", TensorView::new(Dtype::U32, Vec::new(), &step)?)];
    for (learner, names) in learners.iter().zip(NAMES) {
        for (model, name) in [&learner.model, &learner.average].into_iter().zip(names) {
            let bytes = bytemuck::cast_slice(&model.numbers);
            tensors.push((name, TensorView::new(Dtype::F32, vec![model.numbers.len()], bytes)?));
        }
    }
    replace(&folder.join(CHECKPOINT), &safetensors::serialize(tensors, None)?)?;
    replace(&folder.join(NETWORK), &network.to_bytes())
}

/// Writes beside the file and then renames, so that a run stopped part-way loses nothing.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_extension("part");
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
