//! Counts pairs of items within visits, a row at a time, and applies the visitor floor to them.

use super::{Progress, coarse};
use crate::data::{Dataset, Order, Visit};
use crate::math::{Accumulator, Entry, Rows, parallel};

/// How often one visitor counts for an item or a pair, however often they repeat it.
pub const MAX_REPEATS: u8 = 4;

#[derive(Clone, Copy, Default)]
struct Tally {
    weight: f32,
    visitors: u32,
    last_visitor: Option<u32>,
    repeats: u8,
}

impl Tally {
    #[inline]
    fn add(&mut self, visitor: u32, weight: f32) {
        if self.last_visitor.replace(visitor) != Some(visitor) {
            (self.visitors, self.repeats) = (self.visitors + 1, 0);
        }
        if self.repeats < MAX_REPEATS {
            (self.weight, self.repeats) = (self.weight + weight, self.repeats + 1);
        }
    }
}

/// Collects the pairs that start at one item.
#[derive(Default)]
pub struct Pairs {
    tallies: Accumulator<Tally>,
    visitor: u32,
}

impl Pairs {
    #[inline]
    pub fn add(&mut self, target: u32, weight: f32) {
        self.tallies.entry(target).add(self.visitor, weight);
    }
}

/// One step of one visit.
pub struct Occurrence<'a> {
    pub steps: &'a [Entry],
    pub position: usize,
    pub order: Order,
    /// From 0 for the oldest visit to 1 for the newest.
    pub newness: f32,
}

/// What is counted of one item. For private data the numbers are coarse.
pub struct Counts {
    pub item: u32,
    pub occurrences: f32,
    /// The sums of the pairs that enough distinct visitors stand behind.
    pub pairs: Vec<Entry>,
}

/// Where each item occurs.
pub struct Index<'a> {
    visits: &'a [&'a Visit],
    is_private: bool,
    /// By item: the visit and the position in it. With each visitor's together, a change of visitor
    /// is a new visitor.
    occurrences: Vec<Vec<(u32, u32)>>,
}

impl<'a> Index<'a> {
    /// `visits` are oldest first.
    pub fn new(data: &Dataset, visits: &'a [&'a Visit]) -> Self {
        let mut by_visitor: Vec<u32> = (0..visits.len() as u32).collect();
        by_visitor.sort_by_key(|&index| visits[index as usize].visitor);
        let mut occurrences = vec![Vec::new(); data.catalogue.len()];
        for index in by_visitor {
            for (position, step) in (0..).zip(&visits[index as usize].steps) {
                occurrences[step.0 as usize].push((index, position));
            }
        }
        Self { visits, is_private: data.is_private(), occurrences }
    }

    /// `collect` adds the pairs of one occurrence, and `finish` makes an item's row from its counts.
    pub fn rows(
        &self,
        min_visitors: u32,
        progress: Progress,
        collect: impl Fn(&Occurrence, &mut Pairs) + Sync,
        finish: impl Fn(Counts) -> Vec<Entry> + Sync,
    ) -> Rows {
        let items = self.occurrences.len();
        let published = |count: f32| if self.is_private { coarse::count(count) } else { count };
        let rows = parallel::map(items, progress, |pairs: &mut Pairs, item| {
            pairs.tallies.reset(items);
            let mut own = Tally::default();
            for &(index, position) in &self.occurrences[item as usize] {
                let Visit { visitor, order, steps } = self.visits[index as usize];
                let newness = (index + 1) as f32 / self.visits.len() as f32;
                pairs.visitor = *visitor;
                own.add(*visitor, 1.0);
                collect(&Occurrence { steps, position: position as usize, order: *order, newness }, pairs);
            }
            let common = pairs.tallies.iter().filter(|(_, tally)| tally.visitors >= min_visitors);
            let pairs = common.map(|(target, tally)| (target, published(tally.weight))).collect();
            finish(Counts { item, occurrences: published(own.weight), pairs })
        });
        Rows::from_rows(items, rows)
    }
}
