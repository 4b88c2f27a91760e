//! Probabilistic latent semantic analysis (pLSA): each visitor is a mixture `θ` of topics, and each topic a
//! distribution `φ` over the items. It is fitted by expectation maximisation.
//!
//! ```text
//! score(i)   = Σ θ(z) φ(z, i),  over the topics z
//! q(z | u,i) ∝ θᵤ(z) φ(z, i),    θᵤ(z) ∝ alpha + Σᵢ xᵤᵢ q,    φ(z, i) ∝ beta + Σᵤ xᵤᵢ q
//! ```
//!
//! Hofmann (2004), "Latent Semantic Models for Collaborative Filtering".
//!
//! Departures: `alpha` and `beta` smooth both steps, as the priors of LDA do. The visitors' mixtures are not kept. A
//! query folds its history in by three such steps. Every 32 topics are a model of their own, since several local optima
//! side by side give better lists than one large model.

use ndarray::{Array2, Axis};

use crate::core::{Progress, part_of};
use crate::dataset::Dataset;
use crate::math::Random;
use crate::math::training::lanes::{add_scaled, dot, widest};
use crate::math::training::parallel;
use crate::math::training::sparse::{MatrixExt, RowExt, SparseMatrix};
use crate::model::{Blend, FoldIn, FoldInFactors, Part, Prior, Relation};
use crate::train::{Algorithm, TrainError, Trainer, cliques, factors, help, parameters, single_layer};

const TOPICS: usize = 96;
const TOPICS_PER_MODEL: usize = 32;

parameters! {
    /// The parameters of `plsa`.
    pub struct Plsa {
        /// Topics. Unset, a small catalogue gets fewer
        factors: Option<usize> { max: 512, usually: TOPICS },
        /// Steps of expectation maximisation
        iterations: usize { max: 10_000, default: 30 },
        /// What every topic has of a visitor before their history is read
        alpha: f32 { max: 1000.0, default: 0.1 },
        /// What every item has of a topic before the log is read
        beta: f32 { max: 1000.0, default: 0.01 },
        #[doc = help!(decay)]
        decay: f32 { max: 1.0, default: 1.0 },
    }
}

impl Trainer for Plsa {
    const ALGORITHM: Algorithm =
        Algorithm::new::<Self>("plsa", "Topics of items, of which each visitor has a mixture.");

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let by_visitor = cliques::of_histories(&data.interest, data, &mut |_| {});
        let (by_item, counts) = (by_visitor.transposed(), by_visitor.column_counts());
        let (rank, random) = (factors::rank(self.factors, TOPICS, &counts), &mut Random::new(seed));
        let mut all = Array2::zeros((counts.len(), rank));
        for (model, mut columns) in all.axis_chunks_iter_mut(Axis(1), TOPICS_PER_MODEL).enumerate() {
            let mut topics: Vec<f32> = columns.iter().map(|_| 0.5 + random.unit() as f32).collect();
            let progress = &mut part_of(progress, model + 1, rank.div_ceil(TOPICS_PER_MODEL) + 1);
            self.maximise(&mut topics, columns.ncols(), [&by_visitor, &by_item], progress);
            columns.iter_mut().zip(topics).for_each(|(chance, fitted)| *chance = fitted);
        }
        let folded = FoldInFactors {
            fold_in: FoldIn::Topics { alpha: self.alpha },
            factors: factors::quantised(&all),
            baseline: Prior(vec![0.0; counts.len()]),
        };
        Ok(single_layer(Part::FoldIn(Box::new(folded)), Relation::Similar, self.decay))
    }
}

impl Plsa {
    /// `topics` has each item's chance in each of `rank` topics.
    fn maximise(
        &self,
        topics: &mut [f32],
        rank: usize,
        [by_visitor, by_item]: [&SparseMatrix; 2],
        progress: Progress,
    ) {
        let mut mixtures = vec![1.0; by_visitor.rows() * rank];
        for iteration in 0..self.iterations {
            // A mixture need not be normalised, since its scale cancels in `q`.
            update(&mut mixtures, topics, by_visitor, rank, self.alpha);
            update(topics, &mixtures, by_item, rank, self.beta);
            let mut totals = vec![f32::MIN_POSITIVE; rank];
            topics.chunks(rank).for_each(|chances| add_scaled(&mut totals, 1.0, chances));
            topics.iter_mut().zip(totals.iter().cycle()).for_each(|(chance, total)| *chance /= total);
            progress(iteration as f32 / self.iterations as f32);
        }
    }
}

/// Sets each row of `own` to `prior + Σ x q`. The two sides of the model take turns as `own` and `others`.
fn update(own: &mut [f32], others: &[f32], matrix: &SparseMatrix, rank: usize, prior: f32) {
    parallel::rows_mut(own, rank, |row, vector| {
        let (entries, mut sums) = (matrix.row(row), vec![0.0; rank]);
        widest(
            #[inline(always)]
            || {
                for (column, interest) in entries.entries() {
                    let other = &others[column as usize * rank..][..rank];
                    add_scaled(&mut sums, interest / dot(vector, other).max(1e-20), other);
                }
            },
        );
        // An item that is in no history belongs to no topic.
        let prior = if entries.nnz() > 0 { prior } else { 0.0 };
        vector.iter_mut().zip(sums).for_each(|(value, sum)| *value = prior + *value * sum);
    });
}
