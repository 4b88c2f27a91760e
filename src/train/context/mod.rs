//! Learns what context changes, around any algorithm: before it, after it, or in a rating model of its own.

mod factorisation;
mod observations;
mod post_filter;
mod pre_filter;
mod relevance;
mod similarity;

use std::sync::LazyLock;

use observations::Observations;
pub use relevance::Dimension;

use super::error::alternatives;
use super::{Recipe, TrainError};
use crate::core::{InputError, Value};
use crate::core::{Progress, part_of};
use crate::dataset::{Dataset, Log};
use crate::model::Model;

/// A method of learning from context.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Contextual {
    /// CAMF where there are ratings, and otherwise the post-filter.
    Auto,
    Reduction,
    ItemSplitting,
    UserSplitting,
    /// Item splitting and user splitting together.
    Splitting,
    PostFilter,
    Camf,
    Tensor,
    /// Each condition scales all ratings.
    Similarity,
}

/// The dimensions of the events' context to learn from.
#[derive(Debug, Clone)]
pub struct Dimensions {
    pub names: Vec<String>,
    /// The seconds by which the visitors' clocks are ahead of UTC.
    pub utc_offset: f64,
}

impl Contextual {
    pub const NAMED: [(&'static str, Self); 9] = [
        ("auto", Self::Auto),
        ("reduction", Self::Reduction),
        ("item-splitting", Self::ItemSplitting),
        ("user-splitting", Self::UserSplitting),
        ("splitting", Self::Splitting),
        ("post-filter", Self::PostFilter),
        ("camf", Self::Camf),
        ("tensor", Self::Tensor),
        ("similarity", Self::Similarity),
    ];

    pub fn from_value(value: &Value) -> Result<Self, InputError> {
        static NAMES: LazyLock<String> = LazyLock::new(|| Contextual::names_where(|_| true));
        value.choice("contextual", &Self::NAMED, &NAMES)
    }

    /// The methods that pass a test, as a list for a message.
    pub(super) fn names_where(passes: fn(Self) -> bool) -> String {
        alternatives(Self::NAMED.iter().filter(|named| passes(named.1)).map(|named| named.0))
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// The methods that can learn from this log.
    pub fn all_for(log: &Log) -> Vec<Self> {
        let all = Self::NAMED[1..].iter().map(|named| named.1);
        all.filter(|method| log.summary.ratings > 0 || !method.needs_ratings()).collect()
    }

    pub(super) fn needs_ratings(self) -> bool {
        !matches!(self, Self::Auto | Self::Reduction | Self::PostFilter)
    }

    pub(super) fn fit(
        self,
        dimensions: &Dimensions,
        base: &Recipe,
        data: &Dataset,
        progress: Progress,
    ) -> Result<Model, TrainError> {
        let log = data.log.as_ref().ok_or(TrainError::NeedsEvents(self.name()))?;
        if self.needs_ratings() && !data.has_ratings() {
            return Err(TrainError::NeedsRatings(self.name()));
        }
        let observations = Observations::of(log, data, dimensions)?;
        let blend = match self {
            Self::Reduction => pre_filter::reduction(&observations, log, base, progress)?,
            Self::ItemSplitting | Self::UserSplitting | Self::Splitting => pre_filter::splitting(
                &observations,
                log,
                base,
                self != Self::UserSplitting,
                self != Self::ItemSplitting,
                progress,
            )?,
            _ => {
                let mut blend = base.fit(data, &mut part_of(progress, 0, 2))?.blend;
                let progress = &mut part_of(progress, 1, 2);
                blend.extras.effects = Some(Box::new(if self == Self::Similarity {
                    similarity::fit(&observations)
                } else if self == Self::PostFilter || !observations.is_rated {
                    post_filter::fit(&observations)
                } else {
                    factorisation::fit(&observations, data, self == Self::Tensor, base.seed(), progress)
                }));
                blend
            }
        };
        Ok(base.model_of(blend, data))
    }
}

impl Dimensions {
    /// How much each one changes what visitors choose, or how they rate it.
    pub fn relevance(&self, log: &Log) -> Result<Vec<Dimension>, TrainError> {
        Ok(relevance::of(&Observations::of(log, &log.dataset(|_| true), self)?))
    }
}
