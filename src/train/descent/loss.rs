//! Ranking losses. Each compares the score of a target with those of its rivals.

use crate::math::dot;
use crate::math::vector::{sigmoid, softmax};

/// Returns the loss and its slope at the target, and replaces each rival with the slope at it.
pub type Loss = fn(target: f32, rivals: &mut [f32]) -> (f32, f32);

/// Keeps a logarithm finite.
const TINY: f32 = 1e-30;

/// `sum(ln(1 + e^x))`, with each `x` replaced by the slope at it.
fn softplus(values: &mut [f32]) -> f32 {
    // Logarithms are the dear part, so four share one. Far above zero the function is a line.
    const LINEAR: f32 = 15.0;
    let mut sum: f32 = values.iter().map(|value| (value - LINEAR).max(0.0)).sum();
    values.iter_mut().for_each(|value| *value = -value.min(LINEAR));
    sigmoid(values);
    sum -= values.chunks(4).map(|four| libm::logf(four.iter().product())).sum::<f32>();
    values.iter_mut().for_each(|value| *value = 1.0 - *value);
    sum
}

/// Bayesian personalised ranking: the mean of `-ln sigmoid(target - rival)`.
pub fn bpr(target: f32, rivals: &mut [f32]) -> (f32, f32) {
    let share = (rivals.len().max(1) as f32).recip();
    rivals.iter_mut().for_each(|rival| *rival -= target);
    let loss = softplus(rivals);
    rivals.iter_mut().for_each(|slope| *slope *= share);
    (loss * share, -rivals.iter().sum::<f32>())
}

/// WARP: a hinge on the first rival that comes within 1 of the target. The sooner it is found, the
/// worse the target's rank, and the more it weighs.
pub fn warp(target: f32, rivals: &mut [f32]) -> (f32, f32) {
    let found = rivals.iter().copied().enumerate().find(|&(_, rival)| rival + 1.0 > target);
    rivals.fill(0.0);
    let Some((tries, rival)) = found else { return (0.0, 0.0) };
    let weight =
        libm::logf(1.0 + rivals.len() as f32 / (tries + 1) as f32) / libm::logf(1.0 + rivals.len() as f32);
    rivals[tries] = weight;
    (weight * (rival + 1.0 - target), -weight)
}

/// CLiMF, a bound on the reciprocal rank. Its rivals are the visitor's other items.
pub fn climf(target: f32, rivals: &mut [f32]) -> (f32, f32) {
    let ((loss, slope), mut own) = (bpr(target, rivals), [-target]);
    (loss + softplus(&mut own), slope - own[0])
}

/// Word2vec's negative sampling, with the offset that makes a score of 0 mean chance.
pub fn logistic(target: f32, rivals: &mut [f32]) -> (f32, f32) {
    let offset = libm::logf(rivals.len().max(1) as f32);
    rivals.iter_mut().for_each(|rival| *rival -= offset);
    let mut own = [offset - target];
    (softplus(&mut own) + softplus(rivals), -own[0])
}

pub fn cross_entropy(target: f32, rivals: &mut [f32]) -> (f32, f32) {
    if rivals.is_empty() {
        return (0.0, 0.0);
    }
    let mut behind = [softmax(rivals) - target];
    let loss = softplus(&mut behind);
    rivals.iter_mut().for_each(|chance| *chance *= behind[0]);
    (loss, -behind[0])
}

/// The rivals' scores, and `sigmoid(rival - target)` for each. The rivals become their softmax.
fn weigh(target: f32, rivals: &mut [f32]) -> (Vec<f32>, Vec<f32>) {
    let (scores, mut ahead): (Vec<f32>, Vec<f32>) =
        rivals.iter().map(|&rival| (rival, rival - target)).unzip();
    sigmoid(&mut ahead);
    softmax(rivals);
    (scores, ahead)
}

/// BPR against the likeliest rivals, whose scores are also held near zero.
pub fn bpr_max(target: f32, rivals: &mut [f32]) -> (f32, f32) {
    if rivals.is_empty() {
        return (0.0, 0.0);
    }
    let (scores, mut beaten) = weigh(target, rivals);
    beaten.iter_mut().for_each(|ahead| *ahead = 1.0 - *ahead);
    let squares: Vec<f32> = scores.iter().map(|score| score * score).collect();
    let (wins, size) = (dot(rivals, &beaten) + TINY, dot(rivals, &squares));
    let mut slope = 0.0;
    for ((weight, beaten), score) in rivals.iter_mut().zip(beaten).zip(scores) {
        slope -= *weight * beaten * (1.0 - beaten) / wins;
        *weight *= 1.0 - beaten * beaten / wins + score * (score + 2.0) - size;
    }
    (size - libm::logf(wins), slope)
}

/// The rank among the likeliest rivals, whose scores are also held near zero.
pub fn top1_max(target: f32, rivals: &mut [f32]) -> (f32, f32) {
    let (scores, ahead) = weigh(target, rivals);
    let mut sizes: Vec<f32> = scores.iter().map(|score| score * score).collect();
    sigmoid(&mut sizes);
    let (loss, mut slope) = (dot(rivals, &ahead) + dot(rivals, &sizes), 0.0);
    for (((weight, ahead), size), score) in rivals.iter_mut().zip(ahead).zip(sizes).zip(scores) {
        slope -= *weight * ahead * (1.0 - ahead);
        *weight *= ahead + size - loss + ahead * (1.0 - ahead) + 2.0 * score * size * (1.0 - size);
    }
    (loss, slope)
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
    fn the_slopes_agree_with_finite_differences() {
        let scores = [0.7, -1.2, 0.3, 1.5, -0.1, 0.9];
        for loss in [bpr, warp, climf, logistic, cross_entropy, bpr_max, top1_max] {
            let mut slopes = scores;
            slopes[0] = loss(scores[0], &mut slopes[1..]).1;
            for (index, slope) in slopes.into_iter().enumerate() {
                let nudged = |nudge: f32| {
                    let mut scores = scores;
                    scores[index] += nudge;
                    loss(scores[0], &mut scores[1..]).0
                };
                assert!((slope - (nudged(0.01) - nudged(-0.01)) / 0.02).abs() < 1e-3, "{index}: {slope}");
            }
        }
    }
}
