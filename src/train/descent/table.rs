use ndarray::{Array2, ArrayView2};

use crate::math::{Random, add_scaled};

/// Where a weight's sum of squared slopes starts, so that a first faint slope makes no full step.
const FIRST_POWER: f32 = 1e-3;

/// A matrix of weights under Adagrad. A step costs time only for the rows that got a slope.
#[derive(Debug, Clone)]
pub struct Table {
    height: usize,
    width: usize,
    /// Its share of the learning rate.
    pace: f32,
    weights: Vec<f32>,
    slopes: Vec<f32>,
    powers: Vec<f32>,
    is_touched: Vec<bool>,
    touched: Vec<u32>,
}

impl Table {
    pub fn zeros(height: usize, width: usize) -> Self {
        let (weights, powers) = (vec![0.0; height * width], vec![FIRST_POWER; height * width]);
        let is_touched = vec![false; height];
        Self {
            height,
            width,
            pace: 1.0,
            slopes: weights.clone(),
            weights,
            powers,
            is_touched,
            touched: Vec::new(),
        }
    }

    /// Rows of about this length, in random directions.
    pub fn random(height: usize, width: usize, length: f32, random: &mut Random) -> Self {
        let (mut table, reach) = (Self::zeros(height, width), length * (12.0 / width as f32).sqrt());
        table.weights.iter_mut().for_each(|weight| *weight = reach * (random.unit() as f32 - 0.5));
        table
    }

    /// Zeroes the rows that `keeps` refuses. Those of items that are never trained would be noise.
    pub fn keeping(mut self, keeps: impl Fn(u32) -> bool) -> Self {
        let rows = (0..).zip(self.weights.chunks_mut(self.width.max(1)));
        rows.filter(|(row, _)| !keeps(*row)).for_each(|(_, weights)| weights.fill(0.0));
        self
    }

    pub fn with_pace(self, pace: f32) -> Self {
        Self { pace, ..self }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[f32] {
        &self.weights[row as usize * self.width..][..self.width]
    }

    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.weights
    }

    #[cfg(test)]
    pub fn slopes(&self) -> &[f32] {
        &self.slopes
    }

    pub fn gather(&self, rows: &[u32]) -> Array2<f32> {
        let mut matrix = Array2::zeros((rows.len(), self.width));
        let targets = matrix.as_slice_mut().unwrap_or_default().chunks_mut(self.width.max(1));
        targets.zip(rows).for_each(|(target, &row)| target.copy_from_slice(self.row(row)));
        matrix
    }

    pub fn matrix(&self) -> Array2<f32> {
        self.gather(&(0..self.height as u32).collect::<Vec<_>>())
    }

    #[inline]
    fn touch(&mut self, row: u32) -> std::ops::Range<usize> {
        if !std::mem::replace(&mut self.is_touched[row as usize], true) {
            self.touched.push(row);
        }
        row as usize * self.width..(row as usize + 1) * self.width
    }

    #[inline]
    pub fn add_slope(&mut self, row: u32, scale: f32, slope: &[f32]) {
        let span = self.touch(row);
        add_scaled(&mut self.slopes[span], scale, slope);
    }

    /// Adds a row of `slopes` to each of `rows`.
    pub fn scatter(&mut self, rows: impl IntoIterator<Item = u32>, slopes: ArrayView2<f32>) {
        let slopes = slopes.as_standard_layout();
        for (row, slope) in
            rows.into_iter().zip(slopes.as_slice().unwrap_or_default().chunks(self.width.max(1)))
        {
            self.add_slope(row, 1.0, slope);
        }
    }

    /// Adds the slope of `strength / 2` times a row's squared length, and returns that penalty.
    #[inline]
    pub fn penalise(&mut self, row: u32, strength: f32) -> f32 {
        let span = self.touch(row);
        let weights = &self.weights[span.clone()];
        add_scaled(&mut self.slopes[span], strength, weights);
        strength / 2.0 * crate::math::dot(weights, weights)
    }

    /// Follows the slopes, and forgets them. At a rate of 0 it only forgets them.
    pub fn descend(&mut self, rate: f32) {
        let rate = rate * self.pace;
        for row in self.touched.drain(..).map(|row| row as usize) {
            self.is_touched[row] = false;
            let span = row * self.width..(row + 1) * self.width;
            let slopes = &mut self.slopes[span.clone()];
            if rate > 0.0 {
                let weights = self.weights[span.clone()].iter_mut().zip(&mut self.powers[span]);
                for ((weight, power), slope) in weights.zip(&*slopes) {
                    *power += slope * slope;
                    *weight -= rate * slope / power.sqrt();
                }
            }
            slopes.fill(0.0);
        }
    }

    pub fn is_finite(&self) -> bool {
        self.weights.iter().all(|weight| weight.is_finite())
    }
}
