//! What `biases`, `mf` and `svd++` share: a baseline, and factors of the residuals that it leaves.
//!
//! Where the events have no ratings, the targets are 1 for each chosen item and 0 for negative samples.

pub mod alternating;
pub mod biases;
pub mod by_sgd;
mod cofirank;

use biases::Biases;
use ndarray::Array2;

use super::sgd::NegativeSampler;
use super::{TrainError, cliques, factors, regularisation_or, single_layer};
use crate::core::{Progress, span_of};
use crate::dataset::Dataset;
use crate::math::training::sparse::{self, MatrixExt, RowExt, SparseMatrix, SparseRow};
use crate::math::{Entry, Random, sort_by_index};
use crate::model::{
    BIAS_SHRINKAGE, Blend, FoldIn, FoldInFactors, Part, Prior, RatingMethod, Ratings, Relation,
    RidgeRegression,
};

/// The usual rank, and the usual number of epochs or iterations.
pub const FACTORS: usize = 32;
pub const ITERATIONS: usize = 30;
/// The default weight of popularity in a list, in standard deviations of the residuals.
pub const POPULARITY: f32 = 3.0;
/// Without ratings the item biases already follow popularity, so the default is only this share of that.
const UNRATED_POPULARITY_SHARE: f32 = 0.02;
/// The default regularisation, as a share of the noise level.
const NOISE_SHARE: f32 = 0.8;

/// The parameters that the three algorithms have in common.
#[derive(Default)]
pub struct Options {
    pub factors: Option<usize>,
    pub regularisation: Option<f32>,
    pub popularity: Option<f32>,
}

/// The minimisation of `Σ (residual - pᵤ · qᵢ)² + regularisation · (|P|² + |Q|²)`.
pub struct Problem {
    /// Raters by items, scaled to a standard deviation of 1.
    pub residuals: SparseMatrix,
    /// The items' biases, on the same scale.
    pub item_biases: Vec<f32>,
    pub rank: usize,
    pub regularisation: f32,
    /// What the regularisation is when it is not set.
    pub usual_regularisation: f32,
}

/// The items' vectors and, for SVD++, their implicit vectors.
pub type Solution = Result<(Array2<f32>, Option<Array2<f32>>), TrainError>;

pub fn fit(
    data: &Dataset,
    options: Options,
    seed: u64,
    progress: Progress,
    solve: impl FnOnce(&Problem, Progress) -> Solution,
) -> Result<Blend, TrainError> {
    let of_cliques = |matrix: &SparseMatrix, progress: Progress| {
        cliques::at_most(1, matrix, data, &mut span_of(progress, 0.0, 0.1))
    };
    let (biases, residuals) = if data.has_ratings() {
        let biases = biases::fit(&data.ratings);
        let residuals = of_cliques(&biases.residuals, progress);
        (biases, residuals)
    } else {
        let biases = of_implicit_feedback(&of_cliques(&data.interest, progress), seed);
        let residuals = biases.residuals.clone();
        (biases, residuals)
    };
    let squares: f32 = residuals.data().iter().map(|value| value * value).sum();
    let spread =
        Some((squares / residuals.nnz() as f32).sqrt()).filter(|&spread| spread > 1e-4).unwrap_or(1.0);
    let usual_regularisation = regularisation_or(None, NOISE_SHARE * factors::noise_level(&residuals));
    let regularisation = regularisation_or(options.regularisation, usual_regularisation);
    let problem = Problem {
        rank: factors::rank(options.factors, FACTORS, &residuals.column_counts()),
        residuals: residuals.map(|value| value / spread),
        item_biases: biases.items.iter().map(|bias| bias / spread).collect(),
        regularisation,
        usual_regularisation,
    };
    let (vectors, implicit) = solve(&problem, &mut span_of(progress, 0.1, 1.0))?;
    if !vectors.iter().all(|value| value.is_finite()) {
        return Err(TrainError::Diverged);
    }

    let axes = factors::principal_axes(&vectors);
    let implicit = implicit.map(|implicit| factors::quantised(&(implicit.dot(&axes) * spread)));
    let (mean, baseline) = (biases.mean, Prior::quantised_evenly(&biases.items));
    let ratings = data.has_ratings().then(|| Ratings {
        mean,
        item_biases: baseline.clone(),
        method: RatingMethod::FirstLayer,
    });
    let fold_in = FoldIn::Ridge(RidgeRegression { regularisation, mean, spread, implicit });
    let folded = FoldInFactors { fold_in, factors: factors::quantised(&vectors.dot(&axes)), baseline };
    let blend = single_layer(Part::FoldIn(Box::new(folded)), Relation::Similar, 1.0);
    let usual = POPULARITY * spread * if data.has_ratings() { 1.0 } else { UNRATED_POPULARITY_SHARE };
    let popularity_weight = options.popularity.map_or(usual, |popularity| popularity * spread);
    Ok(Blend { ratings, popularity_weight, ..blend })
}

/// Stands in for ratings where there are none: 1 for each item chosen, and 0 for a sample of the others.
fn of_implicit_feedback(histories: &SparseMatrix, seed: u64) -> Biases {
    const NEGATIVES_PER_POSITIVE: usize = 2;

    let (sampler, random) = (NegativeSampler::of_rows(histories, 0.25), &mut Random::new(seed));
    let row = |history: SparseRow| {
        let drawn = (0..NEGATIVES_PER_POSITIVE * history.nnz()).filter_map(|_| sampler.draw(random));
        let zeros = drawn.filter(|&item| history.get(item as usize).is_none()).map(|item| (item, 0.0));
        let mut row: Vec<Entry> = zeros.chain(history.entries().map(|entry| (entry.0, 1.0))).collect();
        sort_by_index(&mut row);
        row.dedup();
        row
    };
    let biases = biases::fit(&sparse::from_rows(histories.cols(), histories.outer_iterator().map(row)));
    // The published biases use each item's expected number of zeros, which has no sampling noise.
    let draws = (NEGATIVES_PER_POSITIVE * histories.nnz()) as f32;
    let bias = |(item, &ones): (u32, &f32)| {
        let zeros = draws * sampler.chance(item) * (1.0 - ones / histories.rows().max(1) as f32);
        ones / (ones + zeros + BIAS_SHRINKAGE) - biases.mean
    };
    Biases { items: (0..).zip(sampler.counts()).map(bias).collect(), ..biases }
}
