//! Products of item columns, with the visitor floor: all that kNN, factors and EASE learn from.

use super::Progress;
use crate::math::{Entry, Rows, keep_strongest, parallel, sort_by_index};

/// The entries of the whole matrix, which bounds its memory. Each row keeps its strongest.
const MAX_ENTRIES: usize = 30_000_000;
const MIN_ROW: usize = 100;

/// What is summed for a pair.
trait Cell: Copy + Default + Send {
    /// What it needs of an entry of the matrix.
    type Term: Copy + Sync;

    fn term(entry: Entry) -> Self::Term;
    fn column(term: Self::Term) -> usize;
    fn add(&mut self, weight: f32, term: Self::Term);
    /// The sum and the visitors. `square` is that of the matrix's first entry.
    fn read(self, square: f32) -> (f32, u32);
}

/// Where all entries are alike, as with plain views, the visitors tell the sum. Terms of two bytes keep
/// the matrix in the cache.
impl Cell for u32 {
    type Term = u16;

    fn term(entry: Entry) -> u16 {
        entry.0 as u16
    }

    #[inline(always)]
    fn column(term: u16) -> usize {
        term.into()
    }

    #[inline(always)]
    fn add(&mut self, _: f32, _: u16) {
        *self += 1;
    }

    #[inline(always)]
    fn read(self, square: f32) -> (f32, u32) {
        (self as i32 as f32 * square, self)
    }
}

/// The sum and the visitors are both floats, so that one instruction adds to the two.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Weighted([f32; 2]);

impl Cell for Weighted {
    type Term = Entry;

    fn term(entry: Entry) -> Entry {
        entry
    }

    #[inline(always)]
    fn column(term: Entry) -> usize {
        term.0 as usize
    }

    #[inline(always)]
    fn add(&mut self, weight: f32, term: Entry) {
        self.0 = [self.0[0] + weight * term.1, self.0[1] + 1.0];
    }

    #[inline(always)]
    fn read(self, _: f32) -> (f32, u32) {
        (self.0[0], self.0[1] as i32 as u32)
    }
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
    let first = matrix.entries().first().map_or(0.0, |entry| entry.1);
    let is_uniform =
        matrix.width() <= 1 << u16::BITS && matrix.entries().iter().all(|entry| entry.1 == first);
    let rows_by = if is_uniform { rows_by::<u32, T> } else { rows_by::<Weighted, T> };
    rows_by(matrix, min_visitors.max(1), first * first, progress, &finish)
}

fn rows_by<C: Cell, T: Send>(
    matrix: &Rows,
    floor: u32,
    square: f32,
    progress: Progress,
    finish: &(dyn Fn(u32, &mut Vec<Entry>) -> T + Sync),
) -> Vec<T> {
    let (by_item, items) = (matrix.transposed(), matrix.width());
    let terms: Vec<C::Term> = matrix.entries().iter().copied().map(C::term).collect();
    parallel::map(items, progress, |(cells, row): &mut (Vec<C>, Vec<Entry>), item| {
        cells.resize(items.next_power_of_two(), C::default());
        let (visitors, mut work) = (by_item.row(item), 0);
        for &(visitor, own) in visitors {
            work += add_row(cells, &terms[matrix.span(visitor)], own);
        }
        // Reading the cells empties them, by whichever way is shorter.
        row.resize(work.min(items) + 1, (0, 0.0));
        let (slots, mut kept) = (row.as_mut_slice(), 0);
        let mut take = |other: u32, cell: &mut C| {
            let (sum, visitors) = std::mem::take(cell).read(square);
            slots[kept] = (other, sum);
            kept += usize::from(visitors >= floor);
        };
        if work > items / 8 {
            (0..).zip(&mut cells[..items]).for_each(|(other, cell)| take(other, cell));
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

/// Returns the length of the row. The cells are a power of two, so a mask stands in for the bounds check.
#[inline]
fn add_row<C: Cell>(cells: &mut [C], row: &[C::Term], weight: f32) -> usize {
    let Some(mask) = cells.len().checked_sub(1) else { return 0 };
    let cells = &mut cells[..=mask];
    let mut add = |&term: &C::Term| cells[C::column(term) & mask].add(weight, term);
    let (eights, rest) = row.as_chunks::<8>();
    eights.iter().for_each(|eight| eight.iter().for_each(&mut add));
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
        for (matrix, floor) in [(&matrix, 1), (&matrix, 3), (&matrix.map(|_, _| 2.0), 3)] {
            let gram = floored(matrix, floor, &mut |_| {});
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
