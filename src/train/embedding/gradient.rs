//! The loss of one training example and its gradient at the vectors, for BPR, FM and item2vec.
//!
//! An example has some input items and some positives. With `u` the weighted sum of the inputs' vectors, an
//! item's score is `u · qᵢ`. The loss gives the gradient `gᵢ` at each score. By the chain rule `qᵢ` then gets
//! `gᵢ u`, and each input gets its weight times `Σ gᵢ qᵢ`. The weights are only read here, so workers can run
//! in parallel.

use super::{Features, Negatives, Objective, Origin};
use crate::math::training::lanes::{Aligned, add_rows, add_scaled, dot, widest};
use crate::math::training::sparse::{RowExt, SparseRow};
use crate::math::vector::softmax;
use crate::math::{Entry, Random, length};
use crate::train::sgd::loss::Loss;
use crate::train::sgd::{Gradients, NegativeSampler, WeightTable};

/// The share of a history that is the input. The rest are the positives.
const INPUT_SHARE: f32 = 0.6;
/// The share of visitors with traits whose input is their traits alone, as at a cold start.
const COLD_START_SHARE: f32 = 0.2;
/// A history gives at most this many positives, which bounds its time.
const MAX_POSITIVES: usize = 256;
/// This many positives are compared with the same negative samples.
const POSITIVES_PER_WINDOW: usize = 2;
/// With [`Negatives::Positives`], scores are measured from those of about this many negative samples.
const REFERENCE_SAMPLES: usize = 8;

/// The memory that one worker keeps from one training example to the next.
#[derive(Clone)]
pub struct Worker {
    pub gradients: Gradients,
    /// For each item, the number of the last example whose history had it. It saves clearing a set.
    last_seen_in: Vec<u32>,
    examples: u32,
    /// The visitor's vector `u`, followed by the gradient at it.
    vectors: Aligned,
}

/// Adds the gradients of training examples to one worker's.
pub struct Backpropagation<'a> {
    pub objective: Objective,
    pub features: &'a Features,
    pub sampler: &'a NegativeSampler,
    pub table: &'a WeightTable,
    pub worker: &'a mut Worker,
}

impl Worker {
    pub fn new(table: &WeightTable) -> Self {
        let vectors = Aligned::filled(2 * table.width(), 0.0);
        Self { gradients: table.empty_gradients(), last_seen_in: Vec::new(), examples: 0, vectors }
    }
}

impl Backpropagation<'_> {
    /// Divides a history at random into inputs and positives, and returns the loss.
    pub fn of_history(&mut self, history: SparseRow, random: &mut Random) -> f32 {
        self.exclude(history.indices().iter().copied());
        let mut inputs: Vec<Entry> = history.entries().collect();
        let traits =
            inputs.split_off(inputs.partition_point(|entry| (entry.0 as usize) < self.features.items()));
        let min_inputs = usize::from(traits.is_empty());
        if inputs.len() <= min_inputs {
            return 0.0;
        }
        random.shuffle(&mut inputs);
        let share = if min_inputs == 0 && random.chance(COLD_START_SHARE) { 0.0 } else { INPUT_SHARE };
        let cut = ((inputs.len() as f32 * share + random.unit() as f32) as usize)
            .clamp(min_inputs, inputs.len() - 1);
        let positives: Vec<u32> = inputs.drain(cut..).take(MAX_POSITIVES).map(|entry| entry.0).collect();
        inputs.extend(traits);
        let scale = length(&inputs).recip();
        inputs.iter_mut().for_each(|entry| entry.1 *= scale);
        self.add_gradient(&inputs, positives, random)
    }

    /// Skip-gram: each item is the input, and those around it are the positives. CBOW is the other way round.
    /// Returns the loss.
    pub fn of_sequence(
        &mut self,
        sequence: &[u32],
        window: usize,
        is_cbow: bool,
        random: &mut Random,
    ) -> f32 {
        self.exclude(sequence.iter().copied());
        let around = |(position, &item): (usize, &u32)| {
            // Near neighbours count more, since every window holds them.
            let reach = 1 + random.below(window);
            let near = &sequence[position.saturating_sub(reach)..sequence.len().min(position + reach + 1)];
            let positives: Vec<u32> = near.iter().copied().filter(|&other| other != item).collect();
            match positives.len() {
                0 => 0.0,
                count if is_cbow => {
                    let inputs: Vec<Entry> =
                        positives.iter().map(|&other| (other, (count as f32).recip())).collect();
                    self.add_gradient(&inputs, vec![item], random)
                }
                _ => self.add_gradient(&[(item, 1.0)], positives, random),
            }
        };
        sequence.iter().enumerate().map(around).sum()
    }

    /// Marks the history's items, so that none is drawn as a negative sample.
    fn exclude(&mut self, items: impl Iterator<Item = u32>) {
        let Worker { last_seen_in, examples, .. } = &mut *self.worker;
        last_seen_in.resize(self.features.count(), 0);
        *examples = examples.wrapping_add(1);
        items.for_each(|item| last_seen_in[item as usize] = *examples);
    }

    /// Draws the negative samples, returns the loss and adds its gradient. `scored` starts as the positives.
    fn add_gradient(&mut self, inputs: &[Entry], mut scored: Vec<u32>, random: &mut Random) -> f32 {
        let (Self { features, table, .. }, Objective { loss, negatives, regularisation }) =
            (&*self, self.objective);
        let (features, table, positives) = (*features, *table, scored.len());
        let Worker { gradients, last_seen_in, examples, vectors } = &mut *self.worker;
        // The positives share one list of negative samples, and each reads a sliding window of it.
        let wanted = (positives - 1) / POSITIVES_PER_WINDOW
            + if let Negatives::Sampled(each) = negatives { each } else { REFERENCE_SAMPLES };
        // The reference sample hardly grows with the positives, so its penalty is scaled to count once for
        // each positive.
        let regularisation = if matches!(negatives, Negatives::Positives(_)) {
            regularisation * positives as f32 / wanted as f32
        } else {
            regularisation
        };
        let drawn = (0..2 * wanted).filter_map(|_| self.sampler.draw(random));
        scored.reserve(wanted);
        scored.extend(drawn.filter(|&item| last_seen_in[item as usize] != *examples).take(wanted));
        let (inputs, hides_ids) = (features.expand(inputs), features.hides_ids(random));

        widest(
            #[inline(always)]
            || {
                vectors.fill(0.0);
                let (visitor, at_visitor) = vectors.split_at_mut(table.width());
                add_rows(visitor, table.weights(), inputs.iter().copied());
                let mut scores = vec![0.0; scored.len()];
                for (score, &item) in scores.iter_mut().zip(&scored) {
                    for (feature, weight) in features.of(item, hides_ids) {
                        *score += weight * dot(visitor, table.row(feature));
                    }
                }
                let (mut loss, at_scores) = score_gradients(&scores, positives, loss, negatives);

                let mut terms = Vec::with_capacity(scored.len());
                for (&item, &gradient) in
                    scored.iter().zip(&at_scores).filter(|(_, gradient)| **gradient != 0.0)
                {
                    for (feature, weight) in features.of(item, hides_ids) {
                        gradients.add(feature, gradient * weight, visitor);
                        terms.push((feature, gradient * weight));
                    }
                }
                add_rows(at_visitor, table.weights(), terms.iter().copied());
                for &(feature, weight) in inputs.iter() {
                    gradients.add(feature, weight, at_visitor);
                }
                for &item in scored[positives..].iter().filter(|_| regularisation > 0.0) {
                    loss += gradients.penalise(item, regularisation, table.row(item));
                }
                loss
            },
        )
    }
}

/// The loss of the first `positives` scores against their negatives, and the gradient at every score.
fn score_gradients(scores: &[f32], positives: usize, loss_of: Loss, negatives: Negatives) -> (f32, Vec<f32>) {
    let (mut loss, mut gradients, mut buffer) = (0.0, vec![0.0; scores.len()], Vec::new());
    let sampled = scores.len() - positives;
    // Each sample's share in the origin.
    let mut shares =
        vec![(sampled as f32).recip(); if let Negatives::Positives(_) = negatives { sampled } else { 0 }];
    let origin = match negatives {
        Negatives::Positives(Origin::Mean) => dot(&shares, &scores[positives..]),
        Negatives::Positives(Origin::SoftMaximum) if sampled > 0 => {
            shares.copy_from_slice(&scores[positives..]);
            softmax(&mut shares) - libm::logf(sampled as f32)
        }
        _ => 0.0,
    };
    for positive in 0..positives {
        let span = match negatives {
            Negatives::Sampled(each) => {
                let first = positives + (positive / POSITIVES_PER_WINDOW).min(sampled.saturating_sub(each));
                first..scores.len().min(first + each)
            }
            Negatives::Positives(_) => 0..positives,
        };
        buffer.clear();
        buffer.extend(scores[span.clone()].iter().map(|score| score - origin));
        let (own, gradient) = loss_of(scores[positive] - origin, &mut buffer);
        add_scaled(&mut gradients[span], 1.0, &buffer);
        (loss, gradients[positive]) = (loss + own, gradients[positive] + gradient);
    }
    if matches!(negatives, Negatives::Positives(_)) {
        let total: f32 = gradients.iter().sum();
        add_scaled(&mut gradients[positives..], -total, &shares);
    }
    (loss, gradients)
}
