//! Implicit ALS (Hu, Koren and Volinsky 2008), with conjugate gradients in place of each solve.

use ndarray::{Array1, Array2, Axis};

use super::{Algorithm, Progress, Setting, Settings, TrainError, latent, part_of, pieces};
use crate::data::Dataset;
use crate::math::{Entry, Random, Rows, add_scaled, dot, eigen, parallel};
use crate::model::{Blend, Folded, Part, Prior, Relation, Rule};

const FACTORS: Setting = latent::factors(128);
const ITERATIONS: Setting = Setting::whole("iterations", "Rounds over visitors and items", 1000, 10);
const REGULARISATION: Setting = Setting::REGULARISATION;
const ALPHA: Setting = Setting::number("alpha", "An event counts 1 + alpha times its interest", 1000.0, 3.0);
const DECAY: Setting = Setting::decay(1.0);

pub const ALGORITHM: Algorithm = Algorithm {
    name: "als",
    about: "Patterns of taste, fitted with more trust in what was chosen than in what was not.",
    settings: &[FACTORS, ITERATIONS, REGULARISATION, ALPHA, DECAY],
    holds_histories: false,
    fit,
};

/// The default regularisation, as a share of the noise level.
const RIDGE: f32 = 0.65;
const GRADIENT_STEPS: usize = 3;

fn fit(data: &Dataset, settings: &Settings, progress: Progress) -> Result<Blend, TrainError> {
    let pieces = pieces::of_profiles(&data.interest, data, &mut part_of(progress, 0, 4));
    let alpha = settings.number(&ALPHA);
    let by_visitor = pieces.map(|_, (_, interest)| alpha * interest);
    let by_item = by_visitor.transposed();
    let rank = latent::rank(settings, &FACTORS, &pieces.column_counts());
    let usual = 1.0 + crate::math::similarity::mean(by_visitor.entries());
    let ridge = settings.ridge(RIDGE * usual * latent::noise_level(&pieces));

    let random = &mut Random::new(settings.seed);
    let start = |(item, _)| {
        if by_item.row(item as u32).is_empty() { 0.0 } else { 0.2 * (random.unit() as f32 - 0.5) }
    };
    let mut items = Array2::from_shape_fn((pieces.width(), rank), start);
    let mut visitors = Array2::zeros((pieces.height(), rank));
    let rounds = settings.whole(&ITERATIONS);
    for round in 0..rounds {
        improve(&mut visitors, &items, &by_visitor, ridge);
        improve(&mut items, &visitors, &by_item, ridge);
        progress(0.25 + 0.75 * (round + 1) as f32 / rounds as f32);
    }
    if !items.iter().all(|value| value.is_finite()) {
        return Err(TrainError::Diverged);
    }

    // In these coordinates the term that all items add to a fold-in is the identity.
    let (values, axes) = eigen::symmetric(items.t().dot(&items).mapv(f64::from));
    let scales: Array1<f64> =
        values.iter().map(|value| (value.max(0.0) + f64::from(ridge)).sqrt().recip()).collect();
    let factors = latent::quantised(&items.dot(&(&axes.t() * &scales).mapv(|value| value as f32)));
    let folded =
        Folded { rule: Rule::Confidence { alpha }, factors, baseline: Prior(vec![0.0; pieces.width()]) };
    Ok(latent::blend(Part::Folded(Box::new(folded)), Relation::Similar, settings.number(&DECAY)))
}

/// Moves each of `own` towards its least-squares solution. `extra` has the confidences, less 1.
fn improve(own: &mut Array2<f32>, others: &Array2<f32>, extra: &Rows, ridge: f32) {
    let mut shared = others.t().dot(others);
    shared.diag_mut().mapv_inplace(|value| value + ridge);
    let (shared, others) = (shared.as_standard_layout(), others.as_standard_layout());
    let system = System {
        shared: shared.as_slice().unwrap_or_default(),
        others: others.as_slice().unwrap_or_default(),
    };
    let solved = parallel::map(own.nrows(), &mut |_| {}, |(): &mut (), row| {
        let mut vector = own.row(row as usize).to_vec();
        system.descend(extra.row(row), &mut vector, GRADIENT_STEPS);
        vector
    });
    own.axis_iter_mut(Axis(0)).zip(solved).for_each(|(mut row, solved)| row.assign(&Array1::from(solved)));
}

struct System<'a> {
    /// `Y'Y + ridge I`.
    shared: &'a [f32],
    others: &'a [f32],
}

impl System<'_> {
    /// `(shared + sum(extra y y')) x`, less `sum((1 + extra) y)` where `with_targets`.
    fn times(&self, row: &[Entry], vector: &[f32], with_targets: bool) -> Vec<f32> {
        let rank = vector.len();
        let mut product: Vec<f32> = self.shared.chunks(rank).map(|weights| dot(weights, vector)).collect();
        for &(other, extra) in row {
            let other = &self.others[other as usize * rank..][..rank];
            let target = if with_targets { 1.0 + extra } else { 0.0 };
            add_scaled(&mut product, extra * dot(other, vector) - target, other);
        }
        product
    }

    fn descend(&self, row: &[Entry], vector: &mut [f32], steps: usize) {
        let mut slope = self.times(row, vector, true);
        let (mut direction, mut squares) = (slope.clone(), dot(&slope, &slope));
        for _ in 0..steps {
            if squares < 1e-20 {
                break;
            }
            let turned = self.times(row, &direction, false);
            let length = squares / dot(&direction, &turned);
            add_scaled(vector, -length, &direction);
            add_scaled(&mut slope, -length, &turned);
            let before = std::mem::replace(&mut squares, dot(&slope, &slope));
            direction.iter_mut().zip(&slope).for_each(|(way, slope)| *way = slope + *way * squares / before);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::solve::{ridge_factor, substitute};

    #[test]
    fn conjugate_gradients_reach_the_exact_solution() {
        let (random, row) = (&mut Random::new(1), [(1, 2.0), (4, 0.5), (7, 9.0)]);
        let others = Array2::from_shape_simple_fn((10, 5), || random.normal());
        let (shared, flat) = (others.t().dot(&others) + Array2::<f32>::eye(5), others.as_slice().unwrap());
        let mut found = [0.0; 5];
        System { shared: shared.as_slice_memory_order().unwrap(), others: flat }.descend(&row, &mut found, 8);

        let confidence = |item| 1.0 + crate::math::value_at(&row, item).unwrap_or(0.0);
        let factor = ridge_factor(5, 1.0, flat.chunks(5).zip((0..).map(confidence))).unwrap();
        let mut exact = [0.0; 5];
        row.iter()
            .for_each(|&(item, extra)| add_scaled(&mut exact, 1.0 + extra, &flat[5 * item as usize..][..5]));
        substitute(&factor, &mut exact);
        assert!(found.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < 1e-4));
    }
}
