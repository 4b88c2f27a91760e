//! Products of item columns, with the visitor floor: all that factors and EASE learn from.

use super::Progress;
use crate::math::{Accumulator, Entry, Rows, keep_strongest, parallel};

/// The entries of the whole matrix, which bounds its memory. Each row keeps its strongest.
const MAX_ENTRIES: usize = 30_000_000;
const MIN_ROW: usize = 100;

/// `X'X` for a matrix of visitors by items, without the pairs that too few visitors share.
pub fn floored(matrix: &Rows, min_visitors: u32, progress: Progress) -> Rows {
    let (by_item, items) = (matrix.transposed(), matrix.width());
    let longest = (MAX_ENTRIES / items.max(1)).max(MIN_ROW);
    let rows = parallel::map(items, progress, |sums: &mut Accumulator<(f32, u32)>, item| {
        sums.reset(items);
        for &(visitor, own) in by_item.row(item) {
            for &(other, value) in matrix.row(visitor) {
                let (sum, visitors) = sums.entry(other);
                (*sum, *visitors) = (*sum + own * value, *visitors + 1);
            }
        }
        let common = sums.iter().filter(|(_, (_, visitors))| *visitors >= min_visitors);
        let mut row: Vec<Entry> = common.map(|(other, (sum, _))| (other, sum)).collect();
        if row.len() > longest {
            keep_strongest(&mut row, longest);
        }
        row
    });
    Rows::from_rows(items, rows)
}
