//! The content ranker: a linear model of the log-odds that two items are related, with weights that ship.

use super::features::Features;
use crate::math::vector::softmax;
use crate::math::{Entry, dot, keep_largest};
use crate::train::rounding;

/// The features whose weights are fitted, in the order of [`Features::fitted`].
pub const FITTED_FEATURES: [&str; 7] =
    ["words", "two_steps", "three_steps", "hubness", "link", "shared_links", "link_degree"];
/// What `scripts/fit_content_ranker.rs` gives for the sets that docs/benchmarks.md names.
const FITTED_WEIGHTS: [f32; FITTED_FEATURES.len()] = [5.66, 4.23, 10.52, -0.86, 8.50, 5.72, 0.48];
/// The labelled sets have no tags, sections or vectors, so these three are set beside the weight of the words.
const LABEL_WEIGHT: f32 = 3.0;
const SECTION_WEIGHT: f32 = 4.5;
const EMBEDDING_WEIGHT: f32 = 8.0;

/// The softmax is flattened by this, so that one near copy of a page does not take its whole row.
const TEMPERATURE: f32 = 1.5;
const STEPS_PER_DOUBLING: f32 = 16.0;

impl Features {
    pub fn fitted(&self) -> [f32; FITTED_FEATURES.len()] {
        [
            self.words,
            self.two_steps,
            self.three_steps,
            self.hubness,
            self.link,
            self.shared_links,
            self.link_degree,
        ]
    }

    fn log_odds(&self) -> f32 {
        dot(&FITTED_WEIGHTS, &self.fitted())
            + LABEL_WEIGHT * self.labels
            + SECTION_WEIGHT * self.sections
            + EMBEDDING_WEIGHT * self.embedding
    }
}

/// The best `count` candidates, best first, each with its share of a visitor's interest.
pub fn best(candidates: &[(u32, Features)], count: usize) -> Vec<Entry> {
    let mut best =
        candidates.iter().map(|(item, features)| (*item, features.log_odds() / TEMPERATURE)).collect();
    keep_largest(&mut best, count);
    shares(best, STEPS_PER_DOUBLING)
}

/// The softmax of some log-odds, rounded to so many steps for each doubling.
pub fn shares(mut entries: Vec<Entry>, steps: f32) -> Vec<Entry> {
    let mut shares: Vec<f32> = entries.iter().map(|entry| entry.1).collect();
    softmax(&mut shares);
    entries.iter_mut().zip(shares).for_each(|(entry, share)| entry.1 = rounding::weight(share, steps));
    entries
}
