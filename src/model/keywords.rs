//! The words that explain why two items are alike in content.

use super::ModelError;
use super::codec::{Reader, Writer};
use super::quantise::{read_rows, write_rows};
use crate::math::{Csr, Entry, keep_largest, value_at};

const MOST_SHOWN: usize = 3;
/// Words that start with this many like bytes, and with two thirds of the shorter, are taken for forms of one.
const STEM_BYTES: usize = 5;

/// The few words and tags of each item that it shares with its neighbours by content.
#[derive(Debug, Clone)]
pub struct Keywords {
    /// Sorted.
    pub words: Vec<String>,
    /// Empty, or a row for each item.
    pub by_item: Csr,
}

impl Default for Keywords {
    fn default() -> Self {
        Self { words: Vec::new(), by_item: Csr::new(0) }
    }
}

impl Keywords {
    /// The words that two items share, by the product of their weights.
    pub fn shared(&self, a: u32, b: u32) -> Vec<String> {
        if a.max(b) as usize >= self.by_item.height() {
            return Vec::new();
        }
        let product = |&(word, weight): &Entry| Some((word, weight * value_at(self.by_item.row(b), word)?));
        let mut shared = self.by_item.row(a).iter().filter_map(product).collect();
        keep_largest(&mut shared, usize::MAX);
        let mut shown: Vec<String> = Vec::new();
        for &(word, _) in &shared {
            let word = &self.words[word as usize];
            if shown.len() < MOST_SHOWN && !shown.iter().any(|earlier| Self::overlap(earlier, word)) {
                shown.push(word.clone());
            }
        }
        shown
    }

    /// Whether one keyword repeats the other, as "green teas" repeats "tea", and "handling" repeats "handle".
    pub fn overlap(a: &str, b: &str) -> bool {
        let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
        let (short, long) = (short.as_bytes(), long.as_bytes());
        let start =
            if short.len() > STEM_BYTES { &short[..STEM_BYTES.max(2 * short.len() / 3)] } else { short };
        long.windows(start.len().max(1)).any(|part| part.eq_ignore_ascii_case(start))
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.whole(self.words.len());
        let mut previous = "";
        self.words.iter().for_each(|word| out.text_after(std::mem::replace(&mut previous, word), word));
        write_rows(out, &self.by_item);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, ModelError> {
        let mut words: Vec<String> = Vec::new();
        for _ in 0..input.count()? {
            words.push(input.text_after(words.last().map_or("", |last| last))?);
        }
        Ok(Self { by_item: read_rows(input, words.len())?, words })
    }
}
