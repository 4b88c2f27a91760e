//! Implicit alternating least squares (ALS).
//!
//! ```text
//! minimise  Σᵤᵢ cᵤᵢ (rᵤᵢ - pᵤ · qᵢ)² + regularisation · (|P|² + |Q|²)
//! where     cᵤᵢ = 1 + alpha · xᵤᵢ,  and rᵤᵢ is 1 where xᵤᵢ > 0 and otherwise 0
//! ```
//!
//! Hu, Koren and Volinsky (2008), "Collaborative Filtering for Implicit Feedback Datasets".
//!
//! Departures:
//! - Three steps of conjugate gradients replace each exact solve, as in Takács, Pilászy and Tikk (2011),
//!   "Applications of the Conjugate Gradient Method for Implicit Feedback Collaborative Filtering".
//! - The visitors' vectors are not kept. A query folds its history in by one exact solve.

use ndarray::Array1;

use crate::core::{Progress, part_of};
use crate::dataset::Dataset;
use crate::math::Random;
use crate::math::training::lanes::{Aligned, add_rows, add_scaled, dot, widest};
use crate::math::training::sparse::{self, MatrixExt, SparseMatrix, SparseRow};
use crate::math::training::{eigen, parallel};
use crate::model::{Blend, FoldIn, FoldInFactors, Part, Prior, Relation};
use crate::train::{
    Algorithm, TrainError, Trainer, cliques, factors, help, parameters, regularisation_or, single_layer,
};

const FACTORS: usize = 128;
/// The default regularisation, as a share of the noise level.
const NOISE_SHARE: f32 = 0.65;
const CONJUGATE_GRADIENT_STEPS: usize = 3;

parameters! {
    /// The parameters of `als`.
    pub struct Als {
        #[doc = help!(factors)]
        factors: Option<usize> { max: 512, usually: FACTORS },
        /// How often the visitors and the items are solved for in turn
        iterations: usize { max: 1000, default: 10 },
        #[doc = help!(regularisation)]
        regularisation: Option<f32> { max: 1e6 },
        /// An event counts 1 + alpha times its interest
        alpha: f32 { max: 1000.0, default: 3.0 },
        #[doc = help!(fade)]
        fade: Option<f32> { max: 1e6 } where ("events with times", |_, data| data.has_times),
        #[doc = help!(decay)]
        decay: f32 { max: 1.0, default: 1.0 },
    }
}

impl Trainer for Als {
    const ALGORITHM: Algorithm = Algorithm::new::<Self>(
        "als",
        "Patterns of taste, fitted with more trust in what was chosen than in what was not.",
    );

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let data = &*data.faded(self.fade);
        let cliques = cliques::of_histories(&data.interest, data, &mut part_of(progress, 0, 4));
        let alpha = self.alpha;
        let by_visitor = cliques.map(|interest| alpha * interest);
        let by_item = by_visitor.transposed();
        let rank = factors::rank(self.factors, FACTORS, &cliques.column_counts());
        let mean_confidence = 1.0 + sparse::mean(by_visitor.data());
        let regularisation = regularisation_or(
            self.regularisation,
            NOISE_SHARE * mean_confidence * factors::noise_level(&cliques),
        );

        let random = &mut Random::new(seed);
        let mut items = Aligned::filled(cliques.cols() * rank, 0.0);
        for (vector, _) in
            items.chunks_mut(rank).zip(by_item.outer_iterator()).filter(|(_, visitors)| visitors.nnz() > 0)
        {
            vector.fill_with(|| 0.2 * (random.unit() as f32 - 0.5));
        }
        let mut visitors = Aligned::filled(cliques.rows() * rank, 0.0);
        for iteration in 0..self.iterations {
            solve_side(&mut visitors, &items, &by_visitor, rank, regularisation);
            solve_side(&mut items, &visitors, &by_item, rank, regularisation);
            progress(0.25 + 0.75 * (iteration + 1) as f32 / self.iterations as f32);
        }
        if !items.iter().all(|value| value.is_finite()) {
            return Err(TrainError::Diverged);
        }

        let items = items.view((cliques.cols(), rank));
        // In these coordinates `Q'Q + regularisation · I` is the identity, so a fold-in needs only the
        // history's items.
        let (values, axes) = eigen::symmetric(items.t().dot(&items).mapv(f64::from));
        let scales: Array1<f64> =
            values.iter().map(|value| (value.max(0.0) + f64::from(regularisation)).sqrt().recip()).collect();
        let factors = factors::quantised(&items.dot(&(&axes.t() * &scales).mapv(|value| value as f32)));
        let part = FoldInFactors {
            fold_in: FoldIn::ImplicitAls { alpha },
            factors,
            baseline: Prior(vec![0.0; cliques.cols()]),
        };
        Ok(single_layer(Part::FoldIn(Box::new(part)), Relation::Similar, self.decay))
    }
}

/// Moves each vector of `own` towards its least-squares solution. `extra` has the confidences less 1.
fn solve_side(own: &mut [f32], others: &Aligned, extra: &SparseMatrix, rank: usize, regularisation: f32) {
    let matrix = others.view((extra.cols(), rank));
    let mut shared = parallel::product(matrix.t(), matrix);
    shared.diag_mut().mapv_inplace(|value| value + regularisation);
    let system = NormalEquations { shared: &Aligned::of(shared.view()), others };
    parallel::rows_mut(own, rank, |row, vector| {
        widest(
            #[inline(always)]
            || system.conjugate_gradients(extra.row(row), vector, CONJUGATE_GRADIENT_STEPS),
        );
    });
}

struct NormalEquations<'a> {
    /// `Y'Y + regularisation I`.
    shared: &'a [f32],
    others: &'a [f32],
}

impl NormalEquations<'_> {
    /// Sets `product` to `(shared + sum(extra y y')) x`, less `target` times `sum((1 + extra) y)`.
    #[inline(always)]
    fn multiply(&self, row: SparseRow, vector: &[f32], target: f32, product: &mut [f32]) {
        // This many vectors stay in the first-level cache between their two uses.
        const BATCH: usize = 32;

        let (rank, mut terms) = (vector.len(), [(0, 0.0); BATCH]);
        product.fill(0.0);
        for (first, values) in (0..).step_by(BATCH).zip(vector.chunks(BATCH)) {
            terms
                .iter_mut()
                .zip((first..).zip(values))
                .for_each(|(term, (index, &value))| *term = (index, value));
            add_rows(product, self.shared, terms[..values.len()].iter().copied());
        }
        for (batch, extras) in row.indices().chunks(BATCH).zip(row.data().chunks(BATCH)) {
            for (term, (&other, &extra)) in terms.iter_mut().zip(batch.iter().zip(extras)) {
                let fit = dot(&self.others[other as usize * rank..][..rank], vector);
                *term = (other, extra * fit - target * (1.0 + extra));
            }
            add_rows(product, self.others, terms[..batch.len()].iter().copied());
        }
    }

    #[inline(always)]
    fn conjugate_gradients(&self, row: SparseRow, vector: &mut [f32], steps: usize) {
        let (mut gradient, mut product) = (vec![0.0; vector.len()], vec![0.0; vector.len()]);
        self.multiply(row, vector, 1.0, &mut gradient);
        let (mut direction, mut squares) = (gradient.clone(), dot(&gradient, &gradient));
        for _ in 0..steps {
            if squares < 1e-20 {
                break;
            }
            self.multiply(row, &direction, 0.0, &mut product);
            let length = squares / dot(&direction, &product);
            add_scaled(vector, -length, &direction);
            add_scaled(&mut gradient, -length, &product);
            let before = std::mem::replace(&mut squares, dot(&gradient, &gradient));
            let kept = squares / before;
            direction.iter_mut().zip(&gradient).for_each(|(part, gradient)| *part = gradient + *part * kept);
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;
    use crate::math::solve::{ridge_factor, substitute};

    #[test]
    fn conjugate_gradients_reach_the_exact_solution() {
        let (random, row) = (&mut Random::new(1), [(1, 2.0), (4, 0.5), (7, 9.0)]);
        let others = Array2::from_shape_simple_fn((10, 5), || random.normal());
        let (shared, flat) = (others.t().dot(&others) + Array2::<f32>::eye(5), others.as_slice().unwrap());
        let mut found = [0.0; 5];
        NormalEquations { shared: shared.as_slice_memory_order().unwrap(), others: flat }
            .conjugate_gradients(sparse::from_rows(10, [row.to_vec()]).row(0), &mut found, 8);

        let confidence = |item| 1.0 + crate::math::value_at(&row, item).unwrap_or(0.0);
        let factor = ridge_factor(5, 1.0, flat.chunks(5).zip((0..).map(confidence))).unwrap();
        let mut exact = [0.0; 5];
        row.iter()
            .for_each(|&(item, extra)| add_scaled(&mut exact, 1.0 + extra, &flat[5 * item as usize..][..5]));
        substitute(&factor, &mut exact);
        assert!(found.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < 1e-4));
    }
}
