//! item2vec: skip-gram with negative sampling, in which a visit is a sentence and its items are the words.
//!
//! ```text
//! loss = -ln σ(qᵢ · qⱼ - ln N) - Σₙ ln σ(ln N - qᵢ · qₙ),  for each j within the window of i, and N negative samples n
//! ```
//!
//! Barkan and Koenigstein (2016), "Item2Vec: Neural Item Embedding for Collaborative Filtering".
//!
//! Departures:
//! - One table serves for centre and context items, and the offset `ln N` makes a score of 0 mean chance.
//! - Visits keep their order and have a window. Only histories with no order are shuffled.
//! - Negative samples follow the square root of their counts, and frequent items are not subsampled.
//! - With `metadata`, an item's vector includes those of its attributes, as in [`fm`](super::fm).

use crate::core::{Progress, span_of};
use crate::dataset::Dataset;
use crate::math::Random;
use crate::math::training::sparse::{SparseMatrix, SparseRow};
use crate::model::{Blend, Part, Relation};
use crate::train::embedding::features::{self, Features};
use crate::train::embedding::{self, Examples, Negatives, Objective};
use crate::train::sgd::{NegativeSampler, Schedule, loss};
use crate::train::{
    Algorithm, TrainError, Trainer, choice, cliques, factors, help, parameters, single_layer,
};

const FACTORS: usize = 64;
const EPOCHS: usize = 10;
/// The default decay where events have an order.
const ORDERED_DECAY: f32 = 0.6;
/// Negative samples are drawn in proportion to this power of their counts.
const SAMPLING_POWER: f32 = 0.5;

choice! {
    /// Which way round the pairs of a window are learnt.
    pub enum Method {
        SkipGram = "skip-gram",
        /// The continuous bag of words.
        Cbow = "cbow",
    }
}

parameters! {
    /// The parameters of `item2vec`.
    pub struct Item2vec {
        /// Whether an item predicts those around it, or they predict it
        method: Method,
        #[doc = help!(factors)]
        factors: Option<usize> { max: 512, usually: FACTORS },
        #[doc = help!(epochs)]
        iterations: Option<usize> { max: 10_000, usually: EPOCHS },
        #[doc = help!(rate)]
        rate: f32 { max: 1000.0, default: 0.1 },
        #[doc = help!(window)]
        window: usize { max: 1000, default: 5 },
        /// Negative samples for each pair of items
        negatives: usize { max: 1000, default: 5 },
        /// Whether the items' tags and attributes are used
        metadata: bool where ("items with tags or attributes", |_, data| data.has_attributes),
        /// What is left of an item's weight after each later item. Unset: 0.6 where events have an order
        decay: Option<f32> { max: 1.0 },
    }
}

impl Trainer for Item2vec {
    const ALGORITHM: Algorithm = Algorithm {
        allows_shards: true,
        ..Algorithm::new::<Self>("item2vec", "Items that occur in the same company, as word2vec finds words.")
    };

    fn fit(&self, data: &Dataset, seed: u64, progress: Progress) -> Result<Blend, TrainError> {
        let (items, sequences) =
            (data.catalogue.len(), sequences(data, seed, &mut span_of(progress, 0.0, 0.1)));
        let counts = cliques::counts(&sequences, items);
        let attributes =
            if self.metadata { features::attributes(&data.catalogue) } else { SparseMatrix::zero((0, 0)) };
        let vectors = embedding::train(
            Examples::Sequences { sequences, window: self.window, is_cbow: self.method == Method::Cbow },
            Objective {
                loss: loss::logistic,
                negatives: Negatives::Sampled(self.negatives),
                regularisation: 0.0,
            },
            Features::new(&counts, items, attributes),
            NegativeSampler::new(counts.clone(), SAMPLING_POWER),
            factors::rank(self.factors, FACTORS, &counts),
            Schedule::new(self.iterations, EPOCHS, self.rate, seed),
            &mut span_of(progress, 0.1, 1.0),
        )?;
        let decay = self.decay.unwrap_or(if data.has_order() { ORDERED_DECAY } else { 1.0 });
        Ok(single_layer(Part::Factors(factors::quantised(&vectors)), Relation::Together, decay))
    }
}

/// The ordered visits or, where there are none, each history in a random order.
fn sequences(data: &Dataset, seed: u64, progress: Progress) -> Vec<Vec<u32>> {
    if data.has_order() {
        return cliques::of_sequences(data, progress);
    }
    let random = &mut Random::new(seed);
    let shuffled = |clique: SparseRow| {
        let mut sequence: Vec<u32> = clique.indices().to_vec();
        random.shuffle(&mut sequence);
        sequence
    };
    cliques::of_histories(&data.interest, data, progress).outer_iterator().map(shuffled).collect()
}
