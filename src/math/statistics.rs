//! Tests of whether two or more samples differ.

use std::f64::consts::{FRAC_2_PI, SQRT_2};

/// A difference counts if chance would give one as large less often than this.
pub const SIGNIFICANT: f64 = 0.05;

/// The sums that a mean and a variance need.
#[derive(Debug, Clone, Copy, Default)]
pub struct Moments {
    pub count: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f32) {
        let value = f64::from(value);
        *self =
            Self { count: self.count + 1.0, sum: self.sum + value, squares: self.squares + value * value };
    }

    /// Those of the values that are not in `part`.
    pub fn without(self, part: Self) -> Self {
        Self {
            count: self.count - part.count,
            sum: self.sum - part.sum,
            squares: self.squares - part.squares,
        }
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The sum of the squared distances from the mean.
    pub fn scatter(self) -> f64 {
        (self.squares - self.sum * self.mean()).max(0.0)
    }
}

impl FromIterator<f32> for Moments {
    fn from_iter<Values: IntoIterator<Item = f32>>(values: Values) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

/// Welch's t for the means of two samples, and its two-sided p. Each needs two values.
pub fn t_test(a: Moments, b: Moments) -> Option<(f64, f64)> {
    if a.count < 2.0 || b.count < 2.0 {
        return None;
    }
    // Samples that never vary still get a finite t.
    let error = |sample: Moments| (sample.scatter() / (sample.count - 1.0) / sample.count).max(1e-9);
    let total = error(a) + error(b);
    let share = |sample: Moments| error(sample) * error(sample) / (sample.count - 1.0);
    let t = (a.mean() - b.mean()).abs() / total.sqrt();
    Some((t, student_tails(t, (total * total / (share(a) + share(b))).round() as u32)))
}

/// The chance of a `t` this far from 0, by the finite series for whole degrees of freedom.
fn student_tails(t: f64, freedom: u32) -> f64 {
    let freedom = freedom.clamp(1, 1000);
    let angle = libm::atan(t / f64::from(freedom).sqrt());
    let (sine, cosine, is_odd) = (libm::sin(angle), libm::cos(angle), freedom % 2 == 1);
    let (mut sum, mut term) = (0.0, if is_odd { cosine } else { 1.0 });
    for power in (freedom % 2..freedom - 1).step_by(2).map(f64::from) {
        sum += term;
        term *= cosine * cosine * (power + 1.0) / (power + 2.0);
    }
    (1.0 - if is_odd { FRAC_2_PI * (angle + sine * sum) } else { sine * sum }).max(0.0)
}

/// The chance of a ratio of two variances this large, by Paulson's approximation. With endless degrees of
/// freedom `within`, the ratio is a chi-squared value over its own.
pub fn f_tail(ratio: f64, between: f64, within: f64) -> f64 {
    if between < 1.0 || within < 1.0 {
        return 1.0;
    }
    let (a, b, root) = (2.0 / (9.0 * between), 2.0 / (9.0 * within), libm::cbrt(ratio));
    libm::erfc(((1.0 - b) * root - 1.0 + a) / (b * root * root + a).sqrt() / SQRT_2) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tails_match_the_tables() {
        for (t, freedom) in [(12.706, 1), (4.303, 2), (3.182, 3), (2.228, 10), (2.201, 11), (1.962, 5000)] {
            assert!((student_tails(t, freedom) - 0.05).abs() < 1e-4, "{freedom}");
        }
        for (ratio, between, within) in
            [(3.841, 1.0, f64::INFINITY), (3.493, 2.0, 20.0), (1.392, 100.0, 100.0)]
        {
            assert!((f_tail(ratio, between, within) - 0.05).abs() < 4e-3, "{between}");
        }
    }

    #[test]
    fn welchs_t_worked_by_hand() {
        // Means of 2 and 5, each with a variance of 1 over three values.
        let (low, high) = ([1.0, 2.0, 3.0].into_iter().collect(), [4.0, 5.0, 6.0].into_iter().collect());
        let (t, p) = t_test(low, high).unwrap();
        assert!((t - 3.0 / (2.0f64 / 3.0).sqrt()).abs() < 1e-9 && (p - 0.02131).abs() < 1e-4);
        assert_eq!(t_test(low, [5.0].into_iter().collect()), None);
    }
}
