//! AdamW, and a running average of the weights.

use spades_net::WEIGHT_LIMIT;

use crate::model::Model;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.999;
const DECAY: f32 = 0.03;
/// Large beside the gradient of a row that is seldom used, which therefore stays near zero.
const EPSILON: f32 = 0.05;
/// The average is over about this share of the updates so far, up to a limit. It has far less of
/// the gradient's noise than the latest weights.
const AVERAGED_SHARE: f32 = 0.1;
const MOST_AVERAGED: f32 = 5000.0;

pub(crate) struct Learner {
    pub(crate) model: Model,
    /// What plays, and what is kept.
    pub(crate) average: Model,
    pub(crate) updates: u32,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// How much of its history `squares` still lacks. It is not saved with the weights.
    lacking: f32,
}

impl Learner {
    pub(crate) fn new(model: Model) -> Learner {
        let zeros = vec![0.0; model.numbers.len()];
        let (average, means) = (model.clone(), zeros.clone());
        Learner { model, average, updates: 0, means, squares: zeros, lacking: 1.0 }
    }

    /// Takes one step, and clears the gradient.
    pub(crate) fn update(&mut self, gradient: &mut Model, rate: f32) {
        self.updates += 1;
        self.lacking *= MEMORY;
        let correction = 1.0 / (1.0 - self.lacking);
        let share = 1.0 / (AVERAGED_SHARE * self.updates as f32).clamp(1.0, MOST_AVERAGED);
        let weights = self.model.numbers.iter_mut().zip(&mut self.average.numbers);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for (((weight, average), (mean, square)), slope) in
            weights.zip(moments).zip(&mut gradient.numbers)
        {
            // The offset keeps an unused row's moments out of the slow subnormal range.
            let slope = std::mem::take(slope) + 1e-12;
            *mean += (1.0 - MOMENTUM) * (slope - *mean);
            *square += (1.0 - MEMORY) * (slope * slope - *square);
            let step = *mean / ((*square * correction).sqrt() + EPSILON) + DECAY * *weight;
            *weight = (*weight - rate * step).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
            *average += share * (*weight - *average);
        }
    }
}

#[cfg(test)]
mod tests {
    use spades_net::{Network, Question};
    use spades_rules::{Auction, Bid, Card, Deal, Rng, Rules, Seat, Standing};

    use super::*;
    use crate::batch::{Batch, Trial};

    #[test]
    fn the_rounded_network_gives_the_gains_that_the_model_was_taught() {
        let (rules, standing, seat, mut rng) =
            (Rules::default(), Standing::default(), Seat::new(1), Rng::new(3));
        let auction = Auction::new(&rules, &standing, Seat::new(0));
        let (inputs, traits) = (Question::<Bid>::INPUTS, Question::<Bid>::TRAITS);
        let mut bids = Learner::new(Model::random(inputs, traits, &mut rng));
        let lessons =
            [-20.0, 10.0, 30.0].map(|gain| (Deal::random(&rules, &mut rng).hands()[seat], gain));
        let mut batch = Batch::default();
        for (hand, gain) in lessons {
            let question = Question::bid(&rules, &standing, &auction, seat, hand);
            batch.trials.push(Trial::new(&question, 3, 1.0));
            batch.trials.push(Trial { value: gain, ..Trial::new(&question, 4, 1.0) });
            batch.end_decision(question.features());
        }
        let mut gradient = Model::zeros(inputs, traits);
        for _ in 0..200 {
            bids.model.add_gradient(&batch, &mut gradient);
            bids.update(&mut gradient, 0.002);
        }

        let cards = Model::zeros(Question::<Card>::INPUTS, Question::<Card>::TRAITS);
        let network = Network::new(cards.quantise(), bids.average.quantise()).unwrap();
        for (hand, gain) in lessons {
            let costs: Vec<_> =
                network.rate_bids(&rules, &standing, &auction, seat, hand).costs().collect();
            assert!((costs[3].1 - costs[4].1 - gain).abs() < 2.0, "{gain}: {costs:?}");
        }
    }
}
