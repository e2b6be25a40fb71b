//! One network in floating point, and the gradient of its error.

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2};
use spades_net::{ACTIVATION_LIMIT, Floats, Layers, POINTS_PER_OUTPUT, WIDTHS};
use spades_rules::Rng;

use crate::batch::{Batch, Trial};

const FIRST: usize = WIDTHS[0];
const SECOND: usize = WIDTHS[1];
const THIRD: usize = WIDTHS[2];
/// Decisions are taken this many at a time, so that their activations stay in the cache.
const CHUNK: usize = 192;

/// Every number of a network, or of its gradient, in one list.
#[derive(Clone)]
pub(crate) struct Model {
    pub(crate) numbers: Vec<f32>,
    inputs: usize,
    traits: usize,
}

/// The parts of that list. The outputs have a row each.
struct Parts<T> {
    rows: T,
    second: T,
    third: T,
    traits: T,
    heads: T,
    biases: [T; 3],
}

impl Model {
    pub(crate) fn zeros(inputs: usize, traits: usize) -> Model {
        let mut model = Model { numbers: Vec::new(), inputs, traits };
        model.numbers.resize(model.sizes().iter().sum(), 0.0);
        model
    }

    pub(crate) fn random(inputs: usize, traits: usize, rng: &mut Rng) -> Model {
        let mut model = Model::zeros(inputs, traits);
        let Parts { rows, second, third, traits, heads, .. } = model.parts_mut();
        for (part, range) in
            [(rows, 0.05), (second, 0.2), (third, 0.2), (traits, 0.05), (heads, 0.02)]
        {
            part.fill_with(|| (2.0 * rng.fraction() - 1.0) * range);
        }
        model
    }

    fn sizes(&self) -> [usize; 8] {
        let (rows, traits) = (self.inputs * FIRST, self.traits * THIRD);
        [rows, FIRST * SECOND, SECOND * THIRD, traits, WIDTHS[3] * THIRD, FIRST, SECOND, THIRD]
    }

    fn parts(&self) -> Parts<&[f32]> {
        let mut rest = &self.numbers[..];
        self.sizes().map(|size| rest.split_off(..size).unwrap_or_default()).into()
    }

    fn parts_mut(&mut self) -> Parts<&mut [f32]> {
        let (sizes, mut rest) = (self.sizes(), &mut self.numbers[..]);
        sizes.map(|size| rest.split_off_mut(..size).unwrap_or_default()).into()
    }

    pub(crate) fn quantise(&self) -> Layers {
        let Parts { rows, second, third, traits, heads, biases } = self.parts();
        let output = matrix(heads, THIRD).t().iter().copied().collect();
        Layers::quantise(&Floats {
            weights: [rows.into(), second.into(), [third, traits].concat(), output],
            biases: biases.map(Vec::from),
        })
    }

    /// Takes up the weights of a network of this size.
    pub(crate) fn restore(&mut self, layers: &Layers) {
        let Floats { weights: [rows, second, third, output], biases } = layers.floats();
        let heads = matrix(&output, WIDTHS[3]).t().iter().copied().collect();
        self.numbers = [rows, second, third, heads, biases.concat()].concat();
    }

    /// Adds the gradient of the weighted squared error in the differences between each decision's
    /// choices.
    pub(crate) fn add_gradient(&self, batch: &Batch, gradient: &mut Model) {
        let (model, mut gradient) = (self.parts(), gradient.parts_mut());
        for start in (0..batch.len()).step_by(CHUNK) {
            let decisions: Vec<_> =
                (start..batch.len().min(start + CHUNK)).map(|at| batch.decision(at)).collect();
            let first = |&(features, _): &(&[u16], _)| {
                clipped(sum_rows::<FIRST, _>(model.biases[0], model.rows, features))
            };
            let firsts = decisions.iter().map(first).collect::<Vec<_>>().into_flattened();
            let mut seconds = forward(&firsts, model.second, model.biases[1]);
            seconds.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, ACTIVATION_LIMIT));
            let mut thirds = forward(&seconds, model.third, model.biases[2]);

            let mut rated = Vec::new();
            for (third, (_, trials)) in thirds.as_chunks_mut().0.iter_mut().zip(&decisions) {
                *third = learn_choices(&model, &mut gradient, third, trials, &mut rated);
            }
            let [first_bias, second_bias, third_bias] = &mut gradient.biases;
            let seconds = backward(&seconds, model.third, &thirds, gradient.third, third_bias);
            let firsts = backward(&firsts, model.second, &seconds, gradient.second, second_bias);
            for (first, (features, _)) in firsts.as_chunks::<FIRST>().0.iter().zip(&decisions) {
                add(first_bias, first);
                spread_rows(gradient.rows, features, *first);
            }
        }
    }
}

impl<T> From<[T; 8]> for Parts<T> {
    fn from([rows, second, third, traits, heads, a, b, c]: [T; 8]) -> Parts<T> {
        Parts { rows, second, third, traits, heads, biases: [a, b, c] }
    }
}

/// A choice's last hidden layer, the sum of its outputs' weights, and its error.
type Rated = ([f32; THIRD], [f32; THIRD], f32);

/// Adds to the gradient of the traits and outputs, and returns that of `third`.
fn learn_choices(
    model: &Parts<&[f32]>,
    gradient: &mut Parts<&mut [f32]>,
    third: &[f32; THIRD],
    trials: &[Trial],
    rated: &mut Vec<Rated>,
) -> [f32; THIRD] {
    rated.clear();
    let (mut errors, mut weights) = (0.0, 0.0);
    for trial in trials {
        let units = clipped(sum_rows(third, model.traits, &trial.traits));
        let outputs = sum_rows(&[0.0; THIRD], model.heads, &trial.heads);
        let rating = ndarray::aview1(&units).dot(&ndarray::aview1(&outputs));
        let error = rating - trial.value / POINTS_PER_OUTPUT;
        (errors, weights) = (errors + trial.weight * error, weights + trial.weight);
        rated.push((units, outputs, error));
    }
    let mut total = [0.0; THIRD];
    for (trial, (units, outputs, error)) in trials.iter().zip(rated.iter()) {
        let slope = trial.weight * (error - errors / weights);
        let sums = std::array::from_fn(|unit| unclipped(units[unit], slope * outputs[unit]));
        spread_rows::<THIRD, _>(
            gradient.heads,
            &trial.heads,
            std::array::from_fn(|unit| slope * units[unit]),
        );
        spread_rows::<THIRD, _>(gradient.traits, &trial.traits, sums);
        add(&mut total, &sums);
    }
    total
}

fn matrix(numbers: &[f32], width: usize) -> ArrayView2<'_, f32> {
    ArrayView2::from_shape((numbers.len() / width, width), numbers).expect("the rows are whole")
}

/// Adds the product to `sums`.
fn multiply(a: ArrayView2<f32>, b: ArrayView2<f32>, sums: &mut [f32]) {
    let sums = ArrayViewMut2::from_shape((a.nrows(), b.ncols()), sums);
    general_mat_mul(1.0, &a, &b, 1.0, &mut sums.expect("the sizes agree"));
}

fn forward(inputs: &[f32], weights: &[f32], bias: &[f32]) -> Vec<f32> {
    let weights = matrix(weights, bias.len());
    let inputs = matrix(inputs, weights.nrows());
    let mut sums = bias.repeat(inputs.nrows());
    multiply(inputs, weights, &mut sums);
    sums
}

/// From the gradient of a layer's sums, adds to those of its weights and bias, and returns that of
/// the sums behind its inputs.
fn backward(
    inputs: &[f32],
    weights: &[f32],
    sums: &[f32],
    of_weights: &mut [f32],
    of_bias: &mut [f32],
) -> Vec<f32> {
    sums.chunks(of_bias.len()).for_each(|sums| add(of_bias, sums));
    let (weights, sums) = (matrix(weights, of_bias.len()), matrix(sums, of_bias.len()));
    multiply(matrix(inputs, weights.nrows()).t(), sums, of_weights);
    let mut before = vec![0.0; inputs.len()];
    multiply(sums, weights.t(), &mut before);
    before.iter_mut().zip(inputs).for_each(|(slope, &unit)| *slope = unclipped(unit, *slope));
    before
}

#[inline]
fn sum_rows<const N: usize, R: Copy + Into<usize>>(
    start: &[f32],
    table: &[f32],
    rows: &[R],
) -> [f32; N] {
    let mut sum: [f32; N] = start.as_chunks().0[0];
    for &row in rows {
        add(&mut sum, &table.as_chunks::<N>().0[row.into()]);
    }
    sum
}

#[inline]
fn spread_rows<const N: usize, R: Copy + Into<usize>>(
    table: &mut [f32],
    rows: &[R],
    each: [f32; N],
) {
    for &row in rows {
        add(&mut table.as_chunks_mut::<N>().0[row.into()], &each);
    }
}

#[inline]
pub(crate) fn add(sums: &mut [f32], more: &[f32]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

#[inline]
fn clipped<const N: usize>(mut sums: [f32; N]) -> [f32; N] {
    sums.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, ACTIVATION_LIMIT));
    sums
}

/// A gradient passes only through a unit that was not clipped.
#[inline]
fn unclipped(unit: f32, slope: f32) -> f32 {
    if (unit > 0.0) & (unit < ACTIVATION_LIMIT) { slope } else { 0.0 }
}
