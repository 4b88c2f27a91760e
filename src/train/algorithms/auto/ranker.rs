//! Fits the ranker: a linear term plus one layer of ReLU units, under a softmax loss over each case's
//! candidates.
//!
//! It starts as the fixed weights rank, and the L2 penalty pulls it back towards them. The penalty is set against
//! the summed loss, so a thin log changes the ranking a little and a long one a lot.
//!
//! The optimiser is Adam: Kingma and Ba (2015), "Adam: A Method for Stochastic Optimization".

use ndarray::{Array1, Array2, Axis, Zip, s};

use super::cases::Case;
use crate::core::Progress;
use crate::math::Random;
use crate::math::vector::softmax;
use crate::model::Network;
use crate::model::candidates::BLENDED_FEATURE;
use crate::train::rounding;

/// The hidden units. With the linear term they fill sixteen columns, which matrix kernels handle best.
const UNITS: usize = 15;
/// The usual number of training examples in a mini-batch.
const BATCH: f32 = 64.0;
/// There are about this many epochs, within the bounds on the number of mini-batches.
const EPOCHS: usize = 12;
const BATCHES: (usize, usize) = (400, 3000);
const LEARNING_RATE: f32 = 0.007;
/// Adam's epsilon. It is large, so that a gradient near zero is not blown up into a full step.
const EPSILON: f32 = 1e-3;
/// A unit's slope is taken to rise from 0 to 1 over this width, and not at once. With the true slope, one example
/// more or less sends the descent along another path, and changes a tenth of the lists.
const RAMP: f32 = 1.0;
/// The L2 penalty, against the summed loss of all training examples.
const REGULARISATION: f32 = 3.0;
/// Features are quantised in steps of this size, which halves their memory.
const FEATURE_STEP: f32 = 1.0 / 1024.0;

/// A training example: a row of features for each candidate, and the rows that are relevant.
pub struct Example {
    features: Vec<i16>,
    width: usize,
    relevant: Vec<usize>,
    key: u64,
    pub visitor: u32,
}

impl Example {
    pub fn new(features: &[f32], width: usize, relevant: Vec<usize>, case: &Case) -> Self {
        let features = features.iter().map(|value| (value / FEATURE_STEP).round() as i16).collect();
        Self { features, width, relevant, key: case.key, visitor: case.visitor }
    }

    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = f32>> {
        self.features.chunks(self.width).map(|row| row.iter().map(|&value| f32::from(value) * FEATURE_STEP))
    }
}

/// The network that fits some examples. There is at least one.
pub fn fit(examples: &[Example], seed: u64, progress: Progress) -> Network {
    let mut ranker = RankerModel::new(examples, &mut Random::new(seed));
    ranker.train(examples, progress);
    ranker.network()
}

/// A network over standardised features.
#[derive(Clone)]
struct RankerModel {
    means: Vec<f32>,
    /// Zero for a feature that never varies.
    scales: Vec<f32>,
    /// A column for the linear term and one for each unit. The last row holds their outputs.
    weights: Array2<f32>,
}

/// The mini-batches of one epoch. An example's own key chooses its batch, so that one example more or less leaves
/// all other batches as they were.
fn batches(examples: &[Example], count: usize, epoch: usize) -> Vec<Vec<&Example>> {
    let mut batches = vec![Vec::new(); count];
    for example in examples {
        batches[Random::new(example.key.wrapping_add(epoch as u64)).below(count)].push(example);
    }
    batches
}

impl RankerModel {
    fn new(examples: &[Example], random: &mut Random) -> Self {
        let width = examples[0].width;
        let (mut sums, mut rows) = (vec![(0.0, 0.0); width], f64::MIN_POSITIVE);
        for row in examples.iter().flat_map(Example::rows) {
            rows += 1.0;
            for (sum, value) in sums.iter_mut().zip(row.map(f64::from)) {
                *sum = (sum.0 + value, sum.1 + value * value);
            }
        }
        // The scale is bounded, since standardising a feature that is seldom set would inflate it.
        let scale =
            |variance: f64| if variance > 1e-9 { variance.sqrt().max(0.1).recip() as f32 } else { 0.0 };
        let mut means: Vec<f32> = sums.iter().map(|sum| (sum.0 / rows) as f32).collect();
        let mut scales: Vec<f32> =
            sums.iter().map(|sum| scale(sum.1 / rows - (sum.0 / rows).powi(2))).collect();
        (means[0], scales[0]) = (0.0, 1.0);
        let initial =
            |(row, unit)| if unit == 0 || row == width { 0.0 } else { (random.unit() as f32 - 0.5) * 0.6 };
        let weights = Array2::from_shape_fn((width + 1, UNITS + 1), initial);
        let mut ranker = Self { means, scales, weights };
        ranker.weights += &ranker.fixed_weights();
        ranker
    }

    /// The weights under which an item's probability follows its score by fixed weights.
    fn fixed_weights(&self) -> Array2<f32> {
        let mut weights = Array2::zeros(self.weights.dim());
        if let Some(scale) = self.scales.get(BLENDED_FEATURE).filter(|&&scale| scale > 0.0) {
            weights[[BLENDED_FEATURE, 0]] = scale.recip();
        }
        weights
    }

    fn train(&mut self, examples: &[Example], progress: Progress) {
        let (mut first_moment, mut second_moment) =
            (Array2::<f32>::zeros(self.weights.dim()), Array2::<f32>::zeros(self.weights.dim()));
        let (fixed, regularisation) = (self.fixed_weights(), REGULARISATION / examples.len() as f32);
        let per_epoch = rounding::weight(examples.len() as f32 / BATCH, 1.0).max(1.0) as usize;
        let steps = (EPOCHS * per_epoch).clamp(BATCHES.0, BATCHES.1);
        let (mut first_bias, mut second_bias) = (1.0, 1.0);
        let all = (0..).flat_map(|epoch| batches(examples, per_epoch, epoch));
        for (step, batch) in all.take(steps).enumerate().filter(|(_, batch)| !batch.is_empty()) {
            let gradient = self.gradient(&batch, RAMP) + regularisation * (&self.weights - &fixed);
            (first_bias, second_bias) = (first_bias * 0.9, second_bias * 0.999);
            let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32) / (1.0 - first_bias);
            Zip::from(&mut self.weights)
                .and(&gradient)
                .and(&mut first_moment)
                .and(&mut second_moment)
                .for_each(|weight, &gradient, first_moment, second_moment| {
                    *first_moment = 0.9 * *first_moment + 0.1 * gradient;
                    *second_moment = 0.999 * *second_moment + 0.001 * gradient * gradient;
                    *weight -=
                        rate * *first_moment / ((*second_moment / (1.0 - second_bias)).sqrt() + EPSILON);
                });
            if step % 20 == 0 {
                progress(step as f32 / steps as f32);
            }
        }
    }

    /// The standardised features of all candidates, the units' sums and the scores.
    fn forward(&self, batch: &[&Example]) -> (Array2<f32>, Array2<f32>, Array1<f32>) {
        let width = self.means.len();
        let mut inputs =
            Array2::zeros((batch.iter().map(|example| example.features.len()).sum::<usize>() / width, width));
        let rows = batch.iter().flat_map(|example| example.features.chunks(width));
        for (inputs, row) in inputs.as_slice_mut().unwrap_or_default().chunks_mut(width).zip(rows) {
            for (((input, &value), mean), scale) in
                inputs.iter_mut().zip(row).zip(&self.means).zip(&self.scales)
            {
                *input = (f32::from(value) * FEATURE_STEP - mean) * scale;
            }
        }
        let mut sums = inputs.dot(&self.weights.slice(s![..width, ..]));
        let linear = sums.column(0).to_owned();
        sums.column_mut(0).fill(0.0);
        let scores = linear + sums.mapv(|sum| sum.max(0.0)).dot(&self.weights.row(width));
        (inputs, sums, scores)
    }

    /// The gradient of the mean loss, which is exact as `ramp` nears 0.
    fn gradient(&self, batch: &[&Example], ramp: f32) -> Array2<f32> {
        let width = self.means.len();
        let (inputs, mut sums, scores) = self.forward(batch);
        let mut errors = scores.to_vec();
        let mut rest = errors.as_mut_slice();
        for example in batch {
            let errors = rest.split_off_mut(..example.features.len() / width).unwrap_or_default();
            softmax(errors);
            example.relevant.iter().for_each(|&row| errors[row] -= 1.0 / example.relevant.len() as f32);
        }
        let errors = Array1::from(errors) / batch.len() as f32;
        let mut gradient = Array2::zeros(self.weights.dim());
        let outputs = self.weights.row(width).to_vec();
        let mut of_outputs = vec![0.0; outputs.len()];
        for (row, &error) in sums.as_slice_mut().unwrap_or_default().chunks_mut(outputs.len()).zip(&errors) {
            for ((value, output), sum) in row.iter_mut().zip(&outputs).zip(&mut of_outputs) {
                *sum += error * value.max(0.0);
                *value = error * output * (0.5 + *value / ramp).clamp(0.0, 1.0);
            }
            row[0] = error;
        }
        gradient.slice_mut(s![..width, ..]).assign(&inputs.t().dot(&sums));
        gradient.row_mut(width).assign(&Array1::from(of_outputs));
        gradient
    }

    /// The network to publish. It reads the features without standardising them, and its scores are logarithms
    /// to base 2.
    fn network(&self) -> Network {
        let width = self.means.len();
        let mut inputs = Vec::new();
        for (unit, weights) in self.weights.axis_iter(Axis(1)).enumerate() {
            let bits = if unit == 0 { std::f32::consts::LOG2_E } else { 1.0 };
            let raw = |feature: usize| bits * weights[feature] * self.scales[feature];
            let shift: f32 = (0..width).map(|feature| raw(feature) * self.means[feature]).sum();
            inputs.extend((0..width).map(|feature| raw(feature) - if feature == 0 { shift } else { 0.0 }));
        }
        let outputs = self
            .weights
            .slice(s![width, 1..])
            .iter()
            .map(|output| output * std::f32::consts::LOG2_E)
            .collect();
        Network { inputs, outputs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::History;

    fn ranker_and_example() -> (RankerModel, Example) {
        let random = &mut Random::new(3);
        let features: Vec<f32> =
            (0..40).map(|at| if at % 4 == 0 { 1.0 } else { random.unit() as f32 * 3.0 }).collect();
        let case = Case { visitor: 0, key: 0, history: History::default(), truth: vec![], excluded: vec![] };
        let example = Example::new(&features, 4, vec![2, 7], &case);
        let mut ranker = RankerModel::new(std::slice::from_ref(&example), random);
        ranker.weights.column_mut(0).fill(0.2);
        ranker.weights.row_mut(4).fill(-0.3);
        (ranker, example)
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (ranker, example) = ranker_and_example();
        let loss = |at: (usize, usize), change: f32| {
            let mut changed = ranker.clone();
            changed.weights[at] += change;
            let mut chances = changed.forward(&[&example]).2.to_vec();
            softmax(&mut chances);
            -(chances[2].ln() + chances[7].ln()) / 2.0
        };
        for (at, gradient) in ranker.gradient(&[&example], 1e-6).indexed_iter() {
            let measured = (loss(at, 1e-3) - loss(at, -1e-3)) / 2e-3;
            assert!((gradient - measured).abs() < 5e-3, "{at:?}: {gradient} against {measured}");
        }
    }

    #[test]
    fn the_published_network_scores_as_the_trained_one_does() {
        let (ranker, example) = ranker_and_example();
        let network = ranker.network();
        for (row, score) in example.rows().zip(ranker.forward(&[&example]).2) {
            assert!((network.apply(&row.collect::<Vec<_>>()) * std::f32::consts::LN_2 - score).abs() < 1e-4);
        }
    }
}
