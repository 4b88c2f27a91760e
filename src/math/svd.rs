//! Truncated SVD of a sparse matrix by randomised subspace iteration.

use ndarray::{Array2, ArrayView2, s};
use sprs::CsMat;

use super::{Random, Rows, eigen};

/// Directions whose share of the leading eigenvalue is below this are rounding error.
const NEGLIGIBLE: f64 = 1e-10;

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
    let (rows, columns) = (to_sprs(matrix), to_sprs(&matrix.transposed()));
    let times = |basis: &Array2<f64>| -> Array2<f64> { &columns * &(&rows * basis) };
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
    let matrix = to_sprs(gram);
    of_operator(gram.width(), &|basis| &matrix * basis, rank, iterations, random, progress)
}

/// The same, given a function that multiplies by `X'X`, which is `size` by `size`.
pub fn of_operator(
    size: usize,
    gram_times: &dyn Fn(&Array2<f64>) -> Array2<f64>,
    rank: usize,
    iterations: usize,
    random: &mut Random,
    progress: &mut dyn FnMut(f32),
) -> Svd {
    // Spare directions speed up the convergence of the last wanted ones.
    let block = (rank + (rank / 2).max(10)).min(size);
    let mut basis = Array2::from_shape_simple_fn((size, block), || random.unit() - 0.5);
    for iteration in 1..=iterations.max(1) {
        basis = orthonormal_columns(gram_times(&basis).view());
        progress(iteration as f32 / iterations.max(1) as f32);
    }
    let projected = basis.t().dot(&gram_times(&basis));
    let (eigenvalues, rotation) = eigen::symmetric((&projected + &projected.t()) / 2.0);
    let floor = eigenvalues.first().map_or(0.0, |largest| largest * NEGLIGIBLE);
    let values = eigenvalues.iter().take_while(|&&value| value > floor).map(|value| value.sqrt()).collect();
    let mut svd = Svd { values, vectors: basis.dot(&rotation.t()) };
    svd.truncate(rank);
    svd
}

pub(crate) fn to_sprs(matrix: &Rows) -> CsMat<f64> {
    let ends = matrix.iter().scan(0, |end, row| {
        *end += row.len();
        Some(*end)
    });
    let (columns, values) =
        matrix.entries().iter().map(|&(column, value)| (column as usize, f64::from(value))).unzip();
    CsMat::new((matrix.height(), matrix.width()), std::iter::once(0).chain(ends).collect(), columns, values)
}

/// Gram-Schmidt. Columns that depend on earlier ones are dropped.
fn orthonormal_columns(matrix: ArrayView2<f64>) -> Array2<f64> {
    let mut vectors = matrix.t().as_standard_layout().into_owned();
    let mut kept = 0;
    for index in 0..vectors.nrows() {
        let mut vector = vectors.row(index).to_owned();
        let original = vector.dot(&vector).sqrt();
        let mut length = original;
        // When most of the vector cancels, what is left carries rounding error: project again.
        for _ in 0..2 {
            for earlier in vectors.rows().into_iter().take(kept) {
                let shared = earlier.dot(&vector);
                vector.scaled_add(-shared, &earlier);
            }
            length = vector.dot(&vector).sqrt();
            if length > original / 100.0 {
                break;
            }
        }
        if length > original * NEGLIGIBLE {
            vectors.row_mut(kept).assign(&(vector / length));
            kept += 1;
        }
    }
    vectors.slice(s![..kept, ..]).t().as_standard_layout().into_owned()
}
