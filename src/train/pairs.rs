//! Counts pairs of items within visits, a row at a time, and applies the visitor floor to them.

use super::Progress;
use crate::data::{Dataset, Visit};
use crate::math::{Accumulator, Entry, Rows, parallel};
use crate::model::Graph;

/// The distinct items of some steps, sorted, each with its strongest interest.
pub fn basket<'a>(steps: impl IntoIterator<Item = &'a Entry>) -> Vec<Entry> {
    let mut items: Vec<Entry> = steps.into_iter().copied().collect();
    items.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    items.dedup_by_key(|entry| entry.0);
    items
}

#[derive(Clone, Copy, Default)]
struct Tally {
    weight: f32,
    visitors: u32,
    last_visitor: Option<u32>,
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
        let tally = self.tallies.entry(target);
        tally.weight += weight;
        tally.visitors += u32::from(tally.last_visitor.replace(self.visitor) != Some(self.visitor));
    }
}

/// Builds a graph through an index of where each item occurs.
///
/// `collect(steps, position, pairs)` adds the pairs of one occurrence. `finish(occurrences, sums)`
/// makes an item's row from the sums of the pairs that enough distinct visitors stand behind.
pub fn graph(
    data: &Dataset,
    visits: &[&Visit],
    progress: Progress,
    collect: impl Fn(&[Entry], usize, &mut Pairs) + Sync,
    finish: impl Fn(usize, Vec<Entry>) -> Vec<Entry> + Sync,
) -> Graph {
    let items = data.catalogue.len();
    // With each visitor's occurrences together, a change of visitor is a new visitor.
    let mut visits = visits.to_vec();
    visits.sort_by_key(|visit| visit.visitor);
    let mut occurrences: Vec<Vec<(u32, u32)>> = vec![Vec::new(); items];
    for (index, visit) in (0..).zip(&visits) {
        for (position, step) in (0..).zip(&visit.steps) {
            occurrences[step.0 as usize].push((index, position));
        }
    }
    let rows = parallel::map(items, progress, |pairs: &mut Pairs, item| {
        let occurrences = &occurrences[item as usize];
        pairs.tallies.reset(items);
        for &(index, position) in occurrences {
            let visit = visits[index as usize];
            pairs.visitor = visit.visitor;
            collect(&visit.steps, position as usize, pairs);
        }
        let common = pairs.tallies.iter().filter(|(_, tally)| tally.visitors >= data.min_visitors);
        finish(occurrences.len(), common.map(|(target, tally)| (target, tally.weight)).collect())
    });
    Graph(Rows::from_rows(items, rows))
}
