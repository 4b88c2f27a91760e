//! CoFiRank's loss, a convex upper bound on `1 - nDCG` over the items that one person has rated.
//!
//! ```text
//! loss = max over orders π of  1 - nDCG(π) + Σₖ cₖ (f(π(k)) - f(k)),    cₖ = k^-¼
//! ```
//!
//! The items are numbered by falling rating, and `f` are their scores. An item's gradient is `c` at its place in the
//! worst order, less `c` at its true place.
//!
//! Weimer, Karatzoglou, Le and Smola (2007), "CoFiRank: Maximum Margin Matrix Factorization for Collaborative Ranking".
//! Here the list is a sample of a few items, whose linear assignment is solved by dynamic programming.

/// The time doubles with each further item.
pub const MAX_ITEMS: usize = 10;

/// Returns the loss, and replaces each score with its gradient. `grades` start at 0, and fall.
pub fn loss(grades: &[f32], scores: &mut [f32]) -> f32 {
    let places = || 1..=scores.len();
    let gains: Vec<f32> = grades.iter().map(|&grade| libm::exp2f(grade) - 1.0).collect();
    let discounts: Vec<f32> = places().map(|place| libm::log2f(1.0 + place as f32).recip()).collect();
    let weights: Vec<f32> = places().map(|place| (place as f32).sqrt().sqrt().recip()).collect();
    let ideal = crate::math::dot(&gains, &discounts);
    if ideal <= 0.0 {
        scores.fill(0.0);
        return 0.0;
    }
    // For each set of items: the greatest sum with those in the first places, and the last of them.
    let mut best = vec![(0.0, 0); 1 << scores.len()];
    for set in 1..best.len() {
        let place = set.count_ones() as usize - 1;
        let sum = |item: usize| {
            best[set ^ 1 << item].0 + weights[place] * scores[item] - discounts[place] * gains[item] / ideal
        };
        let sums = (0..scores.len()).filter(|item| set >> item & 1 == 1).map(|item| (sum(item), item));
        best[set] = sums.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    }
    let mut set = best.len() - 1;
    let loss = 1.0 + best[set].0 - crate::math::dot(&weights, scores);
    for weight in weights.iter().rev() {
        let item = best[set].1;
        (scores[item], set) = (weight - weights[item], set ^ 1 << item);
    }
    loss
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_loss_of_a_worked_example_is_that_of_the_reversed_order() {
        let mut scores = [0.0, 1.0, 0.5];
        assert!((super::loss(&[2.0, 1.0, 0.0], &mut scores) - 0.5332).abs() < 1e-4);
        assert!(scores[0] < 0.0 && scores[1] == 0.0 && scores[2] == -scores[0], "{scores:?}");
    }
}
