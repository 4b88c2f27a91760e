//! How much speaks for showing one item on another's page.
//!
//! A model's scores only order one list, so they cannot tell a weak list from a good one. This measure is the same
//! for every page and algorithm: what the two items share, and whether visitors go from one to the other.

use super::duplicates;
use crate::core::{Catalogue, Progress};
use crate::dataset::Dataset;
use crate::model::Relation;
use crate::rank::{ReasonKind, Recommendation};
use crate::train::TrainError;
use crate::train::algorithms::content::{Comparison, Features};

/// A result with less than this has little to do with its page.
pub const WEAK: f32 = 0.25;
/// What a link, a shared tag or a small shared section adds to the likeness of the words.
const STRUCTURE_WEIGHT: f32 = 0.25;
const VISITORS_WEIGHT: f32 = 0.5;

/// What the items' content says of them, whatever the model.
pub struct Ties {
    catalogue: Catalogue,
    candidates: Vec<Vec<(u32, Features)>>,
    /// The ids in each group of near duplicates.
    pub duplicates: Vec<Vec<String>>,
}

impl Ties {
    pub fn of(data: &Dataset, progress: Progress) -> Result<Self, TrainError> {
        let candidates = if data.contents.is_empty() {
            Vec::new()
        } else {
            Comparison::new(data, 0, progress)?.candidates
        };
        let ids = |group: Vec<u32>| group.iter().map(|&item| data.catalogue.card(item).id.clone()).collect();
        let duplicates = duplicates::groups(data, &candidates).into_iter().map(ids).collect();
        Ok(Self { catalogue: data.catalogue.clone(), candidates, duplicates })
    }

    /// From 0 to 1.
    pub fn strength(&self, page: &str, result: &Recommendation) -> f32 {
        let by_reason = match result.reasons.first().map(|reason| reason.kind) {
            Some(ReasonKind::Pinned) => 1.0,
            Some(ReasonKind::Related(Relation::Sequel | Relation::Pooled)) => STRUCTURE_WEIGHT,
            Some(ReasonKind::Related(relation)) if !relation.is_from_catalogue() => VISITORS_WEIGHT,
            Some(ReasonKind::Taste) => VISITORS_WEIGHT,
            _ => 0.0,
        };
        let by_content = self.features(page, &result.id).map_or(0.0, |shared| {
            let structure = f32::from(shared.link > 0.0) + shared.labels + shared.sections;
            shared.words.max(shared.embedding) + STRUCTURE_WEIGHT * structure
        });
        (by_reason + by_content).min(1.0)
    }

    fn features(&self, a: &str, b: &str) -> Option<&Features> {
        let (candidates, b) =
            (self.candidates.get(self.catalogue.find(a)? as usize)?, self.catalogue.find(b)?);
        candidates.iter().find(|candidate| candidate.0 == b).map(|candidate| &candidate.1)
    }
}
