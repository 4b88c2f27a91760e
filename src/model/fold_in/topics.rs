//! The fold-in of a topic model: steps of expectation maximisation in which the topics stay fixed.
//!
//! ```text
//! q(z | j) ∝ user(z) v(j, z),        user(z) ∝ alpha + sum over history items j of weight(j) q(z | j)
//! ```
//!
//! Hofmann, "Latent semantic models for collaborative filtering", 2004. The score leaves `alpha` out, so that all of
//! it comes from items of the history.

use super::Term;
use crate::math::{Entry, add_scaled, dot};
use crate::model::Factors;

/// More steps fit the history too closely, and give worse lists.
const STEPS: usize = 3;

/// Replaces an item's chance in each topic with the chance that this visitor chose it for that topic.
fn posterior(mixture: &[f32], chances: &mut [f32]) {
    let total = dot(mixture, chances).max(f32::MIN_POSITIVE);
    chances.iter_mut().zip(mixture).for_each(|(chance, share)| *chance = *chance * share / total);
}

pub(super) fn terms(topics: &Factors, alpha: f32, history: &[Entry]) -> Vec<Term> {
    let vectors: Vec<Term> = history.iter().map(|entry| (entry.0, topics.vector(entry.0))).collect();
    let (mut terms, mut mixture) = (vectors.clone(), vec![1.0; topics.rank()]);
    for _ in 0..STEPS {
        let mut next = vec![alpha; topics.rank()];
        for ((term, vector), entry) in terms.iter_mut().zip(&vectors).zip(history) {
            term.1.copy_from_slice(&vector.1);
            posterior(&mixture, &mut term.1);
            add_scaled(&mut next, entry.1, &term.1);
        }
        mixture = next;
    }
    let total: f32 = history.iter().map(|entry| entry.1).sum();
    for (term, entry) in terms.iter_mut().zip(history) {
        term.1.iter_mut().for_each(|share| *share *= entry.1 / total);
    }
    terms
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_posterior_of_a_worked_example() {
        let mut chances = [0.3, 0.1];
        super::posterior(&[0.5, 0.5], &mut chances);
        assert!((chances[0] - 0.75).abs() < 1e-6 && (chances[1] - 0.25).abs() < 1e-6);
    }

    #[test]
    fn an_item_of_no_topic_says_nothing() {
        let mut chances = [0.0, 0.0];
        super::posterior(&[50.0, 50.0], &mut chances);
        assert_eq!(chances, [0.0, 0.0]);
    }
}
