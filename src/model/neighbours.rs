//! User-based and session-based kNN, over raw histories.
//!
//! ```text
//! score(i)  = sum over the k nearest histories n of  similarity(n) interest(n, i)
//! rating(i) = own mean + sum(similarity(n) (rating(n, i) - mean(n))) / sum(|similarity(n)|)
//! ```
//!
//! The rating is that of Resnick and others, "GroupLens", CSCW 1994, over the k nearest who rated the item.

use super::codec::{Reader, Writer, require};
use super::quantise::{read_rows, write_rows};
use super::{Attribution, ModelError, Prior, Scratch, Signal, rated};
use crate::math::similarity::{Index, Measure, Missing, Similarity, mean};
use crate::math::{Accumulator, Csr, Entry, keep_largest, sort_by_index, value_at};

/// An inverted neighbourhood needs this many histories.
const MIN_VOTERS: usize = 10;
/// Is added to the number of the measure in a file where thresholds follow.
const INVERTED: usize = 64;

/// How neighbours are chosen.
#[derive(Debug, Clone, Copy)]
pub struct Neighbourhood {
    pub similarity: Similarity,
    pub size: usize,
    /// For each item, only this many of the histories that have it are compared, from the first on.
    pub sample: u32,
}

/// Raw histories of users or visits. A query scores by what its nearest ones hold.
#[derive(Debug, Clone)]
pub struct Neighbours {
    neighbourhood: Neighbourhood,
    histories: Csr,
    /// Empty, or a row for each history.
    ratings: Csr,
    /// The ratings by item, each less its rater's mean.
    deviations: Csr,
    index: Index,
    /// For an inverted neighbourhood: how similar a query must be to each history to be among its nearest.
    thresholds: Option<Prior>,
}

/// The histories nearest to a query.
pub(super) struct Nearest {
    /// Sorted by item.
    query: Vec<Entry>,
    neighbours: Vec<Entry>,
}

impl Neighbours {
    pub fn new(neighbourhood: Neighbourhood, histories: Csr, ratings: Csr) -> Self {
        let similarity = neighbourhood.similarity;
        let index = if compares_ratings(similarity, &ratings) {
            Index::new(&ratings, similarity, Missing::Unknown)
        } else {
            Index::new(&histories, similarity, Missing::Zero)
        };
        let means: Vec<f32> = ratings.iter().map(mean).collect();
        let deviations = ratings.map(|rater, (_, rating)| rating - means[rater as usize]).transposed();
        Self { neighbourhood, histories, ratings, deviations, index, thresholds: None }
    }

    /// The similarity of a history to the last of its nearest, or 0 if it has room for more.
    pub fn threshold_of(&self, history: u32, scratch: &mut Scratch) -> f32 {
        let compared = if self.compares_ratings() { &self.ratings } else { &self.histories };
        let mut others = self.compare(&self.index.prepare(compared.row(history)), scratch);
        others.retain(|other| other.0 != history);
        keep_largest(&mut others, self.neighbourhood.size);
        others.get(self.neighbourhood.size.saturating_sub(1)).map_or(0.0, |last| last.1)
    }

    /// Lets every history vote that would have the query among its own nearest.
    pub fn inverted(self, thresholds: &[f32]) -> Self {
        Self { thresholds: Some(Prior::quantised_evenly(thresholds)), ..self }
    }

    pub fn histories(&self) -> &Csr {
        &self.histories
    }

    fn compares_ratings(&self) -> bool {
        compares_ratings(self.neighbourhood.similarity, &self.ratings)
    }

    /// A history as the index takes it.
    fn query(&self, history: &[Signal]) -> Vec<Entry> {
        if self.compares_ratings() && history.iter().any(|signal| signal.rating.is_some()) {
            return self.index.prepare(&rated(history));
        }
        let liked = || history.iter().filter(|signal| signal.interest > 0.0);
        let raw: Vec<Entry> = liked().map(|signal| (signal.item, signal.interest)).collect();
        // With no rating to compare, each item stands for one that is rated above the mean.
        let mut query = if self.compares_ratings() {
            raw.iter().map(|&(item, _)| (item, 1.0)).collect()
        } else {
            self.index.prepare(&raw)
        };
        query.iter_mut().zip(liked()).for_each(|(entry, signal): (&mut Entry, _)| entry.1 *= signal.recency);
        query
    }

    fn compare(&self, query: &[Entry], scratch: &mut Scratch) -> Vec<Entry> {
        self.index.compare(query, 1, self.neighbourhood.sample as usize, scratch)
    }

    pub(super) fn nearest(&self, history: &[Signal], scratch: &mut Scratch) -> Nearest {
        let mut query = self.query(history);
        let mut neighbours = self.compare(&query, scratch);
        neighbours.retain(|neighbour| neighbour.1 > 0.0);
        // A short history is near to nobody, so it gets its own nearest.
        let voters = self.thresholds.as_ref().map(|thresholds| {
            Vec::from_iter(
                neighbours.iter().copied().filter(|neighbour| neighbour.1 >= thresholds.of(neighbour.0)),
            )
        });
        match voters.filter(|voters| voters.len() >= self.neighbourhood.size.min(MIN_VOTERS)) {
            Some(voters) => neighbours = voters,
            None => keep_largest(&mut neighbours, self.neighbourhood.size),
        }
        sort_by_index(&mut query);
        Nearest { query, neighbours }
    }

    pub(super) fn score(&self, nearest: &Nearest, weight: f32, scores: &mut Accumulator<f32>) {
        for &(neighbour, similarity) in &nearest.neighbours {
            scores.add(self.histories.row(neighbour), weight * similarity);
        }
    }

    /// A neighbour's vote is divided among the items that make it a neighbour, by their share of the
    /// dot product.
    pub(super) fn explain(&self, nearest: &Nearest, results: &[u32], attribute: Attribution) {
        let compared = if self.compares_ratings() { &self.ratings } else { &self.histories };
        for &(neighbour, similarity) in &nearest.neighbours {
            let mut terms = self.index.prepare(compared.row(neighbour));
            terms.iter_mut().for_each(|term| term.1 *= value_at(&nearest.query, term.0).unwrap_or(0.0));
            terms.retain(|term| term.1 > 0.0);
            let total: f32 = terms.iter().map(|term| term.1).sum();
            for (position, &result) in results.iter().enumerate() {
                let Some(interest) = value_at(self.histories.row(neighbour), result) else { continue };
                for &(item, term) in &terms {
                    attribute(position, item, similarity * interest * term / total);
                }
            }
        }
    }

    /// For each item, how far its nearest raters put it from their own mean, where any rated it.
    pub(super) fn deviations(
        &self,
        history: &[Signal],
        items: &[u32],
        scratch: &mut Scratch,
    ) -> Vec<Option<f32>> {
        let mut similarities = self.compare(&self.query(history), scratch);
        sort_by_index(&mut similarities);
        let deviation = |&item: &u32| {
            let raters = self.deviations.row(item);
            let mut nearest = raters
                .iter()
                .filter_map(|&(rater, _)| Some((rater, value_at(&similarities, rater)?)))
                .collect();
            keep_largest(&mut nearest, self.neighbourhood.size);
            super::ratings::weighted_mean(&nearest, raters)
        };
        items.iter().map(deviation).collect()
    }

    pub(super) fn write(&self, out: &mut Writer) {
        let Neighbourhood { similarity, size, sample } = self.neighbourhood;
        let measure = Measure::ALL.iter().take_while(|&&other| other != similarity.measure).count();
        out.whole(measure + self.thresholds.as_ref().map_or(0, |_| INVERTED));
        out.real(similarity.shrinkage);
        out.whole(size);
        out.whole(sample as usize);
        write_rows(out, &self.histories);
        write_rows(out, &self.ratings);
        self.thresholds.iter().for_each(|thresholds| thresholds.write(out));
    }

    pub(super) fn read(input: &mut Reader, items: usize) -> Result<Self, ModelError> {
        let number = input.whole()?;
        let measure = Measure::ALL.get(number & !INVERTED).ok_or(ModelError::Damaged)?;
        let similarity = Similarity { measure: *measure, shrinkage: input.real()? };
        let neighbourhood = Neighbourhood { similarity, size: input.whole()?, sample: input.whole()? as u32 };
        let (histories, ratings) = (read_rows(input, items)?, read_rows(input, items)?);
        require(similarity.shrinkage >= 0.0 && [0, histories.height()].contains(&ratings.height()))?;
        let thresholds = (number >= INVERTED).then(|| Prior::read(input, histories.height())).transpose()?;
        Ok(Self { thresholds, ..Self::new(neighbourhood, histories, ratings) })
    }
}

fn compares_ratings(similarity: Similarity, ratings: &Csr) -> bool {
    similarity.measure.is_centred() && !ratings.entries().is_empty()
}
