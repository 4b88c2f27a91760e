//! Association rules: items that share a basket, with their support, confidence and lift.

use super::{Algorithm, Progress, Setting, Settings, pairs};
use crate::data::{Dataset, Visit};
use crate::math::keep_largest;
use crate::model::{Blend, Layer, Part, Relation};

const NEIGHBOURS: Setting = Setting::neighbours("Rules kept for each item", 40);
const MEASURE: Setting =
    Setting::choice("measure", "What a rule is ranked by", &["confidence", "lift", "support"]);
const SUPPORT: Setting =
    Setting::number("support", "The least share of all baskets that hold both items", 1.0, 0.0);
const CONFIDENCE: Setting = Setting::number(
    "confidence",
    "The least share of the first item's baskets that hold the second",
    1.0,
    0.0,
);
const LIFT: Setting = Setting::number("lift", "The least ratio of the confidence to chance", 1e6, 0.0);
const DECAY: Setting = Setting::decay(1.0);

pub const ALGORITHM: Algorithm = Algorithm {
    name: "association-rules",
    about: "What shares a basket or a visit, in any order.",
    settings: &[NEIGHBOURS, MEASURE, SUPPORT, CONFIDENCE, LIFT, DECAY],
    holds_histories: false,
    fit: |data, settings, progress| {
        let measure = settings.whole(&MEASURE);
        let layer =
            layer(data, settings, progress, |rule| [rule.confidence, rule.lift, rule.support][measure]);
        Ok(Blend { layers: vec![layer], ..Blend::default() })
    },
};

pub struct Rule {
    pub support: f32,
    pub confidence: f32,
    pub lift: f32,
}

/// The rules that pass the settings' thresholds, each weighted by `strength`.
pub fn layer(
    data: &Dataset,
    settings: &Settings,
    progress: Progress,
    strength: impl Fn(&Rule) -> f32 + Sync,
) -> Layer {
    let baskets: Vec<Visit> =
        data.visits.iter().map(|visit| Visit { steps: pairs::basket(&visit.steps), ..*visit }).collect();
    let total = baskets.len() as f32;
    let mut holding = vec![0u32; data.catalogue.len()];
    baskets.iter().flat_map(|basket| &basket.steps).for_each(|step| holding[step.0 as usize] += 1);
    let [support, confidence, lift] = [SUPPORT, CONFIDENCE, LIFT].map(|setting| settings.number(&setting));

    let graph = pairs::graph(
        data,
        &baskets.iter().collect::<Vec<_>>(),
        progress,
        |steps, position, pairs| {
            steps[..position].iter().chain(&steps[position + 1..]).for_each(|step| pairs.add(step.0, 1.0));
        },
        |occurrences, mut rules| {
            rules.retain_mut(|(target, value)| {
                let share = *value / occurrences as f32;
                let chance = holding[*target as usize] as f32 / total;
                let rule = Rule { support: *value / total, confidence: share, lift: share / chance };
                *value = strength(&rule);
                rule.support >= support && rule.confidence >= confidence && rule.lift >= lift
            });
            keep_largest(&mut rules, settings.whole(&NEIGHBOURS));
            rules
        },
    );
    Layer {
        part: Part::Graph(graph),
        relation: Relation::Together,
        weight: 1.0,
        decay: settings.number(&DECAY),
    }
}
