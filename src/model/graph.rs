use super::codec::{Reader, Writer, require};
use super::quantise::{read_rows, write_rows};
use super::{ModelError, Signal};
use crate::math::{Accumulator, Rows, value_at};

/// Signed weights from item to item. A history scores by the sum of its rows.
#[derive(Debug, Clone)]
pub struct Graph(pub Rows);

impl Graph {
    pub fn weight(&self, from: u32, to: u32) -> f32 {
        value_at(self.0.row(from), to).unwrap_or(0.0)
    }

    pub(super) fn score(&self, history: &[Signal], weight: f32, scores: &mut Accumulator<f32>) {
        for signal in history {
            let weight = weight * signal.weight();
            for &(item, edge) in self.0.row(signal.item) {
                *scores.entry(item) += weight * edge;
            }
        }
    }

    pub(super) fn write(&self, out: &mut Writer) {
        write_rows(out, &self.0);
    }

    pub(super) fn read(input: &mut Reader, items: usize) -> Result<Self, ModelError> {
        let rows = read_rows(input, items)?;
        require(rows.height() == items).map(|()| Self(rows))
    }
}
