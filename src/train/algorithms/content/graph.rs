//! Undirected graphs of items, normalised for random walks.

use crate::math::{Csr, Entry, sort_by_index};

/// `D^-½ (A + A') D^-½` for the directed `edges`, where `D` has each item's summed weights plus `shrinkage`.
pub fn normalised(edges: &Csr, shrinkage: f32) -> Csr {
    let backward = edges.transposed();
    let row = |item: u32| -> Vec<Entry> {
        let mut both = [edges.row(item), backward.row(item)].concat();
        sort_by_index(&mut both);
        both.chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|edge| edge.1).sum()))
            .collect()
    };
    let sum = Csr::from_rows(edges.width(), (0..edges.height() as u32).map(row));
    let roots: Vec<f32> = sum.iter().map(|row| (degree(row) + shrinkage).sqrt()).collect();
    sum.map(|from, (to, weight)| weight / (roots[from as usize] * roots[to as usize]))
}

pub fn degree(row: &[Entry]) -> f32 {
    row.iter().map(|edge| edge.1).sum()
}
