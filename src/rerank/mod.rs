//! The full recommender: hybrids, context, groups and friends, and the re-rankers.
//!
//! A query goes one way, as `pipeline::recommend` shows:
//!
//! 1. The history and the eligibility check come from [`crate::rank`].
//! 2. `scoring` makes one set of scored candidates. Whatever scores several histories or models is there.
//! 3. The re-rankers change that set. `confidence`, `rules`, `novelty` and `serendipity` judge each candidate
//!    alone. Then `greedy` fills the list, with `mmr`, `calibration` and `sequence`, which judge a candidate
//!    beside those already chosen.
//! 4. `explanation` works out the reasons and ratings of the results, and of no other candidate.
//!
//! `arrangements` puts several such lists together, as for shelves and plans.

mod arrangements;
mod calibration;
mod candidate;
mod confidence;
mod ensemble;
mod explanation;
mod greedy;
pub mod links;
mod list;
mod mmr;
mod normalise;
mod novelty;
mod pipeline;
mod pool;
mod questions;
mod recommender;
mod rules;
mod scoring;
mod sequence;
mod serendipity;
mod sharded;
mod similarity;

pub use arrangements::suggested_values;
pub use recommender::Recommender;
pub use scoring::weighted_fusion;
pub use sharded::ShardedRecommender;
