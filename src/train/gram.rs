//! Products of item columns, with the visitor floor: all that kNN, factors and EASE learn from.

use super::Progress;
use crate::math::{Entry, Rows, keep_strongest, parallel, sort_by_index};

/// The entries of the whole matrix, which bounds its memory. Each row keeps its strongest.
const MAX_ENTRIES: usize = 30_000_000;
const MIN_ROW: usize = 100;

/// A product and its visitors. Both are floats, so that one instruction adds to the two.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Cell([f32; 2]);

#[derive(Default)]
struct Scratch {
    cells: Vec<Cell>,
    row: Vec<Entry>,
}

/// Whether [`floored`] may leave out weak entries, with this many items.
pub fn may_cut_rows(items: usize) -> bool {
    items.saturating_mul(items) > MAX_ENTRIES
}

/// `X'X` for a matrix of visitors by items, without the pairs that too few visitors share.
pub fn floored(matrix: &Rows, min_visitors: u32, progress: Progress) -> Rows {
    let longest = (MAX_ENTRIES / matrix.width().max(1)).max(MIN_ROW);
    let rows = map_rows(matrix, min_visitors, progress, |_, row| {
        if row.len() > longest {
            keep_strongest(row, longest);
            sort_by_index(row);
        }
        row.clone()
    });
    Rows::joined(matrix.width(), rows)
}

/// `finish(item, row)` for each row of that matrix, which is never held whole.
pub fn map_rows<T: Send>(
    matrix: &Rows,
    min_visitors: u32,
    progress: Progress,
    finish: impl Fn(u32, &mut Vec<Entry>) -> T + Sync,
) -> Vec<T> {
    let (by_item, items, floor) = (matrix.transposed(), matrix.width(), min_visitors.max(1) as f32);
    parallel::map(items, progress, |Scratch { cells, row }, item| {
        cells.resize(items, Cell::default());
        let (visitors, mut work) = (by_item.row(item), 0);
        for &(visitor, own) in visitors {
            work += add_row(cells, matrix.row(visitor), own);
        }
        // Reading the cells empties them, by whichever way is shorter.
        row.resize(work.min(items) + 1, (0, 0.0));
        let mut kept = 0;
        let mut take = |other: u32, cell: &mut Cell| {
            let Cell([sum, visitors]) = std::mem::take(cell);
            row[kept] = (other, sum);
            kept += usize::from(visitors >= floor);
        };
        if work > items / 8 {
            (0..).zip(cells).for_each(|(other, cell)| take(other, cell));
            row.truncate(kept);
        } else {
            let others = visitors.iter().flat_map(|visitor| matrix.row(visitor.0));
            others.for_each(|&(other, _)| take(other, &mut cells[other as usize]));
            row.truncate(kept);
            sort_by_index(row);
        }
        finish(item, row)
    })
}

/// Returns the length of the row.
#[inline]
fn add_row(cells: &mut [Cell], row: &[Entry], weight: f32) -> usize {
    let mut add = |&(other, value): &Entry| {
        let Cell([sum, visitors]) = &mut cells[other as usize];
        (*sum, *visitors) = (*sum + weight * value, *visitors + 1.0);
    };
    let (fours, rest) = row.as_chunks::<4>();
    fours.iter().for_each(|four| four.iter().for_each(&mut add));
    rest.iter().for_each(add);
    row.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Random, value_at};

    #[test]
    fn the_products_agree_with_plain_sums_for_common_and_rare_items() {
        let random = &mut Random::new(1);
        let mut profile = |_| -> Vec<Entry> {
            (0..200)
                .filter(|&item| random.chance(1.0 / (1.0 + item as f32)))
                .map(|item| (item, 1.0 + (item % 3) as f32))
                .collect()
        };
        let matrix = Rows::from_rows(200, (0..150).map(&mut profile));
        for floor in [1, 3] {
            let gram = floored(&matrix, floor, &mut |_| {});
            for (a, b) in (0..200).flat_map(|a| (0..200).map(move |b| (a, b))) {
                let terms: Vec<f32> =
                    matrix.iter().filter_map(|row| Some(value_at(row, a)? * value_at(row, b)?)).collect();
                assert_eq!(
                    value_at(gram.row(a), b),
                    (terms.len() >= floor as usize).then(|| terms.iter().sum())
                );
            }
        }
    }
}
