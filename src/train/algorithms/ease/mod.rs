//! EASE: each item is a ridge regression on all the others.
//!
//! ```text
//! P = (X'X + regularisation · I)⁻¹,   Bᵢⱼ = -Pᵢⱼ / Pⱼⱼ for i ≠ j,   score(j) = Σᵢ hᵢ Bᵢⱼ
//! ```
//!
//! Steck (2019), "Embarrassingly Shallow Autoencoders for Sparse Data".
//!
//! Departures:
//! - Each item's regularisation also grows with its own diagonal entry, which acts as dropout does. See Steck
//!   (2020), "Autoencoders that don't overfit towards the Identity".
//! - A visitor with `n` items counts `n^-0.3` times for each pair.
//! - Only the `exact` most popular items are solved together. Each of the rest is regressed on its nearest
//!   items alone, so no catalogue needs a dense matrix of its own size.
//! - `B` is published as each row's strongest weights, plus low-rank factors for the remainder.

mod dense;
mod local;

use crate::core::{Progress, part_of};
use crate::dataset::Dataset;
use crate::math::similarity::mean;
use crate::math::training::sparse::{self, MatrixExt, SparseRow};
use crate::math::{Csr, Entry, keep_largest, keep_strongest, value_at};
use crate::model::{Blend, Graph, Layer, Part, Relation};
use crate::train::{Algorithm, TrainError, Trainer, gram, help, parameters, regularisation_or, rounding};

/// The default regularisation is this many times the root of the mean diagonal entry.
const REGULARISATION_SCALE: f32 = 20.0;
/// The multiple of an item's diagonal entry that is added to its regularisation.
const DROPOUT: f32 = 1.0;
/// A visitor's weight is the length of their history to the power of minus this.
const LENGTH_EXPONENT: f32 = 0.3;
const STEPS_PER_DOUBLING: f32 = 3.0;
const WEIGHT_STEPS_PER_DOUBLING: f32 = 8.0;

parameters! {
    /// The parameters of `ease`.
    pub struct Ease {
        /// Weights kept for each item
        neighbours: usize { max: 100_000, default: 32 },
        /// The most factors that stand in for the other weights
        factors: usize { max: 512, default: 128 },
        #[doc = help!(regularisation)]
        regularisation: Option<f32> { max: 1e6 },
        /// The most popular items that are solved exactly
        exact: usize { max: 20_000, default: 4000 },
        #[doc = help!(fade)]
        fade: Option<f32> { max: 1e6 } where ("events with times", |_, data| data.has_times),
        #[doc = help!(decay)]
        decay: f32 { max: 1.0, default: 1.0 },
    }
}

impl Trainer for Ease {
    const ALGORITHM: Algorithm = Algorithm {
        allows_shards: true,
        ..Algorithm::new::<Self>(
            "ease",
            "A linear model of which items go with which, for tastes and purchases.",
        )
    };

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let data = &*data.faded(self.fade);
        let gram = weighted_gram(data, &mut part_of(progress, 0, 3));
        let layers = self.layers(data, &gram, seed, &mut |done| progress((1.0 + 2.0 * done) / 3.0));
        Ok(Blend { layers: layers.into(), ..Blend::default() })
    }
}

impl Ease {
    /// A graph of the strongest weights, and factors for the rest. With few items their rank is 0.
    pub(super) fn layers(
        &self,
        data: &Dataset,
        gram: &[Vec<Entry>],
        seed: u64,
        progress: Progress,
    ) -> [Layer; 2] {
        let items = gram.len();
        let diagonal = |item: u32| Some((item, value_at(&gram[item as usize], item)?));
        let mut used: Vec<Entry> = (0..items as u32).filter_map(diagonal).collect();
        keep_largest(&mut used, usize::MAX);
        // The default follows the data, so it is rounded like all else that does.
        let usual = regularisation_or(None, REGULARISATION_SCALE * mean(&used).sqrt());
        let regularisation =
            regularisation_or(self.regularisation, rounding::weight(usual, STEPS_PER_DOUBLING));

        let neighbours = self.neighbours;
        let (head, tail) = used.split_at(used.len().min(self.exact));
        let problem = dense::Problem { data, gram, head, regularisation, neighbours };
        let (mut rows, factors) = problem.solve(self.factors, seed, &mut part_of(progress, 0, 2));
        local::add_weights(gram, tail, regularisation, &mut rows, &mut part_of(progress, 1, 2));
        for row in &mut rows {
            keep_strongest(row, neighbours);
            row.iter_mut().for_each(|entry| entry.1 = rounding::weight(entry.1, WEIGHT_STEPS_PER_DOUBLING));
        }
        [Part::Graph(Graph(Csr::from_rows(items, rows))), Part::Factors(factors)].map(|part| Layer {
            part,
            relation: Relation::Similar,
            weight: 1.0,
            decay: self.decay,
        })
    }
}

/// The rows of `X'X` under the visitor floor. A visitor with many items says less about each pair of them.
pub(super) fn weighted_gram(data: &Dataset, progress: Progress) -> Vec<Vec<Entry>> {
    let weight = |row: SparseRow| libm::powf(row.nnz() as f32, -LENGTH_EXPONENT / 2.0);
    let visitor_weights: Vec<f32> = data.interest.outer_iterator().map(weight).collect();
    let mut interest =
        data.interest.map_entries(|visitor, (_, interest)| interest * visitor_weights[visitor as usize]);
    interest /= rounding::weight(sparse::mean(interest.data()), STEPS_PER_DOUBLING);
    gram::floored_rows(&interest, data.min_visitors, progress)
}

/// An entry of the diagonal of `X'X`, with its regularisation added.
fn regularised(diagonal: f32, regularisation: f32) -> f32 {
    (1.0 + DROPOUT) * diagonal + regularisation
}
