//! Truncated SVD of a sparse matrix by randomised subspace iteration.

use ndarray::{Array2, ArrayView2, s};

use super::lanes::{self, Aligned, add_scaled, dot, widest};
use super::{Random, Rows, eigen, parallel};

/// Directions whose share of the leading eigenvalue is below this are rounding error.
const NEGLIGIBLE: f32 = 1e-5;
/// Spare directions speed up the convergence of the last wanted ones.
const SPARE: usize = 10;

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
    pub fn truncate(&mut self, rank: usize) {
        self.values.truncate(rank);
        self.vectors.slice_collapse(s![.., ..self.values.len()]);
    }
}

pub fn truncated(
    matrix: &Rows,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    let columns = matrix.transposed();
    let times = |basis: ArrayView2<f32>| lanes::product(&columns, lanes::product(matrix, basis).view());
    of_operator(matrix.width(), &times, rank.min(matrix.height()), iterations, random, progress)
}

/// The same, given `X'X` in place of `X`.
pub fn of_gram(
    gram: &Rows,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    of_operator(gram.width(), &|basis| lanes::product(gram, basis), rank, iterations, random, progress)
}

/// The same, given a function that multiplies by `X'X`, which is `size` by `size`.
pub fn of_operator(
    size: usize,
    gram_times: Operator,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    refine(&Array2::zeros((size, 0)), gram_times, rank, iterations, random, progress)
}

/// The same, starting from the vectors of a matrix much like this one.
pub fn refine(
    start: &Array2<f64>,
    gram_times: Operator,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    let block = (rank + SPARE).next_multiple_of(16).min(start.nrows());
    let first = |at: (usize, usize)| start.get(at).copied().unwrap_or_else(|| random.unit() - 0.5) as f32;
    let mut basis = Array2::from_shape_fn((start.nrows(), block), first);
    for iteration in 1..=iterations.max(1) {
        basis = orthonormal_columns(gram_times(basis.view()).view());
        progress(iteration as f32 / iterations.max(1) as f32);
    }
    let projected = parallel::product(basis.t(), gram_times(basis.view()).view()).mapv(f64::from);
    let (eigenvalues, rotation) = eigen::symmetric((&projected + &projected.t()) / 2.0);
    let floor = eigenvalues.first().map_or(0.0, |largest| largest * f64::from(NEGLIGIBLE));
    let values = eigenvalues.iter().take_while(|&&value| value > floor).map(|value| value.sqrt()).collect();
    let vectors = parallel::product(basis.view(), rotation.t().mapv(|value| value as f32).view());
    let mut svd = Svd { values, vectors: vectors.mapv(f64::from) };
    svd.truncate(rank);
    svd
}

/// By Cholesky's method, which is all large products, or where that would lose too many digits by Gram-Schmidt.
fn orthonormal_columns(matrix: ArrayView2<f32>) -> Array2<f32> {
    /// A column with less of its squared length left than this is too near the earlier ones.
    const WELL_APART: f32 = 0.02;

    let (size, products) = (matrix.ncols(), parallel::product(matrix.t(), matrix));
    let mut factor: Vec<f32> = products.iter().copied().collect();
    let is_apart =
        |factor: &[f32], at: usize| factor[at * size + at].powi(2) > WELL_APART * products[[at, at]];
    if super::solve::factorise(&mut factor, size).is_none() || !(0..size).all(|at| is_apart(&factor, at)) {
        return gram_schmidt(matrix);
    }
    let mut inverse = Array2::<f32>::eye(size);
    for row in 0..size {
        let (above, rest) = inverse.as_slice_mut().unwrap_or_default().split_at_mut(row * size);
        for (earlier, weight) in above.chunks(size).zip(&factor[row * size..]) {
            add_scaled(&mut rest[..size], -weight, earlier);
        }
        rest[..size].iter_mut().for_each(|value| *value /= factor[row * size + row]);
    }
    parallel::product(matrix, inverse.t())
}

/// Columns that depend on earlier ones are dropped.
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
