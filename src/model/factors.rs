use super::codec::{Reader, Writer};
use super::{ModelError, Signal};
use crate::math::{Accumulator, Entry, dot};

/// A vector for each item. A history folds in as the weighted sum of its vectors, so for orthonormal
/// factors `V` the scores are exactly `V V' r`.
#[derive(Debug, Clone)]
pub struct Factors {
    rank: usize,
    /// Whole numbers from -127 to 127, item by item. They are floats so that SIMD needs no widening.
    codes: Vec<f32>,
    scales: Vec<f32>,
}

impl Factors {
    /// Quantises a matrix with a row for each item.
    #[cfg(feature = "train")]
    pub fn new(vectors: &ndarray::Array2<f64>) -> Self {
        /// A vector this short is rounding error: its item lies outside the leading factors.
        const NOISE: f64 = 1e-9;

        let mut factors = Self { rank: vectors.ncols(), codes: Vec::new(), scales: Vec::new() };
        for vector in vectors.rows() {
            let largest = vector.fold(0.0, |largest: f64, value| largest.max(value.abs()));
            let scale = if largest > NOISE { largest / 127.0 } else { 0.0 };
            let code = |value: &f64| if scale > 0.0 { (value / scale).round() as f32 } else { 0.0 };
            factors.codes.extend(vector.iter().map(code));
            factors.scales.push(scale as f32);
        }
        factors
    }

    pub fn rank(&self) -> usize {
        self.rank
    }

    fn codes_of(&self, item: u32) -> &[f32] {
        &self.codes[item as usize * self.rank..][..self.rank]
    }

    pub(super) fn fold_in(&self, history: &[Entry]) -> Vec<f32> {
        let mut profile = vec![0.0; self.rank];
        for &(item, weight) in history {
            let weight = weight * self.scales[item as usize];
            for (sum, code) in profile.iter_mut().zip(self.codes_of(item)) {
                *sum += weight * code;
            }
        }
        profile
    }

    pub(super) fn project(&self, profile: &[f32], item: u32) -> f32 {
        dot(profile, self.codes_of(item)) * self.scales[item as usize]
    }

    pub(super) fn affinity(&self, a: u32, b: u32) -> f32 {
        self.project(self.codes_of(a), b) * self.scales[a as usize]
    }

    pub(super) fn score(&self, history: &[Signal], weight: f32, scores: &mut Accumulator<f32>) {
        let weighted: Vec<Entry> =
            history.iter().map(|signal| (signal.item, weight * signal.weight())).collect();
        let profile = self.fold_in(&weighted);
        for item in 0..self.scales.len() as u32 {
            let score = self.project(&profile, item);
            if score != 0.0 {
                *scores.entry(item) += score;
            }
        }
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.whole(self.rank);
        self.scales.iter().for_each(|&scale| out.real(scale));
        out.bytes.extend(self.codes.iter().map(|&code| code as i8 as u8));
    }

    pub(super) fn read(input: &mut Reader, items: usize) -> Result<Self, ModelError> {
        let rank = input.count()?;
        let scales = (0..items).map(|_| input.real()).collect::<Result<_, _>>()?;
        let codes =
            input.bytes(rank.saturating_mul(items))?.iter().map(|&code| f32::from(code as i8)).collect();
        Ok(Self { rank, codes, scales })
    }
}
