//! The inverse of a symmetric positive definite matrix, or `None` for a matrix that is not one.

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayViewMut2, Axis};

/// Below this size a block is inverted directly.
const SMALL: usize = 32;

/// Inverts a matrix in place by halves, so that nearly all the work is in large products.
pub fn invert(matrix: ArrayViewMut2<f32>) -> Option<()> {
    if matrix.nrows() <= SMALL {
        return sweep(matrix);
    }
    let half = matrix.nrows() / 2;
    let (top, bottom) = matrix.split_at(Axis(0), half);
    let ((mut first, mut right), (mut left, mut second)) =
        (top.split_at(Axis(1), half), bottom.split_at(Axis(1), half));
    invert(first.view_mut())?;
    let solved = first.dot(&right);
    general_mat_mul(-1.0, &left, &solved, 1.0, &mut second);
    invert(second.view_mut())?;
    general_mat_mul(-1.0, &solved, &second, 0.0, &mut right);
    general_mat_mul(-1.0, &right, &solved.t(), 1.0, &mut first);
    left.assign(&right.t());
    Some(())
}

/// Gauss-Jordan elimination.
fn sweep(mut matrix: ArrayViewMut2<f32>) -> Option<()> {
    for index in 0..matrix.nrows() {
        let pivot = Some(std::mem::replace(&mut matrix[[index, index]], 1.0)).filter(|&pivot| pivot > 0.0)?;
        let pivot_row = &matrix.row(index) / pivot;
        for mut row in matrix.rows_mut() {
            let factor = std::mem::take(&mut row[index]);
            row.scaled_add(-factor, &pivot_row);
        }
        matrix.row_mut(index).assign(&pivot_row);
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use ndarray::{Array1, Array2, array};

    use super::*;
    use crate::math::Random;
    use crate::math::solve::solve;

    #[test]
    fn the_inverse_and_the_solution_agree_with_the_matrix() {
        let mut random = Random::new(1);
        let factor = Array2::from_shape_simple_fn((90, 75), || random.unit() as f32 - 0.5);
        let matrix = factor.t().dot(&factor) + Array2::<f32>::eye(75);
        let mut inverse = matrix.clone();
        invert(inverse.view_mut()).unwrap();
        assert!((matrix.dot(&inverse) - Array2::<f32>::eye(75)).iter().all(|error| error.abs() < 1e-4));

        let mut solution = vec![1.0; 75];
        solve(&mut matrix.iter().copied().collect::<Vec<_>>(), &mut solution).unwrap();
        assert!(matrix.dot(&Array1::from(solution)).iter().all(|value| (value - 1.0).abs() < 1e-4));
    }

    #[test]
    fn an_indefinite_matrix_is_refused() {
        assert_eq!(invert(array![[1.0, 2.0], [2.0, 1.0]].view_mut()), None);
        assert_eq!(solve(&mut [1.0, 2.0, 2.0, 1.0], &mut [1.0, 1.0]), None);
    }
}
