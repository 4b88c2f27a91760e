//! Candidate generation: finds the items that may be like an item, and measures how alike they are.

use super::vectors::{BLOCKS, Block, Vectors};
use crate::core::{Card, Edition, Progress};
use crate::dataset::{Content, Dataset};
use crate::math::training::parallel;
use crate::math::{Accumulator, Csr, Entry, dot, keep_largest, largest};
use crate::train::TrainError;

/// How many index entries one item's search may read. Small sites never reach it, and are exact.
const SEARCH_BUDGET: usize = 60_000;
/// The length at which the posting list of a term is cut, after sorting it by weight.
const MAX_POSTINGS: usize = 2_000;
/// What each block's product counts in the search. Titles are only compared among the candidates.
const SEARCH_WEIGHTS: [f32; BLOCKS] = [1.0, 0.3, 0.3, 0.5, 0.0];
/// The most pages that are candidates only because they link to an item.
const MAX_BACKLINKS: usize = 20;

/// Another item, with what it shares with the item whose candidate it is.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub item: u32,
    products: [f32; BLOCKS],
    /// The cosine of the owner's vectors.
    pub embedding: f32,
}

impl Candidate {
    /// The product of the two items' vectors in one block.
    pub fn shares(&self, block: Block) -> f32 {
        self.products[block as usize]
    }
}

/// For each item, the `count` best matches in its own edition, and the pages that it has a link with.
pub fn candidates(
    data: &Dataset,
    vectors: &Vectors,
    links: &Csr,
    count: usize,
    progress: Progress,
) -> Result<Vec<Vec<Candidate>>, TrainError> {
    let (items, embeddings) = (data.catalogue.len(), embeddings(data)?);
    let searched = vectors.rows.filtered(&|_, (column, _)| SEARCH_WEIGHTS[vectors.block_of(column)] > 0.0);
    let postings: Vec<Vec<Entry>> =
        searched.transposed().iter().map(|row| largest(row, MAX_POSTINGS)).collect();
    let editions: Vec<Edition> = data.catalogue.cards().iter().map(Edition::of).collect();

    Ok(parallel::map(items, progress, |[sums, own]: &mut [Accumulator<f32>; 2], item| {
        sums.reset(items);
        let weighted = |&(column, value): &Entry| (column, value * SEARCH_WEIGHTS[vectors.block_of(column)]);
        let mut terms = searched.row(item).iter().map(weighted).collect();
        keep_largest(&mut terms, usize::MAX);
        let mut budget = SEARCH_BUDGET;
        for (term, weight) in terms {
            let postings = &postings[term as usize];
            let Some(left) = budget.checked_sub(postings.len()) else { continue };
            budget = left;
            sums.add(postings, weight);
        }
        let embedding = &embeddings[item as usize];
        for (other, theirs) in (0..).zip(if embedding.is_empty() { &[] } else { embeddings.as_slice() }) {
            *sums.entry(other) += dot(embedding, theirs);
        }
        let is_readable =
            |other: u32| other != item && editions[item as usize].includes(&editions[other as usize]);
        let mut best = sums.iter().filter(|&(other, sum)| sum > 0.0 && is_readable(other)).collect();
        keep_largest(&mut best, count);
        best.extend(largest(links.row(item), MAX_BACKLINKS));
        let mut others: Vec<u32> = best.iter().map(|entry| entry.0).collect();
        others.extend(&data.contents[item as usize].links);
        others.sort_unstable();
        others.dedup();
        others.retain(|&other| is_readable(other));

        own.reset(vectors.rows.width());
        own.add(vectors.rows.row(item), 1.0);
        let candidate = |&other: &u32| Candidate {
            item: other,
            products: products(own, vectors.rows.row(other), vectors.ends),
            embedding: dot(embedding, &embeddings[other as usize]),
        };
        others.iter().map(candidate).collect()
    }))
}

fn products(own: &Accumulator<f32>, mut row: &[Entry], ends: [u32; BLOCKS]) -> [f32; BLOCKS] {
    ends.map(|end| {
        let block = row.split_off(..row.partition_point(|entry| entry.0 < end)).unwrap_or_default();
        block.iter().fold(0.0, |sum, &(column, value)| sum + value * own.of(column))
    })
}

/// The owner's vectors at unit length; empty for an item that has none.
fn embeddings(data: &Dataset) -> Result<Vec<Vec<f32>>, TrainError> {
    let expected = data.contents.iter().map(|content| content.vector.len()).find(|&len| len > 0).unwrap_or(0);
    let unit = |(card, content): (&Card, &Content)| {
        let (vector, found) = (&content.vector, content.vector.len());
        if found != 0 && found != expected {
            return Err(TrainError::VectorLength { id: card.id.clone(), found, expected });
        }
        let length = dot(vector, vector).sqrt();
        Ok(if length.is_normal() { vector.iter().map(|value| value / length).collect() } else { Vec::new() })
    };
    data.catalogue.cards().iter().zip(data.contents.iter()).map(unit).collect()
}
