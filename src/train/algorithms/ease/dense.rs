//! The exact solution for the *head*, which is the most popular items, as a sparse part and a low-rank one.
//!
//! With `P` the inverse of the regularised Gram matrix, the weight from `i` to `j` is `-P[i][j] /
//! P[j][j]`. Off its diagonal `-P` is near a product `L L'`, so one set of vectors serves both ends.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};

use super::regularised;
use crate::core::{Progress, fnv1a};
use crate::dataset::Dataset;
use crate::math::training::sparse::{self, MatrixExt, RowExt, SparseMatrix};
use crate::math::training::{inverse, lanes, parallel, svd, tiles};
use crate::math::{Entry, Random, keep_strongest, sort_by_index};
use crate::model::Factors;
use crate::train::gram;

/// The factors are fitted to what the sparse part leaves, and the reverse, in two passes. These are the
/// subspace iterations of each.
const PASSES: [usize; 2] = [2, 1];
/// Factors are quantised to this many levels on each side of zero. With fewer, the rounding decides the order of
/// close items, and it comes out differently after any change to the log.
const LEVELS: i8 = 30;
/// The rows whose low-rank part is held at a time.
const STRIP: usize = 96;

pub struct Problem<'a> {
    pub data: &'a Dataset,
    pub gram: &'a [Vec<Entry>],
    /// The most popular items, each with its entry on the diagonal.
    pub head: &'a [Entry],
    pub regularisation: f32,
    pub neighbours: usize,
}

impl Problem<'_> {
    /// A row of weights for every item of the catalogue, and the factors.
    pub fn solve(&self, rank: usize, seed: u64, progress: Progress) -> (Vec<Vec<Entry>>, Factors) {
        let mut places = vec![None; self.gram.len()];
        (0..).zip(self.head).for_each(|(place, entry)| places[entry.0 as usize] = Some(place));
        let (mut affinities, size) = (self.regularised_inverse(&places), self.head.len());
        let gains = affinities.diag().map(|value| (value * self.regularisation).recip());
        progress(0.5);

        // The low-rank fit should be best for frequent items, so rows and columns are weighted by their
        // frequency.
        let importance: Vec<f32> =
            self.head.iter().zip(&gains).map(|(entry, gain)| gain.sqrt() * entry.1.sqrt().sqrt()).collect();
        parallel::rows_mut(affinities.as_slice_mut().unwrap_or_default(), size, |from, row| {
            let scale = -self.regularisation * importance[from as usize];
            row.iter_mut().zip(&importance).for_each(|(value, other)| *value *= scale * other);
            row[from as usize] = 0.0;
        });
        let by_row = Array1::from(importance.clone()).insert_axis(Axis(1));
        let rank = if size > 2 * self.neighbours { rank.min(size / 4) } else { 0 };
        let (mut directions, mut low_rank) = (Array2::zeros((size, 0)), Array2::zeros((size, 0)));
        let (mut factors, mut sparse) = (self.catalogue_factors(&directions), None);
        let seeds: Vec<u64> = self.head.iter().map(|entry| seed ^ item_seed(self.data, entry.0)).collect();
        let random = &mut |row: usize, column| Random::new(seeds[row].wrapping_add(column as u64)).unit();
        for (pass, iterations) in PASSES.into_iter().enumerate().filter(|_| rank > 0) {
            let correction = sparse.map(|sparse| target_correction(&sparse, &low_rank));
            let times = |basis: ArrayView2<f32>| {
                let product = parallel::product(affinities.view(), basis);
                if let Some(correction) = &correction {
                    product + lanes::product(correction, basis)
                } else {
                    product
                }
            };
            let leading = svd::refine(&directions, &times, rank, iterations, random, &mut |_| {});
            factors = self.catalogue_factors(
                &(&leading.vectors * &Array1::from(leading.values) / by_row.mapv(f64::from)),
            );
            (directions, low_rank) =
                (leading.vectors, factors.vectors(self.head.iter().map(|entry| entry.0)) * &by_row);
            sparse = Some(self.strongest(&affinities, &low_rank, &places));
            progress(0.5 + 0.5 * (pass + 1) as f32 / PASSES.len() as f32);
        }
        let sparse = sparse.unwrap_or_else(|| self.strongest(&affinities, &low_rank, &places));

        let (mut rows, mut all_gains) = (vec![Vec::new(); self.gram.len()], vec![0.0; self.gram.len()]);
        for (from, (&(item, _), row)) in self.head.iter().zip(sparse.outer_iterator()).enumerate() {
            let weight = |(to, value): Entry| {
                (
                    self.head[to as usize].0,
                    value * gains[to as usize] / (importance[from] * importance[to as usize]),
                )
            };
            rows[item as usize] = row.entries().map(weight).collect();
            all_gains[item as usize] = gains[from];
        }
        (rows, factors.with_gains(&all_gains))
    }

    /// The pairs of an item of the head that pass the floor, by their places in the head.
    fn shared(&self, place: usize, places: &[Option<u32>]) -> impl Iterator<Item = Entry> {
        self.gram[self.head[place].0 as usize]
            .iter()
            .filter_map(|&(other, sum)| Some((places[other as usize]?, sum)))
    }

    /// The largest entries in each row of `affinities - L L'`, among the pairs that may be published.
    fn strongest(
        &self,
        affinities: &Array2<f32>,
        low_rank: &Array2<f32>,
        places: &[Option<u32>],
    ) -> SparseMatrix {
        let size = self.head.len();
        let strip = |index: usize| -> Vec<Vec<Entry>> {
            let entries = &mut Vec::new();
            let rows = index * STRIP..size.min((index + 1) * STRIP);
            let mut left = affinities.slice(s![rows.clone(), ..]).to_owned();
            tiles::multiply(-1.0, low_rank.slice(s![rows.clone(), ..]), low_rank.t(), 1.0, left.view_mut());
            let row = |(from, left): (usize, &mut [f32])| {
                left[from] = 0.0;
                entries.clear();
                if self.data.is_private() {
                    entries.extend(self.shared(from, places).map(|(to, _)| (to, left[to as usize])));
                } else {
                    entries.extend((0..size as u32).zip(left.iter().copied()));
                }
                // An error matters most in the weights that reach the top of a list.
                let whole = affinities.row(from);
                entries
                    .iter_mut()
                    .for_each(|entry| entry.1 = entry.1.abs() + whole[entry.0 as usize].max(0.0));
                keep_strongest(entries, self.neighbours);
                entries.iter_mut().for_each(|entry| entry.1 = left[entry.0 as usize]);
                sort_by_index(entries);
                entries.iter().copied().filter(|entry| entry.1 != 0.0).collect()
            };
            rows.zip(left.as_slice_mut().unwrap_or_default().chunks_mut(size)).map(row).collect()
        };
        sparse::from_rows(
            size,
            parallel::each((0..size.div_ceil(STRIP)).collect(), strip).into_iter().flatten(),
        )
    }

    /// The visitor floor can make the matrix indefinite. Doubling the regularisation always mends that in the
    /// end.
    fn regularised_inverse(&self, places: &[Option<u32>]) -> Array2<f32> {
        let mut regularisation = self.regularisation;
        while regularisation.is_finite() {
            let mut matrix = self.gram_matrix(places);
            matrix.diag_mut().mapv_inplace(|value| regularised(value, regularisation));
            if inverse::invert(matrix.view_mut()).is_some() {
                return matrix;
            }
            regularisation *= 2.0;
        }
        Array2::eye(self.head.len())
    }

    /// The Gram matrix of the head. Pairs below the floor get what chance would give them: zeros would
    /// say that the items repel each other.
    fn gram_matrix(&self, places: &[Option<u32>]) -> Array2<f32> {
        let (size, hidden) = (self.head.len(), self.data.min_visitors as f32 - 1.0);
        let histories = || self.data.interest.outer_iterator().map(|row| row.nnz() as f32);
        let density = histories().map(|len| len * len).sum::<f32>() / histories().sum::<f32>().powi(2);
        let mut matrix = Array2::zeros((size, size));
        parallel::rows_mut(matrix.as_slice_mut().unwrap_or_default(), size, |from, row| {
            for (value, other) in row.iter_mut().zip(self.head) {
                let chance = self.head[from as usize].1 * other.1 * density;
                *value = chance * hidden / (chance + hidden);
            }
            self.shared(from as usize, places).for_each(|(to, sum)| row[to as usize] = sum);
        });
        // A row that was cut short may lack a pair that the other item's row has.
        if gram::may_cut_rows(self.gram.len()) {
            for from in 0..size {
                self.shared(from, places).for_each(|(to, sum)| matrix[[to as usize, from]] = sum);
            }
        }
        matrix
    }

    /// The head's vectors, as factors of the whole catalogue.
    fn catalogue_factors(&self, vectors: &Array2<f64>) -> Factors {
        let mut all = Array2::zeros((self.gram.len(), vectors.ncols()));
        for (&(item, _), vector) in self.head.iter().zip(vectors.rows()) {
            all.row_mut(item as usize).assign(&vector);
        }
        Factors::new(&all, LEVELS)
    }
}

/// The iteration starts from random numbers that belong to the items, and not to their places in the head. It
/// stops early, so the factors would otherwise change whenever one item overtook another.
fn item_seed(data: &Dataset, item: u32) -> u64 {
    fnv1a(data.catalogue.card(item).id.bytes())
}

/// The correction that frees the factors from fitting the diagonal and the entries that the sparse part has.
/// There it sets the target to what the factors already give.
fn target_correction(sparse: &SparseMatrix, low_rank: &Array2<f32>) -> SparseMatrix {
    let backward = sparse.transposed();
    let row = |(from, vector): (u32, ndarray::ArrayView1<f32>)| {
        let both = sparse.row(from).entries().chain(backward.row(from).entries());
        let mut row: Vec<Entry> =
            both.map(|(to, left)| (to, -left)).chain([(from, vector.dot(&vector))]).collect();
        sort_by_index(&mut row);
        row.dedup_by_key(|entry| entry.0);
        row
    };
    sparse::from_rows(sparse.cols(), parallel::each((0..).zip(low_rank.rows()).collect(), row))
}
