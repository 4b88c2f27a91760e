//! Fits the factors by stochastic gradient descent. A mini-batch is all the ratings of one rater.

use super::{Problem, Solution, cofirank};
use crate::core::Progress;
use crate::math::training::sparse::{MatrixExt, RowExt, SparseMatrix};
use crate::math::{Entry, Random, add_scaled, dot, keep_largest};
use crate::train::sgd::{self, Differentiable, Schedule, WeightTable};

/// The ratings of a sample are spread over these many steps, like those of five stars.
const GRADES: f32 = 4.0;

/// With an `implicit_regularisation`, it also fits the implicit vectors of SVD++. A `ranking_weight` adds so much of
/// CoFiRank's loss for each rating.
pub fn solve(
    problem: &Problem,
    schedule: Schedule,
    implicit_regularisation: Option<f32>,
    ranking_weight: f32,
    progress: Progress,
) -> Solution {
    let mut model = Factorisation {
        ranking_weight,
        ..Factorisation::new(problem, implicit_regularisation, schedule.seed)
    };
    sgd::train(&mut model, schedule, progress)?;
    Ok((model.items.matrix(), model.implicit.map(|(table, _)| table.matrix())))
}

#[derive(Clone)]
struct Factorisation<'a> {
    residuals: &'a SparseMatrix,
    item_biases: &'a [f32],
    ranking_weight: f32,
    regularisation: f32,
    counts: Vec<f32>,
    order: Vec<u32>,
    raters: WeightTable,
    items: WeightTable,
    /// The implicit vectors, with their own regularisation.
    implicit: Option<(WeightTable, f32)>,
}

impl<'a> Factorisation<'a> {
    fn new(problem: &'a Problem, implicit_regularisation: Option<f32>, seed: u64) -> Self {
        let (residuals, random) = (&problem.residuals, &mut Random::new(seed));
        let counts = residuals.column_counts();
        Self {
            raters: WeightTable::random(residuals.rows(), problem.rank, 0.1, random),
            items: WeightTable::random(counts.len(), problem.rank, 0.1, random)
                .keeping(|item| counts[item as usize] > 0.0),
            implicit: implicit_regularisation
                .map(|strength| (WeightTable::zeros(counts.len(), problem.rank), strength)),
            residuals,
            item_biases: &problem.item_biases,
            ranking_weight: 0.0,
            regularisation: problem.regularisation,
            counts,
            order: Vec::new(),
        }
    }

    /// Returns CoFiRank's loss on a sample of a rater's items. It adds the items' gradients, and the rater's to
    /// `gradient`.
    fn rank_sample(&mut self, rater: u32, vector: &[f32], gradient: &mut [f32], random: &mut Random) -> f32 {
        let rating = |(item, residual): Entry| (item, residual + self.item_biases[item as usize]);
        let mut sample: Vec<Entry> = self.residuals.row(rater).entries().map(rating).collect();
        let weight = self.ranking_weight * sample.len() as f32;
        random.shuffle(&mut sample);
        sample.truncate(cofirank::MAX_ITEMS);
        keep_largest(&mut sample, usize::MAX);
        let Some((&(_, high), &(_, low))) = sample.first().zip(sample.last()) else { return 0.0 };
        // Ratings that are equal differ here by their rounding.
        let grade = |entry: &Entry| (GRADES * (entry.1 - low) / (high - low).max(1.0)).round();
        let score = |&(item, _): &Entry| self.item_biases[item as usize] + dot(vector, self.items.row(item));
        let mut scores: Vec<f32> = sample.iter().map(score).collect();
        let loss = cofirank::loss(&Vec::from_iter(sample.iter().map(grade)), &mut scores);
        for (&(item, _), at_score) in sample.iter().zip(scores) {
            add_scaled(gradient, weight * at_score, self.items.row(item));
            self.items.add_gradient(item, weight * at_score, vector);
        }
        weight * loss
    }
}

impl Differentiable for Factorisation<'_> {
    fn start_epoch(&mut self, _: f32, random: &mut Random) -> usize {
        self.order = (0..self.residuals.rows() as u32).collect();
        random.shuffle(&mut self.order);
        self.order.len()
    }

    fn backpropagate(&mut self, index: usize, random: &mut Random) -> f32 {
        let rater = self.order[index];
        let ratings = self.residuals.row(rater);
        let (mut vector, share) = (self.raters.row(rater).to_vec(), (ratings.nnz() as f32).sqrt().recip());
        if let Some((implicit, _)) = &self.implicit {
            ratings.entries().for_each(|entry| add_scaled(&mut vector, share, implicit.row(entry.0)));
        }
        let (mut loss, mut gradient) =
            (self.raters.penalise(rater, self.regularisation), vec![0.0; vector.len()]);
        for (item, rating) in ratings.entries() {
            let error = dot(&vector, self.items.row(item)) - rating;
            add_scaled(&mut gradient, error, self.items.row(item));
            self.items.add_gradient(item, error, &vector);
            // An item's penalty is spread over its ratings, so that all solvers have one objective.
            loss += error * error / 2.0
                + self.items.penalise(item, self.regularisation / self.counts[item as usize]);
        }
        if self.ranking_weight > 0.0 {
            loss += self.rank_sample(rater, &vector, &mut gradient, random);
        }
        self.raters.add_gradient(rater, 1.0, &gradient);
        if let Some((implicit, strength)) = &mut self.implicit {
            for &item in ratings.indices() {
                implicit.add_gradient(item, share, &gradient);
                loss += implicit.penalise(item, *strength / self.counts[item as usize]);
            }
        }
        loss
    }

    fn tables(&mut self) -> Vec<&mut WeightTable> {
        [&mut self.raters, &mut self.items]
            .into_iter()
            .chain(self.implicit.as_mut().map(|(table, _)| table))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::training::sparse;

    #[test]
    fn the_gradients_agree_with_finite_differences() {
        let residuals = sparse::from_rows(4, (0..4).map(|rater| vec![(rater, 1.0), ((rater + 1) % 4, -0.5)]));
        let problem = Problem {
            residuals,
            item_biases: vec![0.1, 0.0, -0.2, 0.3],
            rank: 3,
            regularisation: 0.4,
            usual_regularisation: 0.4,
        };
        sgd::check_gradients(Factorisation::new(&problem, None, 0));
        sgd::check_gradients(Factorisation::new(&problem, Some(1.6), 0));
        sgd::check_gradients(Factorisation { ranking_weight: 2.0, ..Factorisation::new(&problem, None, 0) });
    }
}
