//! Item kNN: each item's nearest items, by who chose or rated them.

use super::ratings::biases;
use super::{Algorithm, Kind, Progress, Setting, Settings, TrainError, coarse, knn, latent};
use crate::data::Dataset;
use crate::math::similarity::{Index, Missing};
use crate::math::{Rows, keep_strongest, parallel};
use crate::model::{Blend, Graph, Part, Relation};

const NEIGHBOURS: Setting = Setting {
    key: "neighbours",
    about: "Similar items kept for each item. Unset: 20, or 100 with ratings",
    kind: Kind::Whole { max: 100_000, default: None },
};
const DECAY: Setting = Setting::decay(1.0);

pub const ALGORITHM: Algorithm = Algorithm {
    name: "item-knn",
    about: "Items that the same people chose. Predicts ratings too.",
    settings: &[NEIGHBOURS, knn::SIMILARITY, knn::SHRINKAGE, DECAY],
    holds_histories: false,
    fit,
};

const RUNGS: f32 = 8.0;

fn fit(data: &Dataset, settings: &Settings, progress: Progress) -> Result<Blend, TrainError> {
    let similarity = knn::similarity(settings, data.has_ratings());
    let (items, missing) = if similarity.measure.is_centred() && data.has_ratings() {
        (data.ratings.transposed(), Missing::Unknown)
    } else {
        (data.interest.transposed(), Missing::Zero)
    };
    // A prediction needs neighbours that the visitor has rated, so it needs more of them.
    let neighbours =
        settings.optional(&NEIGHBOURS).unwrap_or(if data.has_ratings() { 100.0 } else { 20.0 }) as usize;
    let index = Index::new(&items, similarity, missing);
    let graph = graph(data, &items, &index, neighbours, |similarity| similarity != 0.0, progress);
    let blend = latent::blend(Part::Graph(graph), Relation::Similar, settings.number(&DECAY));
    Ok(Blend { ratings: biases::item_means(data), ..blend })
}

/// Each item's strongest similarities, of those that `counts` accepts.
pub fn graph(
    data: &Dataset,
    items: &Rows,
    index: &Index,
    neighbours: usize,
    counts: fn(f32) -> bool,
    progress: Progress,
) -> Graph {
    let rows = parallel::map(items.height(), progress, |overlaps, item| {
        // A dimension is a visitor, so the least overlap is the visitor floor.
        let mut nearest =
            index.compare(&index.prepare(items.row(item)), data.min_visitors, usize::MAX, overlaps);
        nearest.retain(|&(other, similarity)| other != item && counts(similarity));
        keep_strongest(&mut nearest, neighbours);
        if data.is_private() {
            nearest.iter_mut().for_each(|entry| entry.1 = coarse::weight(entry.1, RUNGS));
        }
        nearest
    });
    Graph(Rows::from_rows(items.height(), rows))
}
