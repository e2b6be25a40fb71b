//! Decisions whose choices have been played out, and the error of the network's ratings of them.

use std::collections::VecDeque;
use std::sync::Arc;

use spades_net::{POINTS_PER_OUTPUT, WIDTHS};
use spades_rules::Rng;

use crate::ops::Lists;

/// A choice played out against the network's own.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) rival: [u8; 4],
    pub(crate) chosen: [u8; 4],
    /// How much better the rival did, in points.
    pub(crate) gain: f32,
    pub(crate) weight: f32,
}

#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) features: Arc<Lists>,
    /// Each with the row of its decision.
    trials: Vec<(usize, Trial)>,
    rows: usize,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.rows
    }

    pub(crate) fn push(&mut self, features: &[u16], trials: &[Trial]) {
        Arc::make_mut(&mut self.features).push(features);
        self.trials.extend(trials.iter().map(|&trial| (self.rows, trial)));
        self.rows += 1;
    }

    /// The gradient, with respect to the outputs, of the weighted squared error in the gains.
    pub(crate) fn gradient(&self, outputs: &[f32]) -> Vec<f32> {
        let mut gradient = vec![0.0; outputs.len()];
        for &(row, Trial { rival, chosen, gain, weight }) in &self.trials {
            let places = |heads: [u8; 4]| heads.map(|head| row * WIDTHS[3] + usize::from(head));
            let rating = |heads| places(heads).iter().map(|&place| outputs[place]).sum::<f32>();
            let error = rating(rival) - rating(chosen) - gain / POINTS_PER_OUTPUT;
            for (rival, chosen) in places(rival).into_iter().zip(places(chosen)) {
                gradient[rival] += weight * error;
                gradient[chosen] -= weight * error;
            }
        }
        gradient
    }
}

/// Recent batches. Playing out costs far more than learning, so each is learned from more than once.
#[derive(Default)]
pub(crate) struct Replay(VecDeque<Batch>);

impl Replay {
    const BATCHES: usize = 400;

    /// Keeps the batch, and returns it after `older` of the others.
    pub(crate) fn mix(&mut self, batch: Batch, older: usize, rng: &mut Rng) -> Vec<&Batch> {
        self.0.push_front(batch);
        self.0.truncate(Replay::BATCHES);
        let kept = self.0.len() as u32;
        let picks = (0..older).map(|_| rng.below(kept) as usize);
        picks.chain([0]).map(|index| &self.0[index]).collect()
    }
}
