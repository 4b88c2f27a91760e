//! The learnt ranker: a small network that scores each candidate from its features, and a softmax over them.

use wide::{bytemuck, f32x4};

use super::candidates::{CANDIDATE_COUNT, COMMON_FEATURES, Candidates, TERM_FEATURES};
use super::codec::{Reader, Writer, require};
use super::{ModelError, Prior};
use crate::math::Entry;

/// The byte before a ranker in a file.
const NONE: u8 = 0;
/// Up to format 2, each layer was a term and no places were kept for popular items.
const BY_LAYER: u8 = 1;
const BY_TERM: u8 = 2;
/// The units that are computed at a time.
const LANES: usize = 16;

/// A linear term and a few ReLU units.
#[derive(Debug, Clone)]
pub struct Network {
    /// The weights of the linear term, then those of each unit. The first feature is always 1.
    pub inputs: Vec<f32>,
    pub outputs: Vec<f32>,
}

impl Network {
    pub fn width(&self) -> usize {
        self.inputs.len() / (self.outputs.len() + 1)
    }

    /// The score of each row of features.
    pub fn scores(&self, features: &[f32]) -> Vec<f32> {
        let width = self.width().max(1);
        let mut scores = vec![0.0; features.len() / width];
        for (block, weights) in self.inputs.chunks(LANES * width).enumerate() {
            // Each unit of a block gets a lane. The linear term is a unit that is never cut off.
            let (mut inputs, mut outputs, mut floors) =
                (vec![[0.0; LANES]; width], [1.0; LANES], [0.0; LANES]);
            for (lane, weights) in weights.chunks(width).enumerate() {
                inputs.iter_mut().zip(weights).for_each(|(line, &weight)| line[lane] = weight);
                match (block * LANES + lane).checked_sub(1) {
                    Some(unit) => outputs[lane] = self.outputs.get(unit).copied().unwrap_or(0.0),
                    None => floors[lane] = f32::MIN,
                }
            }
            let [outputs, floors]: [[f32x4; 4]; 2] = bytemuck::cast([outputs, floors]);
            for (score, row) in scores.iter_mut().zip(features.chunks(width)) {
                // The engine is compiled for size, which would leave an iterator's calls in this loop.
                let ([mut a, mut b, mut c, mut d], mut at) = ([f32x4::ZERO; 4], 0);
                while at < width {
                    let (line, value): ([f32x4; 4], _) = (bytemuck::cast(inputs[at]), f32x4::splat(row[at]));
                    (a, b, c, d) =
                        (a + line[0] * value, b + line[1] * value, c + line[2] * value, d + line[3] * value);
                    at += 1;
                }
                let [a, b, c, d] = (a.fast_max(floors[0]) * outputs[0]
                    + b.fast_max(floors[1]) * outputs[1]
                    + c.fast_max(floors[2]) * outputs[2]
                    + d.fast_max(floors[3]) * outputs[3])
                    .to_array();
                *score += a + b + c + d;
            }
        }
        scores
    }
}

/// Turns the layers' scores of each candidate into the probability that it is chosen next.
#[derive(Debug, Clone)]
pub struct Ranker {
    pub priors: Vec<Prior>,
    /// How many places among the candidates are kept for popular items, after a history of one item.
    pub popular_places: usize,
    /// It reads the model's first layers, and the others are added to its scores. Each of its terms is the sum of
    /// some neighbouring layers, and this says of how many.
    pub terms: Vec<usize>,
    pub network: Network,
}

impl Ranker {
    /// How many of the model's layers it reads.
    pub fn layers(&self) -> usize {
        self.terms.iter().sum()
    }

    /// The logarithms of each item's visitors in the slow and the fast trend. A model of visits has them first, and
    /// one with links has three other priors.
    pub fn trends(&self) -> Option<&[Prior; 2]> {
        self.priors.first_chunk().filter(|_| self.priors.len() != 3)
    }

    /// The probabilities of the first [`CANDIDATE_COUNT`] candidates add up to 1, so a longer list changes
    /// none.
    pub fn probabilities(&self, candidates: &Candidates) -> Vec<Entry> {
        let mut probabilities = candidates.items.clone();
        let scores = self.network.scores(&candidates.features);
        probabilities.iter_mut().zip(scores).for_each(|(entry, score)| entry.1 = score);
        let best = probabilities.iter().take(CANDIDATE_COUNT).fold(f32::MIN, |best, entry| best.max(entry.1));
        probabilities.iter_mut().for_each(|entry| entry.1 = libm::exp2f((entry.1 - best).min(0.0)));
        let total: f32 = probabilities.iter().take(CANDIDATE_COUNT).map(|entry| entry.1).sum();
        probabilities.iter_mut().for_each(|entry| entry.1 /= total);
        probabilities
    }

    pub(super) fn write(ranker: Option<&Self>, out: &mut Writer) {
        let Some(Self { terms, priors, popular_places, network }) = ranker else { return out.byte(NONE) };
        out.tagged(BY_TERM).whole(*popular_places);
        out.whole(terms.len());
        terms.iter().for_each(|&len| out.byte(len as u8));
        out.whole(priors.len());
        priors.iter().for_each(|prior| prior.write(out));
        out.whole(network.outputs.len());
        network.outputs.iter().chain(&network.inputs).for_each(|&weight| out.real(weight));
    }

    pub(super) fn read(
        input: &mut Reader,
        items: usize,
        all_layers: usize,
    ) -> Result<Option<Self>, ModelError> {
        let (popular_places, terms): (_, Vec<usize>) = match input.byte()? {
            NONE => return Ok(None),
            BY_LAYER => (0, vec![1; input.count()?]),
            BY_TERM => (input.whole()?, input.block()?.iter().map(|&len| len.into()).collect()),
            _ => return Err(ModelError::Damaged),
        };
        let prior_count = input.whole()?;
        require(terms.len() <= all_layers && terms.iter().sum::<usize>() <= all_layers)?;
        require(prior_count <= 16 && popular_places < CANDIDATE_COUNT)?;
        let mut priors = Vec::new();
        for _ in 0..prior_count {
            priors.push(Prior::read(input, items)?);
        }
        let units = input.count()?;
        let width = COMMON_FEATURES + prior_count + TERM_FEATURES * terms.len();
        let (outputs, inputs) = (input.reals(units)?, input.reals(width.saturating_mul(units + 1))?);
        Ok(Some(Self { priors, popular_places, terms, network: Network { inputs, outputs } }))
    }
}
