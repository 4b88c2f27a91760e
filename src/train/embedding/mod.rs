//! What BPR, FM and item2vec share: one table of vectors, trained so that the sum of some of a history's
//! vectors has a high dot product with the others.
//!
//! No visitor has a vector of their own, so a new visitor is served exactly as the old ones were trained.

pub mod features;
mod gradient;

use features::Features;
use gradient::{Backpropagation, Worker};
use ndarray::Array2;

use super::sgd::loss::Loss;
use super::sgd::{self, Schedule};
use super::sgd::{Differentiable, NegativeSampler, WeightTable};
use super::{TrainError, factors};
use crate::core::Progress;
use crate::math::Random;
use crate::math::training::parallel;
use crate::math::training::sparse::{MatrixExt, SparseMatrix};

/// The length of each vector before training.
const INITIAL_LENGTH: f32 = 0.1;
/// An epoch has this many mini-batches, or more where they would exceed `MAX_BATCH` histories.
const BATCHES_PER_EPOCH: usize = 16;
const MAX_BATCH: usize = 1024;
/// A mini-batch is always shared among this many workers, so that no result depends on the threads.
const WORKERS: usize = 4;

#[derive(Clone)]
pub enum Examples {
    /// Visitors by items. Columns after the items are traits, which are inputs but never positives.
    Histories(SparseMatrix),
    /// Each item predicts those within a window around it or, with `is_cbow`, is predicted from their mean.
    Sequences { sequences: Vec<Vec<u32>>, window: usize, is_cbow: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Negatives {
    /// This many negative samples for each positive, drawn from the items that the history lacks.
    Sampled(usize),
    /// The history's positives, as in CLiMF. Scores are then measured from those of a sample, since
    /// otherwise all would rise together.
    Positives(Origin),
}

/// What the scores of a sample are summed up by.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Mean,
    /// The logarithm of the mean of their exponentials.
    SoftMaximum,
}

#[derive(Clone, Copy)]
pub struct Objective {
    pub loss: Loss,
    pub negatives: Negatives,
    /// The L2 penalty on an item's vector, each time that it is drawn as a negative sample. All items are
    /// drawn about equally often, so it matters most for those with few visitors.
    pub regularisation: f32,
}

/// Returns a vector of length `rank` for each item and trait, with the strongest direction first.
pub fn train(
    examples: Examples,
    objective: Objective,
    features: Features,
    sampler: NegativeSampler,
    rank: usize,
    schedule: Schedule,
    progress: Progress,
) -> Result<Array2<f32>, TrainError> {
    let mut model = Embedder::new(examples, objective, features, sampler, rank, schedule.seed);
    sgd::train(&mut model, schedule, progress)?;
    let vectors = model.features.vectors(&model.table);
    Ok(vectors.dot(&factors::principal_axes(&vectors)))
}

#[derive(Clone)]
struct Embedder {
    examples: Examples,
    objective: Objective,
    features: Features,
    sampler: NegativeSampler,
    table: WeightTable,
    order: Vec<u32>,
    workers: Vec<Worker>,
}

impl Embedder {
    fn new(
        examples: Examples,
        objective: Objective,
        features: Features,
        sampler: NegativeSampler,
        rank: usize,
        seed: u64,
    ) -> Self {
        let table = WeightTable::random(features.count(), rank, INITIAL_LENGTH, &mut Random::new(seed));
        let table = table.keeping(|feature| features.is_trained(feature));
        let count = match &examples {
            Examples::Histories(histories) => histories.rows(),
            Examples::Sequences { sequences, .. } => sequences.len(),
        };
        let workers = vec![Worker::new(&table); WORKERS];
        Self { examples, objective, features, sampler, table, order: vec![0; count], workers }
    }

    fn batch_size(&self) -> usize {
        self.order.len().div_ceil(BATCHES_PER_EPOCH).clamp(1, MAX_BATCH)
    }
}

impl Differentiable for Embedder {
    fn start_epoch(&mut self, _: f32, random: &mut Random) -> usize {
        self.order = (0..self.order.len() as u32).collect();
        random.shuffle(&mut self.order);
        self.order.len().div_ceil(self.batch_size())
    }

    fn backpropagate(&mut self, index: usize, random: &mut Random) -> f32 {
        /// Fewer histories than this are not worth waking a thread for.
        const MIN_PER_WORKER: usize = 16;

        let (size, objective) = (self.batch_size(), self.objective);
        let Self { examples, features, sampler, table, order, workers, .. } = self;
        let batch = &order[index * size..order.len().min((index + 1) * size)];
        let parts = workers.iter_mut().zip(batch.chunks(size.div_ceil(WORKERS).max(MIN_PER_WORKER)));
        let tasks = parts.map(|(worker, part)| (worker, part, random.fork())).collect();
        let losses: Vec<f32> = parallel::each(tasks, |(worker, part, mut random): (_, &[u32], _)| {
            let mut backpropagation = Backpropagation { objective, features, sampler, table, worker };
            let learn = |&example: &u32| match &*examples {
                Examples::Histories(histories) => {
                    backpropagation.of_history(histories.row(example), &mut random)
                }
                Examples::Sequences { sequences, window, is_cbow } => {
                    backpropagation.of_sequence(&sequences[example as usize], *window, *is_cbow, &mut random)
                }
            };
            part.iter().map(learn).sum()
        });
        losses.iter().sum()
    }

    fn tables(&mut self) -> Vec<&mut WeightTable> {
        self.workers.iter_mut().for_each(|worker| self.table.merge(&mut worker.gradients));
        vec![&mut self.table]
    }

    fn update(&mut self, rate: f32) {
        self.table.update_with(self.workers.iter_mut().map(|worker| &mut worker.gradients), rate);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::training::sparse;
    use crate::train::sgd::{check_gradients, loss};

    #[test]
    fn the_gradients_agree_with_finite_differences() {
        // Items 0 to 7, and one trait.
        let rows = [[0, 1, 2, 3, 8], [2, 3, 4, 5, 6], [1, 4, 6, 7, 8]];
        let histories = sparse::from_rows(9, rows.map(|row| row.map(|column| (column, 1.0)).to_vec()));
        let sequences = |is_cbow| Examples::Sequences {
            sequences: vec![vec![0, 1, 2], vec![3, 4, 3, 5], vec![6, 7]],
            window: 2,
            is_cbow,
        };
        let attributes = sparse::from_rows(2, (0..8).map(|item| vec![(item % 2, 0.5)]));
        for (examples, loss, negatives) in [
            (Examples::Histories(histories.clone()), loss::bpr as Loss, Negatives::Sampled(2)),
            (Examples::Histories(histories.clone()), loss::climf, Negatives::Positives(Origin::Mean)),
            (Examples::Histories(histories.clone()), loss::tfmap, Negatives::Positives(Origin::SoftMaximum)),
            (sequences(false), loss::logistic, Negatives::Sampled(3)),
            (sequences(true), loss::logistic, Negatives::Sampled(3)),
        ] {
            let features = Features::new(&[1.0; 9], 8, attributes.clone());
            let (objective, sampler) =
                (Objective { loss, negatives, regularisation: 0.1 }, NegativeSampler::new(vec![1.0; 8], 0.0));
            check_gradients(Embedder::new(examples, objective, features, sampler, 3, 0));
        }
    }
}
