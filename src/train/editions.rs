//! Groups items by their twins, and lets the visits of a page count for its twins in other editions.
//!
//! A new version of some docs has no visitors, and a translation has few. So each page takes the popularity of
//! its most visited twin, and in each graph of visits the mean of its twins' rows:
//!
//! ```text
//! W(i, j) = Σ over twins t of i  popularity(t) · W(t, a twin of j) / Σ popularity(t)
//! ```
//!
//! This reads only the trained model, so it keeps the visitor floor and any differential privacy. Parts other
//! than graphs are left as they are.

use std::collections::{BTreeMap, HashMap};

use crate::core::{Card, Edition};
use crate::math::{Csr, Entry, keep_largest};
use crate::model::{Graph, Model, Part, Prior};

/// The weight of a row whose item has no published popularity.
const MIN_WEIGHT: f32 = 1e-6;

pub fn share_visits(model: &mut Model) {
    let Model { catalogue, popularity, blend, .. } = model;
    if catalogue.cards().iter().all(|card| card.twins.is_none()) {
        return;
    }
    let twins = Twins::of(catalogue.cards());
    for layer in blend.layers.iter_mut().filter(|layer| !layer.relation.is_from_catalogue()) {
        if let Part::Graph(Graph(rows)) = &mut layer.part {
            *rows = twins.shared_rows(rows, popularity);
        }
    }
    let most_visited = |group: &Vec<u32>| {
        let visited = group.iter().copied().filter(|&item| popularity.of(item) > 0.0);
        visited.max_by(|&a, &b| popularity.of(a).total_cmp(&popularity.of(b)))
    };
    let sources: Vec<Option<u32>> = twins.groups.iter().map(most_visited).collect();
    for prior in blend.ranker.iter_mut().flat_map(|ranker| &mut ranker.priors).chain([popularity]) {
        let value = |(item, &group): (u32, &u32)| prior.of(sources[group as usize].unwrap_or(item));
        *prior = Prior((0..).zip(&twins.group_of).map(value).collect());
    }
}

/// The items in groups of twins. An item without twins is a group of its own.
pub fn twin_groups(cards: &[Card]) -> Vec<Vec<u32>> {
    let (mut groups, mut numbers) = (Vec::<Vec<u32>>::new(), HashMap::new());
    for (item, card) in (0..).zip(cards) {
        let next = groups.len();
        let group = card.twins.map_or(next, |key| *numbers.entry(key).or_insert(next));
        groups.resize(next.max(group + 1), Vec::new());
        groups[group].push(item);
    }
    groups
}

/// For each item, how many items its edition has.
pub fn edition_sizes(cards: &[Card]) -> Vec<usize> {
    let mut counts = HashMap::<Edition, usize>::new();
    cards.iter().for_each(|card| *counts.entry(Edition::of(card)).or_default() += 1);
    let size = |edition: &Edition| {
        counts.iter().filter(|(other, _)| edition.includes(other)).map(|(_, count)| count).sum()
    };
    let sizes: HashMap<&Edition, usize> = counts.keys().map(|edition| (edition, size(edition))).collect();
    cards.iter().map(|card| sizes[&Edition::of(card)]).collect()
}

struct Twins<'a> {
    cards: &'a [Card],
    groups: Vec<Vec<u32>>,
    group_of: Vec<u32>,
}

impl<'a> Twins<'a> {
    fn of(cards: &'a [Card]) -> Self {
        let (groups, mut group_of) = (twin_groups(cards), vec![0; cards.len()]);
        for (group, items) in (0..).zip(&groups) {
            items.iter().for_each(|&item| group_of[item as usize] = group);
        }
        Self { cards, groups, group_of }
    }

    fn shared_rows(&self, rows: &Csr, popularity: &Prior) -> Csr {
        let means: Vec<Vec<Entry>> =
            self.groups.iter().map(|group| self.mean_row(group, rows, popularity)).collect();
        let row = |(card, &group): (&Card, &u32)| {
            let edition = Edition::of(card);
            let in_edition = |&(to, weight): &Entry| {
                let mut twins = self.groups[to as usize].iter().filter(|_| to != group);
                Some((*twins.find(|&&twin| edition.has(&self.cards[twin as usize]))?, weight))
            };
            means[group as usize].iter().filter_map(in_edition).collect()
        };
        Csr::from_rows(rows.width(), self.cards.iter().zip(&self.group_of).map(row))
    }

    /// A group's edges to other groups. It has no more of them than its longest row.
    fn mean_row(&self, group: &[u32], rows: &Csr, popularity: &Prior) -> Vec<Entry> {
        let (mut sums, mut total, mut longest) = (BTreeMap::<u32, f32>::new(), 0.0, 0);
        for &item in group.iter().filter(|&&item| !rows.row(item).is_empty()) {
            let weight = popularity.of(item).max(MIN_WEIGHT);
            (total, longest) = (total + weight, longest.max(rows.row(item).len()));
            for &(to, value) in rows.row(item) {
                *sums.entry(self.group_of[to as usize]).or_default() += weight * value;
            }
        }
        let mut mean = sums.into_iter().map(|(to, sum)| (to, sum / total)).collect();
        keep_largest(&mut mean, longest);
        mean
    }
}
