//! Truncated SVD of a sparse matrix `X`, from the leading eigenvectors of its Gram matrix `X'X`.
//!
//! The usual method is randomised subspace iteration (Halko, Martinsson and Tropp 2011, "Finding structure with
//! randomness"). Where `X'X` is dense, the block Lanczos method is quicker. It does not suit a sparse `X'X`,
//! because its error is as large in a rare item's row as in a popular one's, and most items are rare there.
//!
//! It is hand-written because nalgebra only decomposes a whole dense matrix. For rank 64 of 1,000 items, that
//! takes about 35 times as long (`cargo bench --bench kernels`).

use ndarray::{Array2, ArrayView2, s};

use super::bits::Bits;
use super::block::Block;
use super::lanes::{self, Aligned, add_scaled, dot, widest};
use super::triangle::Triangle;
use super::{lanczos, parallel, partial_eigen, tiles};
use crate::math::training::sparse::{self, MatrixExt, RowExt, SparseMatrix};
use crate::math::value_at;
use crate::math::{Entry, Random, solve};

/// Directions whose share of the leading eigenvalue is below this are rounding error.
const NEGLIGIBLE: f32 = 1e-5;
/// Extra directions speed up the convergence of the last wanted ones.
const OVERSAMPLING: usize = 10;
/// Past this many Lanczos vectors, their own eigenproblem costs more than they save.
const MAX_BASIS: usize = 448;

/// Multiplies by a symmetric matrix.
pub type Operator<'a> = &'a dyn Fn(ArrayView2<f32>) -> Array2<f32>;

#[derive(Debug, Clone)]
pub struct Svd {
    /// The singular values, largest first. Fewer than asked for when the matrix has a lower rank.
    pub values: Vec<f64>,
    /// The right singular vectors: a row for each column of the matrix, a column for each value.
    pub vectors: Array2<f64>,
}

impl Svd {
    /// From the eigenvalues and vectors of `X'X`.
    fn new(eigenvalues: &[f64], vectors: Array2<f64>) -> Self {
        let floor = eigenvalues.first().map_or(0.0, |largest| largest * f64::from(NEGLIGIBLE));
        let values = eigenvalues.iter().take_while(|&&value| value > floor).map(|value| value.sqrt());
        let mut svd = Self { values: values.collect(), vectors };
        svd.truncate(usize::MAX);
        svd
    }

    pub fn truncate(&mut self, rank: usize) {
        self.values.truncate(rank);
        self.vectors.slice_collapse(s![.., ..self.values.len()]);
    }
}

pub fn truncated(
    matrix: &SparseMatrix,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    let (columns, rank) = (matrix.transposed(), rank.min(matrix.rows()));
    let mut diagonal = vec![0.0; matrix.cols()];
    matrix.entries().for_each(|(column, value)| diagonal[column as usize] += value * value);
    let times = |block: &Block| {
        block
            .times(matrix.rows(), |row| matrix.row(row).entries())
            .times(columns.rows(), |row| columns.row(row).entries())
    };
    let progress = &mut rising(progress);
    let found = Bits::suit(matrix).then(|| by_lanczos(&diagonal, &times, rank, iterations, random, progress));
    found.flatten().unwrap_or_else(|| {
        let times = |basis: ArrayView2<f32>| lanes::product(&columns, lanes::product(matrix, basis).view());
        of_operator(matrix.cols(), &times, rank, iterations, random, progress)
    })
}

/// The truncated SVD, given the rows of `X'X` in place of `X`.
pub fn of_gram(
    gram: Vec<Vec<Entry>>,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    let diagonal: Vec<f32> = (0..).zip(&gram).map(|(at, row)| value_at(row, at).unwrap_or(0.0)).collect();
    let times = |block: &Block| block.times(gram.len(), |row| gram[row as usize].iter().copied());
    let progress = &mut rising(progress);
    let is_dense = gram.iter().map(Vec::len).sum::<usize>() > gram.len().saturating_mul(gram.len()) / 8;
    let found = is_dense.then(|| by_lanczos(&diagonal, &times, rank, iterations, random, progress));
    found.flatten().unwrap_or_else(|| {
        let gram = sparse::from_rows(gram.len(), gram);
        of_operator(gram.cols(), &|basis| lanes::product(&gram, basis), rank, iterations, random, progress)
    })
}

/// The truncated SVD, given `X'X` with the items in this order. `None` where subspace iteration does better.
pub(crate) fn of_triangle(
    (gram, order): (Triangle, Vec<u32>),
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Option<Svd> {
    let found = by_lanczos(gram.diagonal(), &|block| gram.times(block), rank, iterations, random, progress)?;
    let mut vectors = Array2::zeros(found.vectors.dim());
    for (&item, vector) in order.iter().zip(found.vectors.rows()) {
        vectors.row_mut(item as usize).assign(&vector);
    }
    Some(Svd { vectors, ..found })
}

/// Progress that never goes backwards when a second method starts over.
pub(crate) fn rising(progress: &mut dyn FnMut(f32)) -> impl FnMut(f32) {
    let mut most = 0.0;
    move |done| {
        most = done.max(most);
        progress(most);
    }
}

/// Block Lanczos with enough vectors to match this many subspace iterations. `None` where those do better.
fn by_lanczos(
    diagonal: &[f32],
    gram_times: &dyn Fn(&Block) -> Block,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Option<Svd> {
    let per_iteration = (rank.saturating_mul(5) / 16).max(tiles::WIDTH);
    let products =
        per_iteration.saturating_mul(iterations.max(2)).saturating_add(rank).div_ceil(tiles::WIDTH);
    let used = diagonal.iter().filter(|&&squared_norm| squared_norm > 0.0).count();
    if products > MAX_BASIS.min(used / 2) / tiles::WIDTH {
        return None;
    }
    let (values, mut vectors) = lanczos::leading(diagonal, gram_times, rank, products, random, progress)?;
    // A row that the factors do not reach holds only error, which a scale of its own would blow up.
    for (mut row, &squared_norm) in vectors.rows_mut().into_iter().zip(diagonal) {
        if row.iter().zip(&values).map(|(part, value)| part * part * value).sum::<f64>()
            < f64::from(squared_norm * NEGLIGIBLE)
        {
            row.fill(0.0);
        }
    }
    Some(Svd::new(&values, vectors))
}

/// Subspace iteration, given a function that multiplies by `X'X`, which is `size` by `size`.
pub fn of_operator(
    size: usize,
    gram_times: Operator,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    refine(&Array2::zeros((size, 0)), gram_times, rank, iterations, &mut |_, _| random.unit(), progress)
}

/// Subspace iteration with a warm start, from the vectors of a matrix much like this one. `random(row, column)`
/// gives a number from 0 to 1 for each entry that `start` lacks.
pub fn refine(
    start: &Array2<f64>,
    gram_times: Operator,
    rank: usize,
    iterations: usize,
    random: &mut dyn FnMut(usize, usize) -> f64,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    let block = (rank + OVERSAMPLING).next_multiple_of(16).min(start.nrows());
    let first =
        |at: (usize, usize)| start.get(at).copied().unwrap_or_else(|| random(at.0, at.1) - 0.5) as f32;
    let mut basis = Array2::from_shape_fn((start.nrows(), block), first);
    for iteration in 1..=iterations.max(1) {
        basis = orthonormal_columns(gram_times(basis.view()).view());
        progress(iteration as f32 / iterations.max(1) as f32);
    }
    let projected = parallel::product(basis.t(), gram_times(basis.view()).view()).mapv(f64::from);
    let (eigenvalues, rotation) = partial_eigen::leading((&projected + &projected.t()) / 2.0, rank);
    let vectors = parallel::product(basis.view(), rotation.t().mapv(|value| value as f32).view());
    Svd::new(&eigenvalues, vectors.mapv(f64::from))
}

/// Cholesky QR, which is all large products. Where that would lose too many digits, Gram-Schmidt takes over.
fn orthonormal_columns(matrix: ArrayView2<f32>) -> Array2<f32> {
    /// A column with less of its squared length left than this is too near the earlier ones.
    const MIN_INDEPENDENT: f32 = 0.02;

    let (size, products) = (matrix.ncols(), parallel::product(matrix.t(), matrix));
    let mut factor: Vec<f32> = products.iter().copied().collect();
    let is_independent =
        |factor: &[f32], at: usize| factor[at * size + at].powi(2) > MIN_INDEPENDENT * products[[at, at]];
    if solve::factorise(&mut factor, size).is_none() || !(0..size).all(|at| is_independent(&factor, at)) {
        return gram_schmidt(matrix);
    }
    let mut inverse = Array2::zeros((size, size));
    solve::invert_factor(&factor, inverse.as_slice_mut().unwrap_or_default(), size);
    parallel::product(matrix, inverse.t())
}

/// Modified Gram-Schmidt. Columns that depend on earlier ones are dropped.
fn gram_schmidt(matrix: ArrayView2<f32>) -> Array2<f32> {
    let (size, mut vectors, mut kept) = (matrix.nrows(), Aligned::of(matrix.t()), 0);
    for index in 0..matrix.ncols() {
        vectors.copy_within(index * size..(index + 1) * size, kept * size);
        let (earlier, rest) = vectors.split_at_mut(kept * size);
        let vector = &mut rest[..size];
        let original = dot(vector, vector).sqrt();
        let mut length = original;
        // When most of the vector cancels, what is left carries rounding error: project again.
        for _ in 0..2 {
            widest(
                #[inline(always)]
                || {
                    for earlier in earlier.chunks(size) {
                        add_scaled(vector, -dot(earlier, vector), earlier);
                    }
                },
            );
            length = dot(vector, vector).sqrt();
            if length > original / 10.0 {
                break;
            }
        }
        if length > original * NEGLIGIBLE {
            vector.iter_mut().for_each(|value| *value /= length);
            kept += 1;
        }
    }
    vectors.view((matrix.ncols(), size)).slice(s![..kept, ..]).t().as_standard_layout().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(matrix: &SparseMatrix, rank: usize, iterations: usize) -> Svd {
        let columns = matrix.transposed();
        let times = |basis: ArrayView2<f32>| lanes::product(&columns, lanes::product(matrix, basis).view());
        of_operator(matrix.cols(), &times, rank, iterations, &mut Random::new(0), &mut |_| {})
    }

    #[test]
    fn lanczos_agrees_with_subspace_iteration() {
        let random = &mut Random::new(1);
        let mut profile = |taste: u32| {
            let chance = |item: u32| if item % 20 == taste % 20 { 0.5 } else { 3.0 / (20.0 + item as f32) };
            (0..403).filter(|&item| random.chance(chance(item))).map(|item| (item, 1.0)).collect()
        };
        let matrix = sparse::from_rows(405, (0..599).map(&mut profile).chain([vec![(403, 1.0)]]));
        let columns = matrix.transposed();
        let times = |block: &Block| {
            block.times(600, |row| matrix.row(row).entries()).times(405, |row| columns.row(row).entries())
        };
        let found = by_lanczos(&matrix.column_counts(), &times, 20, 7, random, &mut |_| {}).unwrap();
        let exact = plain(&matrix, 20, 40);
        assert_eq!(found.values.len(), 20);
        assert!(found.vectors.slice(s![403.., ..]).iter().all(|&value| value == 0.0));
        assert!(found.values.iter().zip(&exact.values).all(|(a, b)| (a / b - 1.0).abs() < 1e-4));
        let errors = found.vectors.dot(&found.vectors.t()) - exact.vectors.dot(&exact.vectors.t());
        assert!(errors.iter().all(|error| error.abs() < 2e-3));
    }

    #[test]
    fn lanczos_gives_up_or_finds_every_copy_of_a_value() {
        // Forty equal clusters of items give one singular value forty times, which is more than a block can
        // find.
        for (clusters, stronger) in [(3, 0.0), (40, 0.0), (40, 0.1), (100, 0.0)] {
            let row = |cluster: u32| {
                (0..600)
                    .filter(|item| item % clusters == cluster)
                    .map(|item| (item, 1.0 + stronger * cluster as f32))
                    .collect()
            };
            let matrix = sparse::from_rows(600, (0..clusters).map(row));
            let columns = matrix.transposed();
            let times = |block: &Block| {
                block
                    .times(clusters as usize, |row| matrix.row(row).entries())
                    .times(600, |row| columns.row(row).entries())
            };
            let Some(found) = by_lanczos(&[1.0; 600], &times, 24, 7, &mut Random::new(0), &mut |_| {}) else {
                continue;
            };
            let exact = plain(&matrix, 24, 40);
            assert_eq!(found.values.len(), exact.values.len());
            assert!(
                found.values.iter().zip(&exact.values).all(|(a, b)| (a / b - 1.0).abs() < 1e-3),
                "{clusters}"
            );
        }
    }
}
