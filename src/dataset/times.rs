//! What trainers can know of when the visits took place.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::{Dataset, Visit};
use crate::math::training::sparse::MatrixExt;

pub const DAY_SECONDS: f64 = 86_400.0;
/// An old event keeps this much, so that it still counts towards the visitor floor.
const MIN_WEIGHT: f32 = 1e-3;
/// One visit in so many may have a time that lies far in the future, from a wrong clock.
const WRONG_CLOCK_ONE_IN: usize = 1000;

impl Dataset {
    /// The visits that have a time, oldest first, each with its end in seconds since 1970.
    pub(crate) fn timed_visits(&self) -> impl DoubleEndedIterator<Item = (Visit<'_>, f64)> {
        self.visits.iter().zip(&self.times).filter_map(|(visit, &time)| Some((visit, time?)))
    }

    /// When the log ends.
    pub(crate) fn latest_time(&self) -> Option<f64> {
        self.timed_visits().nth_back(self.timed_visits().count() / WRONG_CLOCK_ONE_IN).map(|visit| visit.1)
    }

    /// The dataset in which a visitor's interest in an item halves for every `days` since their last visit to it.
    pub(crate) fn faded(&self, days: Option<f32>) -> Cow<'_, Self> {
        let Some(days) = days else { return Cow::Borrowed(self) };
        let Some(end) = self.latest_time() else { return Cow::Borrowed(self) };
        let mut latest = HashMap::new();
        for (visit, time) in self.timed_visits() {
            latest.extend(visit.steps.iter().map(|step| ((visit.visitor, step.0), time)));
        }
        let weight = |time: &f64| {
            let age = ((end - time) / DAY_SECONDS).max(0.0) as f32;
            libm::exp2f(-age / days.max(f32::MIN_POSITIVE)).max(MIN_WEIGHT)
        };
        let interest = self.interest.map_entries(|visitor, (item, interest)| {
            interest * latest.get(&(visitor, item)).map_or(1.0, weight)
        });
        Cow::Owned(Self { interest, ..self.clone() })
    }
}
