//! The exact solution for the most popular items, as a sparse part and a low-rank one.
//!
//! With `P` the inverse of the regularised Gram matrix, the weight from `i` to `j` is `-P[i][j] /
//! P[j][j]`. Off its diagonal `-P` is near a product `L L'`, so one set of vectors serves both ends.

use ndarray::{Array1, Array2, Axis};

use super::DROPOUT;
use crate::data::Dataset;
use crate::math::{Entry, Random, Rows, inverse, keep_strongest, svd};
use crate::model::Factors;
use crate::train::Progress;

/// Rounds of fitting the factors to what the sparse part leaves, and the reverse.
const ROUNDS: usize = 2;
const ITERATIONS: usize = 5;
/// Many coarse factors do better than few fine ones of the same bytes.
const STEPS: i8 = 10;

pub struct Problem<'a> {
    pub data: &'a Dataset,
    pub gram: &'a Rows,
    /// The items, each with its entry on the diagonal.
    pub head: &'a [Entry],
    pub ridge: f32,
    pub neighbours: usize,
}

impl Problem<'_> {
    /// A row of weights for every item of the catalogue, and the factors.
    pub fn solve(&self, rank: usize, seed: u64, progress: Progress) -> (Vec<Vec<Entry>>, Factors) {
        let (matrix, is_shared) = self.gram_matrix();
        let mut affinities = -regularised_inverse(&matrix, self.ridge) * self.ridge;
        drop(matrix);
        let gains = affinities.diag().map(|value| -value.recip());
        affinities.diag_mut().fill(0.0);
        progress(0.5);

        // An error counts as often as its items occur.
        let importance: Array1<f32> =
            self.head.iter().zip(&gains).map(|(entry, gain)| gain.sqrt() * entry.1.sqrt().sqrt()).collect();
        let strongest = |weights: &Array2<f32>, row: usize| {
            let shared =
                (0..).zip(weights.row(row)).zip(is_shared.row(row)).filter(|&(_, &is_shared)| is_shared);
            let mut entries: Vec<Entry> =
                shared.map(|((to, weight), _)| (to, weight * importance[to as usize])).collect();
            entries.retain(|entry| entry.1 != 0.0 && entry.0 as usize != row);
            keep_strongest(&mut entries, self.neighbours);
            entries.iter().map(|&(to, _)| (to, weights[[row, to as usize]])).collect::<Vec<Entry>>()
        };
        let size = self.head.len();
        let rank = if size > 2 * self.neighbours { rank.min(size / 4) } else { 0 };
        let mut sparse: Vec<Vec<Entry>> = (0..size).map(|row| strongest(&affinities, row)).collect();
        let mut factors = self.spread(&Array2::zeros((size, 0)));
        let (random, mut low_rank) = (&mut Random::new(seed), Array2::zeros((size, size)));
        for round in 0..if rank > 0 { ROUNDS } else { 0 } {
            let mut rest = affinities.clone();
            // Where the sparse part has a weight, and on the diagonal, the factors are free.
            for (from, row) in sparse.iter().enumerate().filter(|_| round > 0) {
                for to in row.iter().map(|entry| entry.0 as usize).chain([from]) {
                    let both = low_rank[[from, to]];
                    (rest[[from, to]], rest[[to, from]]) = (both, both);
                }
            }
            let vectors = factorise(rest, &importance, rank, random);
            let quantised = self.spread(&vectors);
            let vectors = quantised.vectors(self.head.iter().map(|entry| entry.0));
            low_rank = vectors.dot(&vectors.t());
            let left = &affinities - &low_rank;
            sparse = (0..size).map(|row| strongest(&left, row)).collect();
            factors = quantised;
            progress(0.5 + 0.5 * (round + 1) as f32 / ROUNDS as f32);
        }

        let (mut rows, mut all_gains) = (vec![Vec::new(); self.gram.height()], vec![0.0; self.gram.height()]);
        for ((&(item, _), row), &gain) in self.head.iter().zip(sparse).zip(&gains) {
            let weight = |(to, value): Entry| (self.head[to as usize].0, value * gains[to as usize]);
            rows[item as usize] = row.into_iter().map(weight).collect();
            all_gains[item as usize] = gain;
        }
        (rows, factors.with_gains(&all_gains))
    }

    /// The Gram matrix of the head, and which of its pairs pass the floor. The others get what chance
    /// would give them: zeros would say that the items repel each other.
    fn gram_matrix(&self) -> (Array2<f32>, Array2<bool>) {
        let (size, floor) = (self.head.len(), self.data.min_visitors as f32);
        let profiles = || self.data.interest.iter().map(|row| row.len() as f32);
        let density = profiles().map(|len| len * len).sum::<f32>() / profiles().sum::<f32>().powi(2);
        let mut matrix = Array2::from_shape_fn((size, size), |(a, b)| {
            let chance = self.head[a].1 * self.head[b].1 * density;
            chance * (floor - 1.0) / (chance + floor - 1.0)
        });
        let mut places = vec![None; self.gram.height()];
        self.head.iter().enumerate().for_each(|(place, entry)| places[entry.0 as usize] = Some(place));
        let mut is_shared = Array2::from_elem((size, size), !self.data.is_private());
        for (a, &(item, _)) in self.head.iter().enumerate() {
            for (b, sum) in
                self.gram.row(item).iter().filter_map(|&(b, sum)| Some((places[b as usize]?, sum)))
            {
                (matrix[[a, b]], matrix[[b, a]], is_shared[[a, b]]) = (sum, sum, true);
            }
        }
        (matrix, is_shared)
    }

    /// The head's vectors, as factors of the whole catalogue.
    fn spread(&self, vectors: &Array2<f64>) -> Factors {
        let mut all = Array2::zeros((self.gram.height(), vectors.ncols()));
        for (&(item, _), vector) in self.head.iter().zip(vectors.rows()) {
            all.row_mut(item as usize).assign(&vector);
        }
        Factors::new(&all, STEPS)
    }
}

/// The floor can leave the matrix indefinite. More regularisation always mends that.
fn regularised_inverse(matrix: &Array2<f32>, mut ridge: f32) -> Array2<f32> {
    while ridge.is_finite() {
        let mut inverse = matrix.clone();
        inverse.diag_mut().mapv_inplace(|value| value * (1.0 + DROPOUT) + ridge);
        if inverse::invert(inverse.view_mut()).is_some() {
            return inverse;
        }
        ridge *= 2.0;
    }
    Array2::eye(matrix.nrows())
}

/// `L` such that `L L'` is near a symmetric matrix, most of all in the important rows and columns.
fn factorise(
    mut matrix: Array2<f32>,
    importance: &Array1<f32>,
    rank: usize,
    random: &mut Random,
) -> Array2<f64> {
    let by_row = importance.view().insert_axis(Axis(1));
    matrix *= importance;
    matrix *= &by_row;
    let times = |basis: &Array2<f64>| matrix.dot(&basis.mapv(|value| value as f32)).mapv(f64::from);
    let leading = svd::of_operator(matrix.nrows(), &times, rank, ITERATIONS, random, &mut |_| {});
    leading.vectors * Array1::from(leading.values) / by_row.mapv(f64::from)
}
