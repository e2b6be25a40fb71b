//! Decisions whose choices have been played out.

use spades_net::{Question, TRAITS_A_CHOICE};

/// One choice, and how it came out.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) traits: [u16; TRAITS_A_CHOICE],
    pub(crate) heads: [u8; 4],
    /// In points. Only the differences within a decision are learned.
    pub(crate) value: f32,
    pub(crate) weight: f32,
}

impl Trial {
    pub(crate) fn new<T: Copy>(question: &Question<T>, choice: usize, weight: f32) -> Trial {
        let (traits, heads) = (question.traits()[choice], question.heads()[choice]);
        Trial { traits, heads, value: 0.0, weight }
    }
}

#[derive(Default)]
pub(crate) struct Batch {
    features: Vec<u16>,
    pub(crate) trials: Vec<Trial>,
    /// Where each decision's features and trials end.
    ends: Vec<[usize; 2]>,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Makes a decision of these features and the trials added since the last.
    pub(crate) fn end_decision(&mut self, features: &[u16]) {
        self.features.extend(features);
        self.ends.push([self.features.len(), self.trials.len()]);
    }

    pub(crate) fn decision(&self, index: usize) -> (&[u16], &[Trial]) {
        let start = index.checked_sub(1).map_or([0, 0], |before| self.ends[before]);
        let end = self.ends[index];
        (&self.features[start[0]..end[0]], &self.trials[start[1]..end[1]])
    }
}
