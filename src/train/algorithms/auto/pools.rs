//! Pools rare items by tag, category or brand.
//!
//! Few people have bought any one snowboard, but enough have bought some snowboard to show which bindings go with
//! one. An item with few visitors therefore borrows the row of one of its labels. It takes the label that says
//! most about what else is chosen:
//!
//! ```text
//! importance(label) = Σⱼ P(j | label) · ln(P(j | label) / P(j))
//! ```
//!
//! Only pairs of a label and an item that pass the visitor floor, and are clearly more frequent than by chance,
//! count.

use std::collections::BTreeMap;

use super::Auto;
use crate::core::Progress;
use crate::dataset::text::normalised;
use crate::dataset::{Dataset, LabelKind, Order, labels};
use crate::math::{Csr, keep_largest};
use crate::model::{Graph, Layer, Part, Relation};
use crate::train::algorithms::popular;
use crate::train::pairs::{self, Occurrence, Pairs, Row};
use crate::train::rounding;

const NEIGHBOURS: usize = 10;
const WEIGHT: f32 = 0.25;
/// A pair counts if it is this many standard deviations more frequent than chance would make it.
const MIN_DEVIATIONS: f32 = 1.5;
/// The labels of one item that are considered.
const MAX_LABELS: usize = 8;
/// A label's row counts as much as this many of the item's own visitors.
const POOL_VISITORS: f32 = 5.0;
/// An item with more visitors needs no pool.
const MAX_VISITORS: f32 = 40.0;
/// Added to a label's occurrences, so that a rare one is not taken at its word.
const SHRINKAGE: f32 = 10.0;
const STEPS_PER_DOUBLING: f32 = 3.0;

pub fn has_labels(data: &Dataset) -> bool {
    data.catalogue.cards().iter().any(|card| labels(card).next().is_some())
}

pub fn layer(data: &Dataset, parameters: &Auto, progress: Progress) -> Layer {
    let (by_item, count) = numbered_labels(data);
    let visits = data.visits.of_orders(|order| order != Order::Set);
    let positions = pairs::positions(&visits, count, |item| by_item[item as usize].iter().copied());
    let visitors = popular::visitors_by_item(data);
    let (window, total) = (parameters.window.unwrap_or(pairs::WINDOW), visitors.iter().sum::<f32>());

    let collect = |at: &Occurrence, pairs: &mut Pairs<1>| {
        let reach = if at.order == Order::Sequence { window } else { 2 * window };
        let near = &at.steps[at.position.saturating_sub(reach)..at.steps.len().min(at.position + reach + 1)];
        for step in near.iter().filter(|step| step.0 != at.steps[at.position].0) {
            pairs.add(step.0, [Some(((near.len() - 1) as f32).recip())]);
        }
    };
    let finish = |row: Row<1>| {
        let (mut importance, mut best) = (0.0, Vec::new());
        for &(item, [sum]) in &row.pairs {
            let expected = row.occurrences * visitors[item as usize].max(1.0) / total;
            if sum - expected > MIN_DEVIATIONS * expected.sqrt() {
                let chance = sum / (row.occurrences + SHRINKAGE);
                importance += chance * libm::logf(sum / expected);
                best.push((item, chance));
            }
        }
        keep_largest(&mut best, NEIGHBOURS);
        (importance, best)
    };
    let pools = pairs::summed_at(data, &visits, &positions, progress, collect, finish);

    let row = |(item, (labels, &visitors)): (u32, (&Vec<u32>, &f32))| {
        let own = labels.iter().map(|&label| &pools[label as usize]);
        let pool = own.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| visitors <= MAX_VISITORS);
        let share = rounding::weight(POOL_VISITORS / (POOL_VISITORS + visitors), 1.0);
        let edges = pool.into_iter().flat_map(|pool| &pool.1).filter(|edge| edge.0 != item);
        edges.map(|&(other, chance)| (other, rounding::weight(share * chance, STEPS_PER_DOUBLING))).collect()
    };
    let rows = Csr::from_rows(by_item.len(), (0..).zip(by_item.iter().zip(&visitors)).map(row));
    Layer {
        part: Part::Graph(Graph(rows)),
        relation: Relation::Pooled,
        weight: WEIGHT,
        decay: parameters.decay_for(data),
    }
}

/// The numbers of each item's labels, and how many labels there are. A brand or a tag such as "sale" spans
/// departments, so it counts only within the item's category. Failing that, a brand counts within the first tag.
fn numbered_labels(data: &Dataset) -> (Vec<Vec<u32>>, usize) {
    let mut numbers = BTreeMap::new();
    let mut of_card = |card| {
        let mut all: Vec<_> = labels(card).collect();
        all.sort_by_key(|label| label.0);
        let number = |&(kind, text): &(LabelKind, &str)| {
            let is_narrowed = all[0].0 == LabelKind::Category || kind != all[0].0;
            let within = if is_narrowed { all[0].1 } else { text };
            let next = numbers.len() as u32;
            *numbers.entry([within, text].map(normalised)).or_insert(next)
        };
        let mut own: Vec<u32> = all.iter().take(MAX_LABELS).map(number).collect();
        own.sort_unstable();
        own.dedup();
        own
    };
    (data.catalogue.cards().iter().map(&mut of_card).collect(), numbers.len())
}
