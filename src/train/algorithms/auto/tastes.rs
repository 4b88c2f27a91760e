//! The parts that learn lasting tastes from whole histories, at a bounded cost.
//!
//! EASE finds what an item adds beyond all the others, which suits a long history. After one item, the plain
//! chance `P(j | i) = (X'X)ᵢⱼ / (X'X)ᵢᵢ` is the better guess, so a few factors hold that too.

use ndarray::Array2;

use crate::core::{Progress, part_of};
use crate::dataset::Dataset;
use crate::math::training::svd;
use crate::math::{Entry, Random, value_at};
use crate::model::{Factors, Layer, Part, Relation};
use crate::train::algorithms::ease::{self, Ease};
use crate::train::{factors, rounding};

/// Factors take bytes for every item. With more items, a model that also has graphs could pass the format's limit.
pub const MAX_ITEMS: usize = 250_000;
/// From a larger log, whole visitors are sampled until about this many steps are left.
const MAX_STEPS: usize = 20_000_000;

const RANK: usize = 24;
const ITERATIONS: usize = 4;
const LEVELS: i8 = 15;
/// Added to an item's visitors, so that a rare item's chances are not taken at their word.
const SHRINKAGE: f32 = 5.0;
/// The chances do not add up to 1 as those of a next step do, so they are scaled down.
const WEIGHT: f32 = 0.01;

pub fn layers(data: &Dataset, seed: u64, progress: Progress) -> Vec<Layer> {
    let one_in = data.visits.steps().div_ceil(MAX_STEPS);
    let is_sampled = |index| Random::new(data.visits.get(index).visitor.into()).below(one_in) == 0;
    let sample = (one_in > 1 || data.interest.rows() == 0)
        .then(|| data.of_visits(&data.visits, is_sampled).with_interest());
    let data = sample.as_ref().unwrap_or(data);

    let gram = ease::weighted_gram(data, &mut part_of(progress, 0, 3));
    let mut layers = Vec::from(Ease::default().layers(data, &gram, seed, &mut part_of(progress, 1, 3)));
    let part = Part::Factors(chances(gram, seed, &mut part_of(progress, 2, 3)));
    layers.push(Layer { part, relation: Relation::Similar, weight: WEIGHT, decay: 1.0 });
    layers
}

/// Factors of `P(j | i)`. Each item is scaled by the fourth root of its visitors for the decomposition, so that
/// the factors serve the rare items too.
fn chances(mut gram: Vec<Vec<Entry>>, seed: u64, progress: Progress) -> Factors {
    let diagonal = |(item, row): (u32, &Vec<Entry>)| rounding::count(value_at(row, item).unwrap_or(0.0));
    let visitors: Vec<f32> = (0..).zip(&gram).map(diagonal).collect();
    let rank = factors::rank(None, RANK, &visitors);
    let visitors: Vec<f32> = visitors.iter().map(|visitors| visitors + SHRINKAGE).collect();
    let scales: Vec<f32> = visitors.iter().map(|visitors| visitors.sqrt().sqrt()).collect();
    for (row, scale) in gram.iter_mut().zip(&scales) {
        row.iter_mut().for_each(|(other, sum)| *sum /= scale * scales[*other as usize]);
    }
    let svd = svd::of_gram(gram, rank, ITERATIONS, &mut Random::new(seed), progress);
    let value = |(item, factor): (usize, usize)| {
        svd.vectors[[item, factor]] * svd.values[factor] * f64::from(scales[item] / visitors[item])
    };
    Factors::new(&Array2::from_shape_fn(svd.vectors.dim(), value), LEVELS).with_gains(&visitors)
}
