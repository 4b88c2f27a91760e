use ndarray::{Array1, Array2, ArrayViewMut2, Axis, s};

/// A value takes two or three shifts to settle. The limit ends the work on numbers that are not finite.
const MAX_SHIFTS: usize = 60;

/// The eigenvalues of a symmetric matrix, largest first, and its eigenvectors as rows.
pub fn symmetric(mut matrix: Array2<f64>) -> (Vec<f64>, Array2<f64>) {
    let size = matrix.nrows();
    let mut vectors = tridiagonalise(&mut matrix);
    let mut values = matrix.diag().to_vec();
    let mut links: Vec<f64> =
        (0..size).map(|row| matrix.get([row, row + 1]).copied().unwrap_or(0.0)).collect();
    let negligible =
        values.iter().chain(&links).fold(0.0, |most: f64, value| most.max(value.abs())) * f64::EPSILON;
    for first in 0..size {
        for _ in 0..MAX_SHIFTS {
            let last = (first..size).find(|&row| links[row].abs() <= negligible).unwrap_or(size - 1);
            if last == first {
                break;
            }
            shift(
                &mut values[first..=last],
                &mut links[first..=last],
                vectors.slice_mut(s![first..=last, ..]),
            );
        }
    }
    let mut order: Vec<usize> = (0..size).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    (order.iter().map(|&index| values[index]).collect(), vectors.select(Axis(0), &order))
}

/// Householder reflections. Returns their product `Q`, such that the matrix has become `Q A Q'`.
fn tridiagonalise(matrix: &mut Array2<f64>) -> Array2<f64> {
    let size = matrix.nrows();
    let mut product = Array2::eye(size);
    for next in 1..size.saturating_sub(1) {
        let mut normal = matrix.slice(s![next - 1, next..]).to_owned();
        let length = normal.dot(&normal).sqrt().copysign(normal[0]);
        if !(length * length).is_normal() {
            continue;
        }
        normal[0] += length;
        normal /= (length * normal[0]).sqrt();
        matrix[[next - 1, next]] = -length;
        let mut rest = matrix.slice_mut(s![next.., next..]);
        let mut image = rest.dot(&normal);
        let along = image.dot(&normal);
        image.scaled_add(-along / 2.0, &normal);
        let mut shared = Array1::zeros(size);
        for (index, mut row) in rest.rows_mut().into_iter().enumerate() {
            row.scaled_add(-normal[index], &image);
            row.scaled_add(-image[index], &normal);
            shared.scaled_add(normal[index], &product.row(next + index));
        }
        (next..).zip(&normal).for_each(|(row, &weight)| product.row_mut(row).scaled_add(-weight, &shared));
    }
    product
}

/// One QL step with Wilkinson's shift, on a block whose last link is zero.
fn shift(values: &mut [f64], links: &mut [f64], mut vectors: ArrayViewMut2<f64>) {
    let (last, gap) = (values.len() - 1, (values[1] - values[0]) / (2.0 * links[0]));
    let mut lead = values[last] - values[0] + links[0] / (gap + libm::hypot(gap, 1.0).copysign(gap));
    let (mut sine, mut cosine, mut moved) = (1.0, 1.0, 0.0);
    for row in (0..last).rev() {
        let (bulge, link) = (sine * links[row], cosine * links[row]);
        let radius = libm::hypot(bulge, lead);
        (sine, cosine) = if radius > 0.0 { (bulge / radius, lead / radius) } else { (0.0, 1.0) };
        let below = values[row + 1] - moved;
        let turn = (values[row] - below) * sine + 2.0 * cosine * link;
        moved = sine * turn;
        (links[row + 1], values[row + 1], lead) = (radius, below + moved, cosine * turn - link);
        let (upper, lower) = vectors.multi_slice_mut((s![row, ..], s![row + 1, ..]));
        ndarray::Zip::from(upper)
            .and(lower)
            .for_each(|a, b| (*a, *b) = (cosine * *a - sine * *b, sine * *a + cosine * *b));
    }
    (values[0], links[0], links[last]) = (values[0] - moved, lead, 0.0);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn the_vectors_are_orthonormal_and_rebuild_the_matrix() {
        let random = &mut Random::new(1);
        for (size, rank) in [(0, 0), (1, 1), (2, 2), (7, 0), (30, 4), (40, 40)] {
            let half = Array2::from_shape_simple_fn((size, rank), || random.unit() - 0.5);
            let matrix = half.dot(&half.t()) - Array2::<f64>::eye(size) * (rank % 3) as f64;
            let (values, vectors) = symmetric(matrix.clone());
            assert!(values.is_sorted_by(|a, b| a >= b));
            let rebuilt = (&vectors.t() * &Array1::from(values)).dot(&vectors);
            let errors = [rebuilt - matrix, vectors.dot(&vectors.t()) - Array2::<f64>::eye(size)];
            assert!(errors.iter().flatten().all(|error| error.abs() < 1e-12), "{size}");
        }
    }
}
