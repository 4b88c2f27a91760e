//! Similarity of sparse vectors through an inverted index: only vectors that share a dimension meet.

use super::{Accumulator, Csr, Entry, largest, mean_of};

/// A vector whose spread is below this is flat, and its correlation undefined.
const FLAT: f64 = 1e-9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measure {
    Cosine,
    /// Centred on each dimension's mean.
    AdjustedCosine,
    /// Centred on each vector's mean.
    Pearson,
    Jaccard,
    /// Pearson's correlation of the ranks within each vector.
    Spearman,
    Dice,
    /// Pearson's formula for values that are centred already. No setting or file names it.
    Uncentred,
}

impl Measure {
    /// In the order of their numbers in a model file.
    pub const ALL: [Self; 6] =
        [Self::Cosine, Self::AdjustedCosine, Self::Pearson, Self::Jaccard, Self::Spearman, Self::Dice];

    pub fn is_centred(self) -> bool {
        matches!(self, Self::AdjustedCosine | Self::Pearson | Self::Spearman)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Similarity {
    pub measure: Measure,
    /// A similarity over `n` shared dimensions is multiplied by `n / (n + shrinkage)`.
    pub shrinkage: f32,
}

/// What an absent entry means.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Missing {
    /// Implicit feedback: vectors are compared over every dimension.
    Zero,
    /// Ratings: vectors are compared over the dimensions that both have.
    Unknown,
}

/// Sums over the dimensions that a query shares with one vector.
#[derive(Debug, Clone, Copy, Default)]
pub struct Overlap {
    count: u32,
    dot: f32,
    query_squares: f32,
    vector_squares: f32,
}

/// Sums over a whole vector.
#[derive(Debug, Clone, Copy, Default)]
struct Totals {
    sum: f64,
    squares: f64,
    dot_with_means: f64,
}

#[derive(Debug, Clone)]
pub struct Index {
    similarity: Similarity,
    missing: Missing,
    /// For each dimension, the vectors that have it, with their prepared values.
    postings: Csr,
    totals: Vec<Totals>,
    dimension_means: Vec<f32>,
    mean_squares: f64,
}

impl Index {
    pub fn new(vectors: &Csr, similarity: Similarity, missing: Missing) -> Self {
        let dimension_mean = |values: &[Entry]| match missing {
            Missing::Zero => sum(values) / vectors.height().max(1) as f32,
            Missing::Unknown => mean(values),
        };
        let dimension_means: Vec<f32> = vectors.transposed().iter().map(dimension_mean).collect();
        let mean_squares = dimension_means.iter().map(|&mean| f64::from(mean) * f64::from(mean)).sum();
        let mut prepared = Csr::new(vectors.width());
        let mut index = Self {
            similarity,
            missing,
            postings: Csr::new(0),
            totals: Vec::new(),
            dimension_means,
            mean_squares,
        };
        for vector in vectors.iter() {
            let vector = index.prepare(vector);
            index.totals.push(index.totals_of(&vector));
            prepared.push(&vector);
        }
        index.postings = prepared.transposed();
        index
    }

    /// A raw vector as the measure sees it: centred ratings, ranks, ones for the measures of sets, or unchanged.
    pub fn prepare(&self, vector: &[Entry]) -> Vec<Entry> {
        let vector = if self.similarity.measure == Measure::Spearman { &ranks(vector) } else { vector };
        let own_mean = mean(vector);
        let prepare = |&(dimension, value): &Entry| match (self.similarity.measure, self.missing) {
            (Measure::Jaccard | Measure::Dice, _) => (dimension, 1.0),
            (Measure::Pearson | Measure::Spearman, Missing::Unknown) => (dimension, value - own_mean),
            (Measure::AdjustedCosine, Missing::Unknown) => {
                (dimension, value - self.dimension_means[dimension as usize])
            }
            _ => (dimension, value),
        };
        vector.iter().map(prepare).collect()
    }

    /// The similarity of a prepared `query` to each vector that shares at least `min_overlap`
    /// dimensions with it. Only the first `sample` vectors of a dimension are read. An undefined
    /// similarity is left out.
    pub fn compare(
        &self,
        query: &[Entry],
        min_overlap: u32,
        sample: usize,
        overlaps: &mut Accumulator<Overlap>,
    ) -> Vec<Entry> {
        overlaps.reset(self.totals.len());
        for &(dimension, own) in query {
            let postings = self.postings.row(dimension);
            for &(vector, other) in &postings[..sample.min(postings.len())] {
                let overlap = overlaps.entry(vector);
                overlap.count += 1;
                overlap.dot += own * other;
                overlap.query_squares += own * own;
                overlap.vector_squares += other * other;
            }
        }
        let query = self.totals_of(query);
        let shared = overlaps.iter().filter(|(_, overlap)| overlap.count >= min_overlap);
        shared
            .filter_map(|(vector, overlap)| {
                let count = overlap.count as f32;
                let raw = self.measure(&query, &self.totals[vector as usize], &overlap)? as f32;
                Some((vector, raw * count / (count + self.similarity.shrinkage)))
            })
            .collect()
    }

    fn totals_of(&self, vector: &[Entry]) -> Totals {
        let mut totals = Totals::default();
        for &(dimension, value) in vector {
            let value = f64::from(value);
            totals.sum += value;
            totals.squares += value * value;
            totals.dot_with_means += value * f64::from(self.dimension_means[dimension as usize]);
        }
        totals
    }

    fn measure(&self, a: &Totals, b: &Totals, overlap: &Overlap) -> Option<f64> {
        let dot = f64::from(overlap.dot);
        let (product, a_spread, b_spread) = match (self.similarity.measure, self.missing) {
            (Measure::Jaccard, _) => return Some(dot / (a.sum + b.sum - dot).max(1.0)),
            (Measure::Dice, _) => return Some(2.0 * dot / (a.sum + b.sum).max(1.0)),
            (Measure::Cosine, _) | (Measure::Uncentred, Missing::Zero) => (dot, a.squares, b.squares),
            (_, Missing::Unknown) => (dot, overlap.query_squares.into(), overlap.vector_squares.into()),
            // Centring would fill in the zeros, so it is applied to the sums instead.
            (Measure::Pearson | Measure::Spearman, Missing::Zero) => {
                let len = self.dimension_means.len() as f64;
                let spread = |totals: &Totals| totals.squares - totals.sum * totals.sum / len;
                (dot - a.sum * b.sum / len, spread(a), spread(b))
            }
            (Measure::AdjustedCosine, Missing::Zero) => {
                let spread =
                    |totals: &Totals| totals.squares - 2.0 * totals.dot_with_means + self.mean_squares;
                (dot - a.dot_with_means - b.dot_with_means + self.mean_squares, spread(a), spread(b))
            }
        };
        (a_spread > FLAT && b_spread > FLAT)
            .then(|| (product / (a_spread * b_spread).sqrt()).clamp(-1.0, 1.0))
    }
}

/// Each value's rank from 1, where equal values share the mean of theirs.
fn ranks(vector: &[Entry]) -> Vec<Entry> {
    let sorted = largest(vector, usize::MAX);
    let rank = |value: f32| {
        let [above, not_below] = [
            sorted.partition_point(|other| other.1 > value),
            sorted.partition_point(|other| other.1 >= value),
        ];
        vector.len() as f32 + 0.5 - (above + not_below) as f32 / 2.0
    };
    vector.iter().map(|&(dimension, value)| (dimension, rank(value))).collect()
}

fn sum(vector: &[Entry]) -> f32 {
    vector.iter().map(|entry| f64::from(entry.1)).sum::<f64>() as f32
}

/// The mean of the values present; 0 when there is none.
pub fn mean(vector: &[Entry]) -> f32 {
    mean_of(vector.iter().map(|entry| entry.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn similarity(measure: Measure, missing: Missing, a: &[f32], b: &[f32]) -> f32 {
        let [a, b] = [a, b]
            .map(|values| Vec::from_iter((0..).zip(values.iter().copied()).filter(|entry| entry.1 > 0.0)));
        let index = Index::new(&Csr::from_rows(5, [b]), Similarity { measure, shrinkage: 0.0 }, missing);
        index.compare(&index.prepare(&a), 1, usize::MAX, &mut Accumulator::default())[0].1
    }

    #[test]
    fn spearman_reads_only_the_order_and_dice_only_the_sets() {
        let spearman = |b| similarity(Measure::Spearman, Missing::Unknown, &[1.0, 2.0, 3.0, 4.0], b);
        assert!(
            (spearman(&[1.0, 1.1, 1.2, 5.0]) - 1.0).abs() < 1e-6
                && (spearman(&[2.0, 1.0, 3.0, 5.0]) - 0.8).abs() < 1e-6
        );
        assert_eq!(ranks(&[(0, 5.0), (1, 3.0), (2, 5.0)]), [(0, 2.5), (1, 1.0), (2, 2.5)]);
        assert_eq!(similarity(Measure::Dice, Missing::Zero, &[3.0, 1.0, 1.0], &[0.0, 0.0, 2.0, 1.0]), 0.4);
    }
}
