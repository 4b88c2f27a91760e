//! Ranking losses and their gradients. Each compares the score `s` of a positive item with the scores `nⱼ` of
//! negative samples. `σ` is the logistic function. The algorithms that use them cite their papers.

use crate::math::dot;
use crate::math::vector::{sigmoid, softmax};

/// Returns the loss and its gradient at the positive's score, and replaces each negative's score with the
/// gradient at that score.
pub type Loss = fn(positive: f32, negatives: &mut [f32]) -> (f32, f32);

/// Keeps a logarithm finite.
const TINY: f32 = 1e-30;

/// Returns `Σ ln(1 + eˣ)`, and replaces each `x` with the gradient `σ(x)`.
fn softplus(values: &mut [f32]) -> f32 {
    // Logarithms are slow, so four values share one. Far above zero the function is linear.
    const LINEAR: f32 = 15.0;
    let mut sum: f32 = values.iter().map(|value| (value - LINEAR).max(0.0)).sum();
    values.iter_mut().for_each(|value| *value = -value.min(LINEAR));
    sigmoid(values);
    sum -= values.chunks(4).map(|four| libm::logf(four.iter().product())).sum::<f32>();
    values.iter_mut().for_each(|value| *value = 1.0 - *value);
    sum
}

/// BPR: the mean of `-ln σ(s - nⱼ)`. BPR's gradient is `σ(nⱼ - s) / N` at each of the `N` negatives, and
/// minus the sum of those at the positive.
pub fn bpr(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    let share = (negatives.len().max(1) as f32).recip();
    negatives.iter_mut().for_each(|negative| *negative -= positive);
    let loss = softplus(negatives);
    negatives.iter_mut().for_each(|gradient| *gradient *= share);
    (loss * share, -negatives.iter().sum::<f32>())
}

/// WARP: the hinge `1 + nⱼ - s` on the first negative that violates the margin. The fewer tries that takes,
/// the lower the positive must rank, so the weight is `ln(1 + N / tries) / ln(1 + N)`.
pub fn warp(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    let found = negatives.iter().copied().enumerate().find(|&(_, negative)| negative + 1.0 > positive);
    negatives.fill(0.0);
    let Some((tries, negative)) = found else { return (0.0, 0.0) };
    let weight = libm::logf(1.0 + negatives.len() as f32 / (tries + 1) as f32)
        / libm::logf(1.0 + negatives.len() as f32);
    negatives[tries] = weight;
    (weight * (negative + 1.0 - positive), -weight)
}

/// CLiMF, a bound on the reciprocal rank: `-ln σ(s)` plus the BPR loss against the visitor's positives, which
/// take the place of the negatives.
pub fn climf(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    let ((loss, gradient), mut own) = (bpr(positive, negatives), [-positive]);
    (loss + softplus(&mut own), gradient - own[0])
}

/// TFMAP, one less a smoothed average precision: `1 - σ(s) · mean σ(nⱼ - s)`, where the visitor's positives take the
/// place of the negatives. `σ(s)` stands for the reciprocal of the rank, and the mean for the share of the positives
/// that rank at least as high.
pub fn tfmap(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    let (share, mut own) = ((negatives.len().max(1) as f32).recip(), [positive]);
    sigmoid(&mut own);
    negatives.iter_mut().for_each(|other| *other -= positive);
    sigmoid(negatives);
    let precision = own[0] * share * negatives.iter().sum::<f32>();
    negatives.iter_mut().for_each(|ahead| *ahead *= -own[0] * share * (1.0 - *ahead));
    (1.0 - precision, -precision * (1.0 - own[0]) - negatives.iter().sum::<f32>())
}

/// Negative sampling as in word2vec: `-ln σ(s - ln N) - Σ ln σ(ln N - nⱼ)`. The offset makes a score of 0
/// mean chance.
pub fn logistic(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    let offset = libm::logf(negatives.len().max(1) as f32);
    negatives.iter_mut().for_each(|negative| *negative -= offset);
    let mut own = [offset - positive];
    (softplus(&mut own) + softplus(negatives), -own[0])
}

/// Softmax cross-entropy: `-ln(eˢ / (eˢ + Σ exp nⱼ))`.
pub fn cross_entropy(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    if negatives.is_empty() {
        return (0.0, 0.0);
    }
    let mut behind = [softmax(negatives) - positive];
    let loss = softplus(&mut behind);
    negatives.iter_mut().for_each(|chance| *chance *= behind[0]);
    (loss, -behind[0])
}

/// Returns the negatives' scores and `σ(nⱼ - s)` for each, and replaces the negatives with their softmax
/// `pⱼ`.
fn softmax_weights(positive: f32, negatives: &mut [f32]) -> (Vec<f32>, Vec<f32>) {
    let (scores, mut ahead): (Vec<f32>, Vec<f32>) =
        negatives.iter().map(|&negative| (negative, negative - positive)).unzip();
    sigmoid(&mut ahead);
    softmax(negatives);
    (scores, ahead)
}

/// BPR-max: `-ln Σ pⱼ σ(s - nⱼ) + Σ pⱼ nⱼ²`, where `p` is the softmax of the negatives.
pub fn bpr_max(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    if negatives.is_empty() {
        return (0.0, 0.0);
    }
    let (scores, mut beaten) = softmax_weights(positive, negatives);
    beaten.iter_mut().for_each(|ahead| *ahead = 1.0 - *ahead);
    let squares: Vec<f32> = scores.iter().map(|score| score * score).collect();
    let (wins, penalty) = (dot(negatives, &beaten) + TINY, dot(negatives, &squares));
    let mut gradient = 0.0;
    for ((weight, beaten), score) in negatives.iter_mut().zip(beaten).zip(scores) {
        gradient -= *weight * beaten * (1.0 - beaten) / wins;
        *weight *= 1.0 - beaten * beaten / wins + score * (score + 2.0) - penalty;
    }
    (penalty - libm::logf(wins), gradient)
}

/// TOP1-max: `Σ pⱼ (σ(nⱼ - s) + σ(nⱼ²))`, where `p` is the softmax of the negatives.
pub fn top1_max(positive: f32, negatives: &mut [f32]) -> (f32, f32) {
    let (scores, ahead) = softmax_weights(positive, negatives);
    let mut penalties: Vec<f32> = scores.iter().map(|score| score * score).collect();
    sigmoid(&mut penalties);
    let (loss, mut gradient) = (dot(negatives, &ahead) + dot(negatives, &penalties), 0.0);
    for (((weight, ahead), penalty), score) in negatives.iter_mut().zip(ahead).zip(penalties).zip(scores) {
        gradient -= *weight * ahead * (1.0 - ahead);
        *weight *= ahead + penalty - loss + ahead * (1.0 - ahead) + 2.0 * score * penalty * (1.0 - penalty);
    }
    (loss, gradient)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_losses_of_a_worked_example() {
        let expected: [(Loss, f32); 4] =
            [(cross_entropy, 0.407_606), (bpr, 0.220_095), (bpr_max, 0.990_698), (top1_max, 0.897_588)];
        for (loss, value) in expected {
            assert!((loss(2.0, &mut [1.0, 0.0]).0 - value).abs() < 1e-5, "{value}");
        }
    }

    #[test]
    fn the_smoothed_average_precision_of_a_worked_example() {
        let precision: f32 = [2.0, 0.0].map(|score| 1.0 - tfmap(score, &mut [2.0, 0.0]).0).iter().sum();
        assert!((precision - 0.6179).abs() < 1e-4);
    }

    #[test]
    fn the_gradients_agree_with_finite_differences() {
        let scores = [0.7, -1.2, 0.3, 1.5, -0.1, 0.9];
        for loss in [bpr, warp, climf, tfmap, logistic, cross_entropy, bpr_max, top1_max] {
            let mut gradients = scores;
            gradients[0] = loss(scores[0], &mut gradients[1..]).1;
            for (index, gradient) in gradients.into_iter().enumerate() {
                let nudged = |nudge: f32| {
                    let mut scores = scores;
                    scores[index] += nudge;
                    loss(scores[0], &mut scores[1..]).0
                };
                assert!(
                    (gradient - (nudged(0.01) - nudged(-0.01)) / 0.02).abs() < 1e-3,
                    "{index}: {gradient}"
                );
            }
        }
    }
}
