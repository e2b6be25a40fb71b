//! One network in floating point, with its optimiser.

use std::collections::HashMap;

use candle_core::{DType, Device, Result, Tensor, Var, bail};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use spades_net::{Floats, Layers, WEIGHT_LIMIT, WIDTHS};
use spades_rules::Rng;

use crate::batch::Batch;
use crate::ops::{Activate, SumRows};
use crate::selfplay::uniform;

pub(crate) struct Model {
    name: &'static str,
    /// Four matrices, then three biases.
    vars: Vec<Var>,
    optimiser: AdamW,
}

impl Model {
    pub(crate) fn new(name: &'static str, inputs: usize, rng: &mut Rng) -> Result<Model> {
        let rows = [inputs, WIDTHS[0], WIDTHS[1], WIDTHS[2]];
        let ranges = [0.1, 0.2, 0.2, 0.02];
        let mut vars = Vec::new();
        for ((rows, width), range) in rows.into_iter().zip(WIDTHS).zip(ranges) {
            let values = (0..rows * width).map(|_| (2.0 * uniform(rng) - 1.0) * range).collect();
            vars.push(Var::from_vec::<_, f32>(values, (rows, width), &Device::Cpu)?);
        }
        for &width in &WIDTHS[..3] {
            vars.push(Var::zeros(width, DType::F32, &Device::Cpu)?);
        }
        let params = ParamsAdamW { weight_decay: 0.02, eps: 1e-3, ..ParamsAdamW::default() };
        Ok(Model { name, optimiser: AdamW::new(vars.clone(), params)?, vars })
    }

    pub(crate) fn forward(&self, batch: &Batch) -> Result<Tensor> {
        let (weights, biases) = self.vars.split_at(4);
        let mut sums = weights[0].apply_op1(SumRows(batch.features.clone()))?;
        for (weights, bias) in weights[1..].iter().zip(biases) {
            sums = sums.apply_op2(bias, Activate)?.matmul(weights)?;
        }
        Ok(sums)
    }

    pub(crate) fn learn(&mut self, batch: &Batch, rate: f64) -> Result<()> {
        let outputs = self.forward(batch)?.flatten_all()?;
        let gradient = batch.gradient(&outputs.to_vec1()?);
        // This product has the wanted gradient, without a graph of gathers behind it.
        let gradient = Tensor::from_vec(gradient, outputs.shape(), &Device::Cpu)?;
        self.optimiser.set_learning_rate(rate);
        self.optimiser.backward_step(&(outputs * gradient)?)
    }

    /// Holds the weights within what eight bits can store, and rounds a copy of them.
    pub(crate) fn quantise(&self) -> Result<Layers> {
        for weights in &self.vars[..4] {
            weights.set(&weights.detach().clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT)?)?;
        }
        let flat = |index: usize| self.vars[index].flatten_all()?.to_vec1();
        Ok(Layers::quantise(&Floats {
            weights: [flat(0)?, flat(1)?, flat(2)?, flat(3)?],
            biases: [flat(4)?, flat(5)?, flat(6)?],
        }))
    }

    pub(crate) fn tensors(&self) -> impl Iterator<Item = (String, Tensor)> {
        let named = |(index, var): (usize, &Var)| (format!("{}.{index}", self.name), var.detach());
        self.vars.iter().enumerate().map(named)
    }

    pub(crate) fn restore(&self, saved: &HashMap<String, Tensor>) -> Result<()> {
        for ((name, _), var) in self.tensors().zip(&self.vars) {
            let Some(tensor) = saved.get(&name) else { bail!("it has no tensor {name}") };
            var.set(tensor)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use spades_net::{Network, POINTS_PER_OUTPUT, Question};
    use spades_rules::{Auction, Bid, Card, Deal, Rules, Seat, Standing};

    use super::*;
    use crate::batch::Trial;

    #[test]
    fn the_rounded_network_gives_the_gains_that_the_model_was_taught() -> Result<()> {
        let (rules, standing, seat, mut rng) =
            (Rules::default(), Standing::default(), Seat::new(1), Rng::new(3));
        let auction = Auction::new(&rules, &standing, Seat::new(0));
        let cards = Model::new("cards", Question::<Card>::INPUTS, &mut rng)?;
        let mut bids = Model::new("bids", Question::<Bid>::INPUTS, &mut rng)?;
        let lessons = [-2.0, 1.0, 3.0]
            .map(|gain| (Deal::random(&rules, &mut rng).hands()[seat], gain * POINTS_PER_OUTPUT));
        let mut batch = Batch::default();
        for (hand, gain) in lessons {
            let question = Question::bid(&rules, &standing, &auction, seat, hand);
            let (rival, chosen) = (question.heads()[4], question.heads()[3]);
            batch.push(question.features(), &[Trial { rival, chosen, gain, weight: 1.0 }]);
        }
        (0..100).try_for_each(|_| bids.learn(&batch, 0.001))?;

        let network = Network::new(cards.quantise()?, bids.quantise()?).unwrap();
        for (hand, gain) in lessons {
            let costs: Vec<_> =
                network.rate_bids(&rules, &standing, &auction, seat, hand).costs().collect();
            assert!((costs[3].1 - costs[4].1 - gain).abs() < 2.0, "{gain}: {costs:?}");
        }
        Ok(())
    }
}
