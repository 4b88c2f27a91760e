use ndarray::{Array2, Axis};

const MAX_SWEEPS: usize = 50;

/// The eigenvalues of a small symmetric matrix, largest first, and its eigenvectors as rows.
/// Cyclic Jacobi rotations.
pub fn symmetric(mut matrix: Array2<f64>) -> (Vec<f64>, Array2<f64>) {
    let size = matrix.nrows();
    let mut vectors = Array2::eye(size);
    let negligible = matrix.diag().iter().map(|value| value.abs()).sum::<f64>() * f64::EPSILON;
    for _ in 0..MAX_SWEEPS {
        let mut rotated = false;
        for p in 0..size {
            for q in p + 1..size {
                if matrix[[p, q]].abs() <= negligible {
                    continue;
                }
                let ratio = (matrix[[q, q]] - matrix[[p, p]]) / (2.0 * matrix[[p, q]]);
                let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
                let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
                let rotate = |a: f64, b: f64| (cosine * (a - tangent * b), cosine * (b + tangent * a));
                for k in 0..size {
                    (matrix[[p, k]], matrix[[q, k]]) = rotate(matrix[[p, k]], matrix[[q, k]]);
                    (vectors[[p, k]], vectors[[q, k]]) = rotate(vectors[[p, k]], vectors[[q, k]]);
                }
                for k in 0..size {
                    (matrix[[k, p]], matrix[[k, q]]) = rotate(matrix[[k, p]], matrix[[k, q]]);
                }
                rotated = true;
            }
        }
        if !rotated {
            break;
        }
    }
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&a, &b| matrix[[b, b]].total_cmp(&matrix[[a, a]]));
    (order.iter().map(|&index| matrix[[index, index]]).collect(), vectors.select(Axis(0), &order))
}
