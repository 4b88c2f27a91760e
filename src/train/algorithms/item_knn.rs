//! Item-based k nearest neighbours.
//!
//! ```text
//! sᵢⱼ      = the similarity of columns i and j over their n shared visitors, times n / (n + shrinkage)
//! score(j) = Σᵢ hᵢ sᵢⱼ,  where j is among the `neighbours` nearest items of i
//! r̂ᵤⱼ      = mean(j) + Σᵢ sᵢⱼ (rᵤᵢ - mean(i)) / Σᵢ |sᵢⱼ|
//! ```
//!
//! Sarwar, Karypis, Konstan and Riedl (2001), "Item-Based Collaborative Filtering Recommendation Algorithms",
//! and for lists Deshpande and Karypis (2004), "Item-Based Top-N Recommendation Algorithms".
//!
//! Departures: ratings are predicted around the items' means, and the rows of similarities are not
//! normalised.

use crate::core::Progress;
use crate::dataset::Dataset;
use crate::math::similarity::{Index, Measure, Missing, Similarity};
use crate::math::training::largest::largest_positive;
use crate::math::training::parallel;
use crate::math::training::sparse::MatrixExt;
use crate::math::{Csr, Entry, keep_largest, keep_strongest, sort_by_index};
use crate::model::{Blend, Graph, Part, Relation};
use crate::train::ratings::biases;
use crate::train::{
    Algorithm, SimilarityMeasure, TrainError, Trainer, gram, help, knn, parameters, rounding, single_layer,
};

const STEPS_PER_DOUBLING: f32 = 8.0;

parameters! {
    /// The parameters of `item-knn`.
    pub struct ItemKnn {
        /// Similar items kept for each item. Unset: 20, or 100 with ratings
        neighbours: Option<usize> { max: 100_000 },
        #[doc = help!(similarity)]
        similarity: SimilarityMeasure,
        #[doc = help!(shrinkage)]
        shrinkage: Option<f32> { max: 1e6 },
        #[doc = help!(fade)]
        fade: Option<f32> { max: 1e6 } where ("events with times", |_, data| data.has_times),
        #[doc = help!(decay)]
        decay: f32 { max: 1.0, default: 1.0 },
    }
}

impl Trainer for ItemKnn {
    const ALGORITHM: Algorithm = Algorithm {
        predicts_ratings: true,
        allows_shards: true,
        ..Algorithm::new::<Self>("item-knn", "Items that the same people chose. Predicts ratings too.")
    };

    fn fit(&self, data: &Dataset, _: u64, progress: Progress) -> Result<Blend, TrainError> {
        let data = &*data.faded(self.fade);
        let similarity = knn::similarity(self.similarity, self.shrinkage, data.has_ratings());
        // A prediction needs neighbours that the visitor has rated, so it needs more of them.
        let neighbours = self.neighbours.unwrap_or(if data.has_ratings() { 100 } else { 20 });
        let graph = if similarity == (Similarity { measure: Measure::Cosine, shrinkage: 0.0 }) {
            by_cosine(data, neighbours, progress)
        } else {
            let has_centred_ratings = similarity.measure.is_centred() && data.has_ratings();
            let (matrix, missing) = if has_centred_ratings {
                (&data.ratings, Missing::Unknown)
            } else {
                (&data.interest, Missing::Zero)
            };
            let items = matrix.transposed().to_interleaved();
            graph(
                data,
                &items,
                &Index::new(&items, similarity, missing),
                neighbours,
                |value| value != 0.0,
                progress,
            )
        };
        let blend = single_layer(Part::Graph(graph), Relation::Similar, self.decay);
        Ok(Blend { ratings: biases::item_means(data), ..blend })
    }
}

/// Each item's strongest similarities, of those that `keeps` accepts.
pub(super) fn graph(
    data: &Dataset,
    items: &Csr,
    index: &Index,
    neighbours: usize,
    keeps: fn(f32) -> bool,
    progress: Progress,
) -> Graph {
    let rows = parallel::map(items.height(), progress, |overlaps, item| {
        // The vectors' dimensions are visitors, so a minimum overlap enforces the visitor floor.
        let mut nearest =
            index.compare(&index.prepare(items.row(item)), data.min_visitors, usize::MAX, overlaps);
        nearest.retain(|&(other, similarity)| other != item && keeps(similarity));
        keep_strongest(&mut nearest, neighbours);
        published(&nearest, data)
    });
    Graph(Csr::from_rows(items.height(), rows))
}

/// The same for the plain cosine, which needs only each pair's product.
fn by_cosine(data: &Dataset, neighbours: usize, progress: Progress) -> Graph {
    let mut squares = vec![0.0f64; data.interest.cols()];
    data.interest.entries().for_each(|(item, value)| squares[item as usize] += f64::from(value * value));
    let scales: Vec<f32> = squares.iter().map(|sum| sum.sqrt().recip() as f32).collect();
    let rows = gram::map_either(&data.interest, data.min_visitors, progress, &|item, dense, row| {
        let own = scales[item as usize];
        if let Some(sums) = dense {
            sums.iter_mut().zip(&scales).for_each(|(sum, scale)| *sum *= own * scale);
            sums[item as usize] = 0.0;
            return published(&largest_positive(sums, neighbours), data);
        }
        row.iter_mut().for_each(|(other, sum)| {
            *sum *= if *other == item { 0.0 } else { own * scales[*other as usize] }
        });
        keep_largest(row, neighbours);
        row.retain(|entry| entry.1 > 0.0);
        published(row, data)
    });
    Graph(Csr::from_rows(scales.len(), rows))
}

fn published(row: &[Entry], data: &Dataset) -> Vec<Entry> {
    let weight =
        |value: f32| if data.is_private() { rounding::weight(value, STEPS_PER_DOUBLING) } else { value };
    let mut row = row.iter().map(|&(item, value)| (item, weight(value))).collect();
    sort_by_index(&mut row);
    row
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Event;
    use crate::dataset::DatasetBuilder;
    use crate::math::Random;

    #[test]
    fn the_quick_cosine_agrees_with_the_general_one() {
        let (mut builder, random) = (DatasetBuilder::default(), &mut Random::new(1));
        builder.min_visitors = 1;
        for event in 0..600 {
            let (user, item) = ((event / 6).to_string(), random.below(40).to_string());
            builder.add(&Event {
                user: Some(&user),
                value: Some(1.0 + random.below(9) as f32),
                ..Event::view(&item)
            });
        }
        let data = builder.finish();
        let items = data.interest.transposed().to_interleaved();
        let index =
            Index::new(&items, Similarity { measure: Measure::Cosine, shrinkage: 0.0 }, Missing::Zero);
        let (quick, general) =
            (by_cosine(&data, 40, &mut |_| {}), graph(&data, &items, &index, 40, |_| true, &mut |_| {}));
        assert_eq!(quick.0.entries().len(), general.0.entries().len());
        assert!(
            quick
                .0
                .entries()
                .iter()
                .zip(general.0.entries())
                .all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-5)
        );
    }
}
