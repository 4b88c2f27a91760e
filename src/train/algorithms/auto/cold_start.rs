//! Item cold start: a place in the lists for items that are too new to have visitors.

use crate::core::DATE;
use crate::dataset::Dataset;
use crate::math::{Csr, Entry, keep_largest, largest};
use crate::model::{Graph, Layer, Part, Relation};
use crate::train::item_sums;

/// A new item is shown in the lists of this many similar items.
const LISTS_PER_NEW_ITEM: usize = 5;
/// One list shows at most this many new items.
const NEW_ITEMS_PER_LIST: usize = 2;
/// The layer's weight, as a chance of being chosen. It is enough for the first few places.
const WEIGHT: f32 = 0.1;
/// Where more than one item in this many has no visitors, only a date can tell that one is new.
const NEW_ONE_IN: usize = 10;

/// Edges to each new item from the items that are most similar to it in content.
pub fn layer(data: &Dataset, similar: &Csr) -> Option<Layer> {
    let mut rows: Vec<Vec<Entry>> = vec![Vec::new(); similar.height()];
    for item in new_items(data) {
        let nearest = largest(similar.row(item), LISTS_PER_NEW_ITEM);
        nearest.iter().for_each(|&(other, similarity)| rows[other as usize].push((item, similarity)));
    }
    for row in &mut rows {
        keep_largest(row, NEW_ITEMS_PER_LIST);
        row.iter_mut().for_each(|entry| entry.1 = 1.0);
    }
    let rows = Csr::from_rows(similar.height(), rows);
    let has_any = !rows.entries().is_empty();
    has_any.then_some(Layer {
        part: Part::Graph(Graph(rows)),
        relation: Relation::New,
        weight: WEIGHT,
        decay: 0.0,
    })
}

fn new_items(data: &Dataset) -> Vec<u32> {
    let is_visited: Vec<bool> = item_sums::sums(data).iter().map(|sums| sums.visitors > 0.0).collect();
    let (visited, mut unvisited): (Vec<u32>, Vec<u32>) =
        (0..is_visited.len() as u32).partition(|&item| is_visited[item as usize]);
    let date = |item: &u32| data.catalogue.card(*item).values(DATE).next();
    let mut dates: Vec<&str> = visited.iter().filter_map(date).collect();
    dates.sort_unstable();
    // Newer than nine in ten of the visited items.
    let recent = dates.get(dates.len() - dates.len().div_ceil(NEW_ONE_IN));
    let are_few = NEW_ONE_IN * unvisited.len() <= is_visited.len().max(NEW_ONE_IN);
    unvisited.retain(|item| {
        date(item).zip(recent).map_or(are_few && !visited.is_empty(), |(date, recent)| date >= *recent)
    });
    unvisited
}
