//! One table of vectors, in which the sum of some items' vectors points at the others of their history.
//!
//! No visitor has a vector of their own, so a new one is served just as the old ones were trained.

pub mod bpr;
mod features;
pub mod fm;
pub mod item2vec;

use features::Features;

use super::descent::loss::Loss;
use super::descent::{Learner, Sampler, Table};
use crate::math::{Accumulator, Entry, Random, Rows, add_scaled, dot};

/// The length of a vector at the start.
const START: f32 = 0.1;
/// The share of a profile that stands for the visitor, while the rest is to be found.
const KNOWN_SHARE: f32 = 0.6;
/// A step has at most this many targets, which bounds its time.
const MAX_TARGETS: usize = 256;

#[derive(Clone)]
enum Examples {
    /// Each is split at random. Columns past the items are traits, which are never targets.
    Profiles(Rows),
    /// An item finds those within a window around it.
    Runs { runs: Vec<Vec<u32>>, window: usize },
}

#[derive(Clone, Copy, PartialEq)]
enum Rivals {
    /// This many for each target, from items that the history lacks.
    Sampled(usize),
    /// The other targets. Scores then count from the mean of a sample, or all would rise together.
    Targets,
}

#[derive(Clone, Copy)]
struct Objective {
    loss: Loss,
    rivals: Rivals,
    /// The penalty on a vector's squared length, each time that it is drawn as a rival. All are drawn
    /// about equally often, so it tells most on items with few visitors.
    ridge: f32,
}

#[derive(Clone)]
struct Embedder {
    examples: Examples,
    objective: Objective,
    features: Features,
    sampler: Sampler,
    table: Table,
    order: Vec<u32>,
    is_own: Accumulator<()>,
}

impl Embedder {
    fn new(
        examples: Examples,
        objective: Objective,
        features: Features,
        sampler: Sampler,
        rank: usize,
        seed: u64,
    ) -> Self {
        let table = Table::random(features.count(), rank, START, &mut Random::new(seed));
        let table = table.keeping(|feature| features.is_trained(feature));
        Self {
            examples,
            objective,
            features,
            sampler,
            table,
            order: Vec::new(),
            is_own: Accumulator::default(),
        }
    }

    /// Makes `targets` outscore their rivals for the weighted sum of `known`.
    fn compare(&mut self, known: &[Entry], targets: &[u32], random: &mut Random) -> f32 {
        let Objective { loss: loss_of, rivals, ridge } = self.objective;
        let each = if let Rivals::Sampled(each) = rivals { each } else { 8 };
        // The targets share their rivals, and each reads its own stretch of them.
        let wanted = targets.len() + each - 1;
        let drawn = (0..2 * wanted).filter_map(|_| self.sampler.draw(random));
        let others: Vec<u32> = drawn.filter(|&item| self.is_own.get(item).is_none()).take(wanted).collect();
        let scored: Vec<u32> = [targets, &others].concat();
        let hides_ids = self.features.hides_ids(random);

        let mut visitor = vec![0.0; self.table.width()];
        for (feature, weight) in self.features.spread(known) {
            add_scaled(&mut visitor, weight, self.table.row(feature));
        }
        let score = |&item: &u32| -> f32 {
            let features = self.features.of(item, hides_ids).iter();
            features.map(|&(feature, weight)| weight * dot(&visitor, self.table.row(feature))).sum()
        };
        let scores: Vec<f32> = scored.iter().map(score).collect();
        let (mut loss, slopes) = judge(&scores, targets.len(), loss_of, rivals);

        let mut at_visitor = vec![0.0; visitor.len()];
        for (&item, &slope) in scored.iter().zip(&slopes).filter(|(_, slope)| **slope != 0.0) {
            for &(feature, weight) in self.features.of(item, hides_ids) {
                add_scaled(&mut at_visitor, slope * weight, self.table.row(feature));
                self.table.add_slope(feature, slope * weight, &visitor);
            }
        }
        for (feature, weight) in self.features.spread(known) {
            self.table.add_slope(feature, weight, &at_visitor);
        }
        for &item in others.iter().filter(|_| ridge > 0.0) {
            loss += self.table.penalise(item, ridge);
        }
        loss
    }

    fn learn_profile(&mut self, mut profile: Vec<Entry>, random: &mut Random) -> f32 {
        profile.iter().for_each(|entry| _ = self.is_own.entry(entry.0));
        let traits =
            profile.split_off(profile.partition_point(|entry| (entry.0 as usize) < self.features.items()));
        random.shuffle(&mut profile);
        let least = usize::from(traits.is_empty());
        if profile.len() <= least {
            return 0.0;
        }
        // With traits a visitor may be known by those alone, as a newcomer is.
        let share = if least == 0 && random.chance(0.2) { 0.0 } else { KNOWN_SHARE };
        let cut =
            ((profile.len() as f32 * share + random.unit() as f32) as usize).clamp(least, profile.len() - 1);
        let targets: Vec<u32> = profile.drain(cut..).take(MAX_TARGETS).map(|entry| entry.0).collect();
        profile.extend(traits);
        let length = profile.iter().map(|entry| entry.1 * entry.1).sum::<f32>().sqrt();
        profile.iter_mut().for_each(|entry| entry.1 /= length);
        self.compare(&profile, &targets, random)
    }

    fn learn_run(&mut self, run: &[u32], window: usize, random: &mut Random) -> f32 {
        run.iter().for_each(|&item| _ = self.is_own.entry(item));
        let around = |(position, &item): (usize, &u32)| {
            // Near neighbours count more, since every window holds them.
            let reach = 1 + random.below(window);
            let near = &run[position.saturating_sub(reach)..run.len().min(position + reach + 1)];
            let targets: Vec<u32> = near.iter().copied().filter(|&other| other != item).collect();
            if targets.is_empty() { 0.0 } else { self.compare(&[(item, 1.0)], &targets, random) }
        };
        run.iter().enumerate().map(around).sum()
    }
}

/// The loss of the first `targets` scores against their rivals, and the slope at every score.
fn judge(scores: &[f32], targets: usize, loss_of: Loss, rivals: Rivals) -> (f32, Vec<f32>) {
    let (mut loss, mut slopes, mut buffer) = (0.0, vec![0.0; scores.len()], Vec::new());
    let sampled = scores.len() - targets;
    let share = (sampled.max(1) as f32).recip();
    let zero = if rivals == Rivals::Targets { share * scores[targets..].iter().sum::<f32>() } else { 0.0 };
    for target in 0..targets {
        let span = match rivals {
            Rivals::Sampled(each) => {
                let first = targets + target.min(sampled.saturating_sub(each));
                first..scores.len().min(first + each)
            }
            Rivals::Targets => 0..targets,
        };
        buffer.clear();
        buffer.extend(scores[span.clone()].iter().map(|score| score - zero));
        let (own, slope) = loss_of(scores[target] - zero, &mut buffer);
        add_scaled(&mut slopes[span], 1.0, &buffer);
        (loss, slopes[target]) = (loss + own, slopes[target] + slope);
    }
    if rivals == Rivals::Targets {
        let total: f32 = slopes.iter().sum();
        slopes[targets..].fill(-total * share);
    }
    (loss, slopes)
}

impl Learner for Embedder {
    fn deal(&mut self, _: f32, random: &mut Random) -> usize {
        let count = match &self.examples {
            Examples::Profiles(profiles) => profiles.height(),
            Examples::Runs { runs, .. } => runs.len(),
        };
        self.order = (0..count as u32).collect();
        random.shuffle(&mut self.order);
        count
    }

    fn step(&mut self, index: usize, random: &mut Random) -> f32 {
        self.is_own.reset(self.features.count());
        match &self.examples {
            Examples::Profiles(profiles) => {
                self.learn_profile(profiles.row(self.order[index]).to_vec(), random)
            }
            Examples::Runs { runs, window } => {
                self.learn_run(&runs[self.order[index] as usize].clone(), *window, random)
            }
        }
    }

    fn tables(&mut self) -> Vec<&mut Table> {
        vec![&mut self.table]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::descent::{check_slopes, loss};

    #[test]
    fn the_slopes_agree_with_finite_differences() {
        // Items 0 to 7, and one trait.
        let rows = [[0, 1, 2, 3, 8], [2, 3, 4, 5, 6], [1, 4, 6, 7, 8]];
        let profiles = Rows::from_rows(9, rows.map(|row| row.map(|column| (column, 1.0)).to_vec()));
        let runs = Examples::Runs { runs: vec![vec![0, 1, 2], vec![3, 4, 3, 5], vec![6, 7]], window: 2 };
        let attributes = Rows::from_rows(2, (0..8).map(|item| vec![(item % 2, 0.5)]));
        for (examples, loss, rivals) in [
            (Examples::Profiles(profiles.clone()), loss::bpr as Loss, Rivals::Sampled(2)),
            (Examples::Profiles(profiles.clone()), loss::climf, Rivals::Targets),
            (runs, loss::logistic, Rivals::Sampled(3)),
        ] {
            let features = Features::new(&[1.0; 9], 8, &attributes);
            let (objective, sampler) =
                (Objective { loss, rivals, ridge: 0.1 }, Sampler::new(vec![1.0; 8], 0.0));
            check_slopes(Embedder::new(examples, objective, features, sampler, 3, 0));
        }
    }
}
