use std::sync::Arc;

use serde::Serialize;

use super::{Catalogue, Content, Stated, Weights};
use crate::math::{Entry, Rows};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    /// The steps are in the order in which they happened.
    Sequence,
    /// They happened at one time.
    Basket,
    /// All that one user did, with no time or order.
    Set,
}

/// One visit, basket, or user's undated set.
#[derive(Debug, Clone, PartialEq)]
pub struct Visit {
    pub visitor: u32,
    pub order: Order,
    /// Items and the interest shown in them, always above zero. An item may come again.
    pub steps: Vec<Entry>,
}

/// What became of the events.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub events: usize,
    pub visitors: usize,
    pub visits: usize,
    pub ratings: usize,
    /// Events whose item is not in the catalogue.
    pub unlisted_events: usize,
    /// One such id.
    #[serde(skip)]
    pub unlisted_example: Option<String>,
    /// Items that too few visitors met.
    pub rare_items: usize,
    /// Event types that have no weight, and so count as views.
    pub unweighted_types: Vec<String>,
}

/// What trainers read. It holds no visitor's id and no time, and nothing about an item that fewer
/// than `min_visitors` stand behind. The floor on pairs is the trainers' duty.
#[derive(Debug, Clone)]
pub struct Dataset {
    pub catalogue: Catalogue,
    /// Empty, or one for each item.
    pub contents: Arc<[Content]>,
    /// Empty, or each item's visitors according to totals that the owner gave.
    pub totals: Vec<f32>,
    pub weights: Weights,
    pub min_visitors: u32,
    pub(crate) is_for_noise: bool,
    /// Oldest first.
    pub visits: Vec<Visit>,
    /// The same with the steps on rare items left in, where the catalogue lists some. Only what
    /// learns nothing about any item may read them.
    pub(crate) whole_visits: Vec<Visit>,
    /// Visitors by items: interest above zero.
    pub interest: Rows,
    /// Visitors by items: the latest rating.
    pub ratings: Rows,
    pub stated: Stated,
    pub summary: Summary,
}

impl Dataset {
    pub fn has_ratings(&self) -> bool {
        !self.ratings.entries().is_empty()
    }

    /// Whether the visitors must be hidden from whoever reads the model.
    pub fn is_private(&self) -> bool {
        self.min_visitors > 1
    }

    pub fn has_order(&self) -> bool {
        self.visits.iter().any(|visit| visit.order == Order::Sequence)
    }

    pub(crate) fn whole_visits(&self) -> &[Visit] {
        if self.whole_visits.is_empty() { &self.visits } else { &self.whole_visits }
    }

    /// What the dataset would be if the log had only these visits. It has no ratings or traits.
    pub(crate) fn of_visits(&self, mut visits: Vec<Visit>) -> Self {
        let items = self.catalogue.len();
        let mut by_visitor: Vec<&Visit> = visits.iter().collect();
        by_visitor.sort_by_key(|visit| visit.visitor);
        let mut profiles = vec![Vec::new(); by_visitor.last().map_or(0, |visit| visit.visitor as usize + 1)];
        let mut visitors = vec![0; items];
        for own in by_visitor.chunk_by(|a, b| a.visitor == b.visitor) {
            let profile = basket(own.iter().flat_map(|visit| &visit.steps));
            profile.iter().for_each(|entry| visitors[entry.0 as usize] += 1);
            profiles[own[0].visitor as usize] = profile;
        }
        let is_common = |entry: &Entry| visitors[entry.0 as usize] >= self.min_visitors;
        let steps = visits.iter_mut().map(|visit| &mut visit.steps);
        profiles.iter_mut().chain(steps).for_each(|entries| entries.retain(is_common));
        visits.retain(|visit| !visit.steps.is_empty());
        Self {
            catalogue: self.catalogue.clone(),
            contents: Arc::clone(&self.contents),
            totals: self.totals.clone(),
            weights: self.weights.clone(),
            min_visitors: self.min_visitors,
            is_for_noise: self.is_for_noise,
            visits,
            whole_visits: Vec::new(),
            interest: Rows::from_rows(items, profiles),
            ratings: Rows::new(items),
            stated: Stated { names: Vec::new(), rows: Rows::new(0) },
            summary: Summary::default(),
        }
    }
}

/// The distinct items of some steps, sorted, each with its strongest interest.
pub fn basket<'a>(steps: impl IntoIterator<Item = &'a Entry>) -> Vec<Entry> {
    let mut items: Vec<Entry> = steps.into_iter().copied().collect();
    items.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    items.dedup_by_key(|entry| entry.0);
    items
}
