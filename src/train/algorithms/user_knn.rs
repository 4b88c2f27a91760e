//! User-based k nearest neighbours. The model keeps every visitor's profile, and a query finds the nearest.
//!
//! ```text
//! score(j) = Σᵥ similarity(h, v) · xᵥⱼ,  over the `neighbours` nearest visitors v
//! r̂ᵤⱼ      = mean(u) + Σᵥ similarity(u, v) · (rᵥⱼ - mean(v)) / Σᵥ |similarity(u, v)|
//! ```
//!
//! Resnick, Iacovou, Suchak, Bergstrom and Riedl (1994), "GroupLens: An Open Architecture for Collaborative
//! Filtering of Netnews".
//!
//! Departures: the default similarity is the cosine and not Pearson's, and a similarity from few shared items
//! can be shrunk.

use crate::core::Progress;
use crate::dataset::Dataset;
use crate::math::Csr;
use crate::math::training::parallel;
use crate::math::training::sparse::MatrixExt;
use crate::model::{Blend, Neighbourhood, Neighbours, Part, Relation};
use crate::train::ratings::biases;
use crate::train::{Algorithm, SimilarityMeasure, TrainError, Trainer, help, knn, parameters, single_layer};

parameters! {
    /// The parameters of `user-knn`.
    pub struct UserKnn {
        /// Nearest visitors who count
        neighbours: usize { max: 100_000, default: 100 },
        /// Whether those count who would have the visitor among their own nearest, in place of the visitor's nearest
        inverted: bool,
        #[doc = help!(similarity)]
        similarity: SimilarityMeasure,
        #[doc = help!(shrinkage)]
        shrinkage: Option<f32> { max: 1e6 },
        #[doc = help!(decay)]
        decay: f32 { max: 1.0, default: 1.0 },
    }
}

impl Trainer for UserKnn {
    const ALGORITHM: Algorithm = Algorithm {
        holds_histories: true,
        predicts_ratings: true,
        ..Algorithm::new::<Self>("user-knn", "What the most similar visitors chose. Predicts ratings too.")
    };

    fn fit(&self, data: &Dataset, _: u64, progress: Progress) -> Result<Blend, TrainError> {
        let neighbourhood = Neighbourhood {
            similarity: knn::similarity(self.similarity, self.shrinkage, data.has_ratings()),
            size: self.neighbours,
            sample: u32::MAX,
        };
        let ratings =
            if data.has_ratings() { data.ratings.to_interleaved() } else { Csr::new(data.catalogue.len()) };
        let mut neighbours = Neighbours::new(neighbourhood, data.interest.to_interleaved(), ratings);
        if self.inverted {
            let threshold = |scratch: &mut _, history| neighbours.threshold_of(history, scratch);
            let thresholds = parallel::map(data.interest.rows(), progress, threshold);
            neighbours = neighbours.inverted(&thresholds);
        }
        let part = Part::Neighbours(Box::new(neighbours));
        Ok(Blend {
            ratings: biases::item_means(data),
            ..single_layer(part, Relation::Neighbours, self.decay)
        })
    }
}
