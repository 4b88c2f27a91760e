//! Networks that rebuild a profile from a narrow layer. All three are served by one layer of tanh units.

pub mod multinomial;
pub mod rbm;

use super::descent::Slate;
use super::{Setting, Settings, latent};
use crate::math::{Entry, Random, Rows};
use crate::model::{Blend, Dense, Factors, Folded, Part, Prior, Relation, Rule};

const NEGATIVES: Setting = Setting::whole(
    "negatives",
    "Items that a batch is scored on besides its own; all, if there are no more",
    100_000,
    1024,
);
const DECAY: Setting = Setting::decay(1.0);
const MAX_BATCH: usize = 128;

/// The profiles, dealt out in batches.
#[derive(Clone)]
struct Batches {
    profiles: Rows,
    order: Vec<u32>,
    slate: Slate,
}

impl Batches {
    fn new(profiles: Rows, settings: &Settings) -> Self {
        let slate = Slate::new(profiles.column_counts(), settings.whole(&NEGATIVES));
        Self { profiles, order: Vec::new(), slate }
    }

    fn size(&self) -> usize {
        (self.profiles.height() / 16).clamp(1, MAX_BATCH)
    }

    fn deal(&mut self, random: &mut Random) -> usize {
        self.order = (0..self.profiles.height() as u32).collect();
        random.shuffle(&mut self.order);
        self.order.len().div_ceil(self.size())
    }

    /// The profiles of a batch, and the items to score them on.
    fn take(&mut self, index: usize, random: &mut Random) -> (Vec<&[Entry]>, &Slate) {
        let members = self.order.iter().skip(index * self.size()).take(self.size());
        let batch: Vec<&[Entry]> = members.map(|&row| self.profiles.row(row)).collect();
        self.slate.draw(&batch.iter().copied().flatten().map(|entry| entry.0).collect::<Vec<_>>(), random);
        (batch, &self.slate)
    }
}

fn blend(dense: Dense, factors: Factors, baseline: Prior, settings: &Settings) -> Blend {
    let folded = Folded { rule: Rule::Dense(dense), factors, baseline };
    latent::blend(Part::Folded(Box::new(folded)), Relation::Similar, settings.number(&DECAY))
}
