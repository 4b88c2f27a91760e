//! The default: a fixed blend of the two rule graphs and popularity.

use super::{
    Algorithm, Progress, Settings, TrainError, association_rules, content, part_of, sequential_rules,
};
use crate::data::Dataset;
use crate::model::{Blend, Layer};

pub const ALGORITHM: Algorithm = Algorithm {
    name: "auto",
    about: "A blend of sequential rules, association rules and popularity. The default.",
    settings: &[],
    holds_histories: false,
    fit,
};

const TOGETHER_WEIGHT: f32 = 0.2;
/// For visits that have an order. In a set of tastes, no item is older than another.
const TOGETHER_DECAY: f32 = 0.8;
const POPULARITY_WEIGHT: f32 = 0.001;

fn fit(data: &Dataset, settings: &Settings, progress: Progress) -> Result<Blend, TrainError> {
    // Confidence alone favours what is popular anyway, and lift alone what is rare.
    let strength = |rule: &association_rules::Rule| rule.confidence * rule.lift.sqrt().sqrt();
    let together = association_rules::layer(data, settings, &mut part_of(progress, 0, 3), strength);
    let mut layers = if data.has_order() {
        let next = sequential_rules::layer(data, settings, &mut part_of(progress, 1, 3));
        vec![next, Layer { weight: TOGETHER_WEIGHT, decay: TOGETHER_DECAY, ..together }]
    } else {
        vec![together]
    };
    let mut blend = Blend { popularity_weight: POPULARITY_WEIGHT, ..Blend::default() };
    if !data.contents.is_empty() {
        let (alike, keywords) = content::alike(data, settings, &mut part_of(progress, 2, 3))?;
        layers.extend([alike].into_iter().chain(content::links(data, settings)));
        blend.keywords = keywords;
    }
    Ok(Blend { layers, ..blend })
}
