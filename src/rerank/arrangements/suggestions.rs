//! Suggests tags, or the values of another attribute, that an item lacks.
//!
//! ```text
//! weight(t) = c / sqrt(nearest · tagged)
//! ```
//!
//! Of the item's `nearest` neighbours, `c` have the value `t`, which `tagged` items have in all. A value is suggested
//! if at least three neighbours have it, if it is clearly commoner among them than among all items, and if it weighs
//! as much as the median of the item's own values.

use std::collections::BTreeMap;

use super::values_of;
use crate::rerank::Recommender;
use crate::rerank::normalise::keep_best;

const NEAREST: usize = 20;
/// On a small site, no more than one in so many items is a neighbour.
const NEAREST_ONE_IN: usize = 4;
const MIN_SHARING: usize = 3;
const MIN_LIFT: f32 = 1.5;

/// With their weights, the largest first.
pub fn suggested_values(recommender: &mut Recommender, id: &str, attribute: &str) -> Vec<(String, f32)> {
    let items = recommender.models().item_count();
    let nearest = recommender.similar_items(id, NEAREST.min(items / NEAREST_ONE_IN));
    let models = recommender.models();
    let Some(item) = models.find(id) else { return Vec::new() };
    let own: Vec<&str> = values_of(models.card(item), attribute).collect();
    // For each value, the neighbours and all the items that have it.
    let mut counts = BTreeMap::<&str, (usize, usize)>::new();
    for other in nearest.iter().filter_map(|(id, _)| models.find(id)) {
        values_of(models.card(other), attribute).for_each(|value| counts.entry(value).or_default().0 += 1);
    }
    for value in (0..models.item_count() as u32).flat_map(|item| values_of(models.card(item), attribute)) {
        counts.get_mut(value).into_iter().for_each(|count| count.1 += 1);
    }
    let weight_of = |value: &str| {
        counts.get(value).map_or(0.0, |&(sharing, tagged)| weight(sharing, nearest.len(), tagged))
    };
    let mut own_weights: Vec<f32> = own.iter().map(|value| weight_of(value)).collect();
    keep_best(&mut own_weights, usize::MAX, |weight| *weight);
    let least = own_weights.get(own.len() / 2).copied().unwrap_or(0.0);
    let stands_out = |&(sharing, tagged): &(usize, usize)| {
        sharing >= MIN_SHARING
            && sharing as f32 / nearest.len() as f32 >= MIN_LIFT * tagged as f32 / items as f32
    };
    let missing = counts.iter().filter(|(value, count)| stands_out(count) && !own.contains(value));
    let mut suggested: Vec<(String, f32)> =
        missing.map(|(&value, _)| (value.into(), weight_of(value))).collect();
    suggested.retain(|value| value.1 >= least);
    keep_best(&mut suggested, usize::MAX, |value| value.1);
    suggested
}

fn weight(sharing: usize, nearest: usize, tagged: usize) -> f32 {
    sharing as f32 / (nearest as f32 * tagged as f32).sqrt()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_weight_is_the_geometric_mean_of_two_shares() {
        assert_eq!(super::weight(5, 10, 40), 0.25);
    }
}
