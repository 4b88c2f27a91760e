use super::codec::{Reader, Writer, require};
use super::quantise::{read_pattern, read_values_on, write_pattern, write_rows, write_values};
use super::{ModelError, Signal};
use crate::math::{Accumulator, Entry, Rows, sort_by_index, value_at};

const PLAIN: u8 = 0;
const MIRRORED: u8 = 1;
/// On the edges of the graph before it.
const BORROWED: u8 = 2;

/// Signed weights from item to item. A history scores by the sum of its rows.
#[derive(Debug, Clone)]
pub struct Graph(pub Rows);

impl Graph {
    pub fn weight(&self, from: u32, to: u32) -> f32 {
        value_at(self.0.row(from), to).unwrap_or(0.0)
    }

    pub(super) fn score(&self, history: &[Signal], weight: f32, scores: &mut Accumulator<f32>) {
        for signal in history {
            scores.add(self.0.row(signal.item), weight * signal.weight());
        }
    }

    /// Where the edges lead takes most of a graph's bytes, so it is borrowed or halved if it can be.
    pub(super) fn write(&self, out: &mut Writer, previous: Option<&Self>) {
        let edges = self.0.entries().len();
        let values_on = |pattern: &Rows| -> Vec<f32> {
            pattern.map(|from, (to, _)| self.weight(from, to)).entries().iter().map(|entry| entry.1).collect()
        };
        let covers =
            |values: &Vec<f32>| edges > 0 && values.iter().filter(|&&value| value != 0.0).count() == edges;
        if let Some(values) = previous.map(|previous| values_on(&previous.0)).filter(covers) {
            out.byte(BORROWED);
            return write_values(out, &values);
        }
        let half = self.lower_triangle();
        if 4 * half.entries().len() < 3 * edges {
            out.byte(MIRRORED);
            write_pattern(out, &half);
            write_values(out, &values_on(&mirrored(&half)));
        } else {
            out.byte(PLAIN);
            write_rows(out, &self.0);
        }
    }

    /// Each pair that has an edge in either direction, once.
    fn lower_triangle(&self) -> Rows {
        let backward = self.0.transposed();
        let row = |item: u32| {
            let both = self.0.row(item).iter().chain(backward.row(item));
            let mut row: Vec<Entry> =
                both.filter(|entry| entry.0 <= item && entry.1 != 0.0).map(|entry| (entry.0, 0.0)).collect();
            sort_by_index(&mut row);
            row.dedup();
            row
        };
        Rows::from_rows(self.0.width(), (0..self.0.height() as u32).map(row))
    }

    pub(super) fn read(
        input: &mut Reader,
        items: usize,
        previous: Option<&Self>,
    ) -> Result<Self, ModelError> {
        let own;
        let pattern = match (input.byte()?, previous) {
            (BORROWED, Some(previous)) => &previous.0,
            (layout @ (PLAIN | MIRRORED), _) => {
                let stored = read_pattern(input, items)?;
                require(stored.height() == items)?;
                own = if layout == PLAIN { stored } else { mirrored(&stored) };
                &own
            }
            _ => return Err(ModelError::Damaged),
        };
        Ok(Self(read_values_on(input, pattern)?.filtered(&|_, entry| entry.1 != 0.0)))
    }
}

/// A square matrix's lower triangle, and its reflection.
fn mirrored(half: &Rows) -> Rows {
    let (upper, mut whole, mut row) = (half.transposed(), Rows::new(half.width()), Vec::new());
    for item in 0..half.height() as u32 {
        row.clear();
        row.extend(half.row(item).iter().filter(|entry| entry.0 <= item));
        row.extend(upper.row(item).iter().filter(|entry| entry.0 > item));
        whole.push(&row);
    }
    whole
}
