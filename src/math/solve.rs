//! Symmetric positive definite systems, by Cholesky's method. Matrices are square, row by row.

use super::{add_scaled, dot};

/// Replaces the lower triangle of `matrix`, which is all that it reads, with its Cholesky factor.
/// `None` for a matrix that is not positive definite.
pub fn factorise(matrix: &mut [f32], size: usize) -> Option<()> {
    for row in 0..size {
        let (above, rest) = matrix.split_at_mut(row * size);
        for (column, earlier) in above.chunks(size).enumerate() {
            rest[column] = (rest[column] - dot(&rest[..column], &earlier[..column])) / earlier[column];
        }
        rest[row] = Some(rest[row] - dot(&rest[..row], &rest[..row])).filter(|&pivot| pivot > 0.0)?.sqrt();
    }
    Some(())
}

/// Replaces `vector` with the solution of `matrix x = vector`, given the matrix's factor.
pub fn substitute(factor: &[f32], vector: &mut [f32]) {
    let size = vector.len();
    for row in 0..size {
        let own = &factor[row * size..];
        vector[row] = (vector[row] - dot(&own[..row], &vector[..row])) / own[row];
    }
    for row in (0..size).rev() {
        let own = &factor[row * size..];
        vector[row] /= own[row];
        let (earlier, solved) = vector.split_at_mut(row);
        add_scaled(earlier, -solved[0], &own[..row]);
    }
}

pub fn solve(matrix: &mut [f32], vector: &mut [f32]) -> Option<()> {
    factorise(matrix, vector.len()).map(|()| substitute(matrix, vector))
}

/// The factor of `ridge I + sum(weight v v')`, the matrix of a weighted ridge regression.
pub fn ridge_factor<'a>(
    size: usize,
    ridge: f32,
    vectors: impl Iterator<Item = (&'a [f32], f32)>,
) -> Option<Vec<f32>> {
    let mut matrix = vec![0.0; size * size];
    matrix.iter_mut().step_by(size + 1).for_each(|value| *value = ridge);
    for (vector, weight) in vectors {
        for (row, value) in vector.iter().enumerate() {
            add_scaled(&mut matrix[row * size..][..=row], weight * value, &vector[..=row]);
        }
    }
    factorise(&mut matrix, size).map(|()| matrix)
}
