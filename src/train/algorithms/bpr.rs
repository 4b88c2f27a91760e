//! Bayesian personalised ranking (BPR), and three other ranking losses on the same model.
//!
//! ```text
//! score(i) = u · qᵢ,  where  u = Σₖ xₖ qₖ / |x|  over the input items k of a history
//! loss     = -ln σ(score(i) - score(j)) + regularisation / 2 · |qⱼ|²,  for a positive i and a negative sample j
//! ```
//!
//! BPR's gradient at the scores is in `sgd/loss.rs`, and `embedding/gradient.rs` carries it on to the
//! vectors. The negative sampler is `sgd/negative_sampler.rs`.
//!
//! - Rendle, Freudenthaler, Gantner and Schmidt-Thieme (2009), "BPR: Bayesian Personalized Ranking from
//!   Implicit Feedback".
//! - WARP: Weston, Bengio and Usunier (2011), "WSABIE: Scaling Up to Large Vocabulary Image Annotation".
//! - CLiMF: Shi, Karatzoglou, Baltrunas, Larson, Oliver and Hanjalic (2012), "CLiMF: Learning to Maximize
//!   Reciprocal Rank with Collaborative Less-is-More Filtering".
//! - TFMAP: Shi, Karatzoglou, Baltrunas, Larson, Hanjalic and Oliver (2012), "TFMAP: Optimizing MAP for Top-N
//!   Context-Aware Recommendation".
//!
//! Departures:
//! - A visitor has no vector of their own. In each epoch a random three fifths of a history are the input,
//!   and the rest are the positives. So a new visitor needs no training.
//! - A positive is compared with four negative samples, which it partly shares with other positives. Only the
//!   negative samples' vectors are penalised, and the optimiser is Adagrad.
//! - WARP gives up after 64 samples. CLiMF takes the mean over the other positives and not the sum, and
//!   measures scores from the mean of a sample.
//! - TFMAP measures scores from the soft maximum of a sample, in which the items that outrank the positives count most.
//!   It has no vectors for context, which `--context` learns around it as for any algorithm.

use crate::core::{Progress, span_of};
use crate::dataset::Dataset;
use crate::math::training::sparse::MatrixExt;
use crate::model::{Blend, Part, Relation};
use crate::train::embedding::features::Features;
use crate::train::embedding::{self, Examples, Negatives, Objective, Origin};
use crate::train::sgd::{NegativeSampler, Schedule, loss};
use crate::train::{
    Algorithm, TrainError, Trainer, choice, cliques, factors, help, parameters, single_layer,
};

pub(super) const FACTORS: usize = 64;
pub(super) const EPOCHS: usize = 30;
pub(super) const REGULARISATION: f64 = 0.07;
/// Nothing but the regularisation holds down CLiMF's scores of other items, so it needs more.
const CLIMF_REGULARISATION: f64 = 0.385;

choice! {
    /// The ranking loss of `bpr` and `fm`.
    pub enum Loss {
        Bpr = "bpr",
        Warp = "warp",
        Climf = "climf",
        Tfmap = "tfmap",
    }
}

impl Loss {
    pub(super) fn default_regularisation(self) -> f64 {
        if self == Self::Climf { CLIMF_REGULARISATION } else { REGULARISATION }
    }

    pub(super) fn objective(self, regularisation: Option<f32>) -> Objective {
        let (loss, negatives): (loss::Loss, _) = match self {
            Self::Bpr => (loss::bpr, Negatives::Sampled(4)),
            Self::Warp => (loss::warp, Negatives::Sampled(64)),
            Self::Climf => (loss::climf, Negatives::Positives(Origin::Mean)),
            Self::Tfmap => (loss::tfmap, Negatives::Positives(Origin::SoftMaximum)),
        };
        Objective {
            loss,
            negatives,
            regularisation: regularisation.unwrap_or(self.default_regularisation() as f32),
        }
    }
}

parameters! {
    /// The parameters of `bpr`.
    pub struct Bpr {
        #[doc = help!(ranking_loss)]
        loss: Loss,
        #[doc = help!(factors)]
        factors: Option<usize> { max: 512, usually: FACTORS },
        #[doc = help!(epochs)]
        iterations: Option<usize> { max: 10_000, usually: EPOCHS },
        #[doc = help!(rate)]
        rate: f32 { max: 1000.0, default: 0.08 },
        #[doc = help!(ranking_regularisation)]
        regularisation: Option<f32> { max: 1000.0, usually: REGULARISATION },
        #[doc = help!(decay)]
        decay: f32 { max: 1.0, default: 1.0 },
    }
}

impl Trainer for Bpr {
    const ALGORITHM: Algorithm = Algorithm {
        allows_shards: true,
        ..Algorithm::new::<Self>(
            "bpr",
            "Patterns of taste, trained to put what was chosen above what was not.",
        )
    };

    fn dependent_default(&self, key: &str) -> Option<f64> {
        (key == "regularisation").then(|| self.loss.default_regularisation())
    }

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let histories = cliques::of_histories(&data.interest, data, &mut span_of(progress, 0.0, 0.1));
        let counts = histories.column_counts();
        let vectors = embedding::train(
            Examples::Histories(histories),
            self.loss.objective(self.regularisation),
            Features::ids(&counts),
            NegativeSampler::new(counts.clone(), 0.0),
            factors::rank(self.factors, FACTORS, &counts),
            Schedule::new(self.iterations, EPOCHS, self.rate, seed),
            &mut span_of(progress, 0.1, 1.0),
        )?;
        Ok(single_layer(Part::Factors(factors::quantised(&vectors)), Relation::Similar, self.decay))
    }
}
