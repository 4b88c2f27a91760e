//! Context by similarity: each condition multiplies a rating by its similarity to no context at all.
//!
//! ```text
//! r̂(i, c) = r̂(i) · Π similarity(c),  over the conditions c that hold
//! ```
//!
//! This is the independent context similarity (ICS) of Zheng, Mobasher and Burke (2015), "Similarity-Based
//! Context-Aware Recommendation". The model holds it to first order, as a shift by `mean(i) · (similarity(c) - 1)`.

use super::observations::Observations;
use super::post_filter;
use crate::model::extras::ContextEffects;

const ITERATIONS: usize = 5;
/// A similarity is estimated as if this many further ratings showed 1.
const SHRINKAGE: f32 = 25.0;

pub fn fit(observations: &Observations) -> ContextEffects {
    let all = &observations.all;
    let mut predicted: Vec<f32> =
        all.iter().zip(observations.residuals()).map(|(own, residual)| own.value - residual).collect();
    let mut similarities = vec![1.0; observations.conditions.len()];
    for condition in (0..ITERATIONS).flat_map(|_| 0..observations.conditions.len()) {
        let within =
            || (0..all.len()).filter(|&at| observations.active(&all[at]).contains(&(condition as u32)));
        let [product, squares] = within().fold([0.0, f32::MIN_POSITIVE], |[product, squares], at| {
            [product + predicted[at] * all[at].value, squares + predicted[at] * predicted[at]]
        });
        let count = within().count() as f32;
        let change = (count * product / squares + SHRINKAGE / similarities[condition]) / (count + SHRINKAGE);
        let change = change.clamp(0.5, 2.0);
        within().for_each(|at| predicted[at] *= change);
        similarities[condition] *= change;
    }
    let row = |positions: Vec<usize>| {
        let mean = positions.iter().map(|&at| all[at].value).sum::<f32>() / positions.len().max(1) as f32;
        similarities.iter().map(|similarity| mean * (similarity - 1.0)).collect()
    };
    ContextEffects {
        conditions: observations.conditions.clone(),
        overall: vec![0.0; similarities.len()],
        by_item: post_filter::sparse(observations.by_item().into_iter().map(row).collect()),
        is_rated: true,
        rating_model: None,
    }
}
