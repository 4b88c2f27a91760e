//! The parameters that the nearest-neighbour trainers share.

use super::choice;
use crate::math::similarity::{Measure, Similarity};

choice! {
    /// How two items, or two visitors, are compared.
    pub enum SimilarityMeasure {
        Cosine = "cosine",
        /// The cosine after centring on the other side's means: each rater's, where items are compared.
        AdjustedCosine = "adjusted-cosine",
        Pearson = "pearson",
        Jaccard = "jaccard",
        Spearman = "spearman",
        Dice = "dice",
    }
}

/// Centred ratings are compared over their shared entries alone, and any two of those correlate perfectly.
const RATINGS_SHRINKAGE: f32 = 50.0;

pub fn similarity(measure: SimilarityMeasure, shrinkage: Option<f32>, has_ratings: bool) -> Similarity {
    let measure = match measure {
        SimilarityMeasure::Cosine => Measure::Cosine,
        SimilarityMeasure::AdjustedCosine => Measure::AdjustedCosine,
        SimilarityMeasure::Pearson => Measure::Pearson,
        SimilarityMeasure::Jaccard => Measure::Jaccard,
        SimilarityMeasure::Spearman => Measure::Spearman,
        SimilarityMeasure::Dice => Measure::Dice,
    };
    let usual = if has_ratings && measure.is_centred() { RATINGS_SHRINKAGE } else { 0.0 };
    Similarity { measure, shrinkage: shrinkage.unwrap_or(usual) }
}
