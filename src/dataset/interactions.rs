//! The dataset that trainers read.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Content, Counts, IdKinds, Log, Order, TransitionSummary, Transitions, Unlisted, VisitorTraits, Visits,
};
use crate::core::{Catalogue, Weights};
use crate::math::Entry;
use crate::math::training::sparse::{self, SparseMatrix};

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
    #[serde(skip)]
    pub unlisted: Unlisted,
    /// Set where the log's own ids stand in for a catalogue.
    #[serde(skip)]
    pub ids: IdKinds,
    /// Rows that took an event back, and those events. `events` has neither.
    #[serde(skip)]
    pub undone: usize,
    /// Items below the visitor floor.
    pub rare_items: usize,
    /// Items with enough visitors for the floor in totals that are each below it, as those of days may be.
    #[serde(skip)]
    pub items_with_small_totals: usize,
    /// Event types that have no weight, and so count as views.
    pub unweighted_types: Vec<String>,
    /// The totals of transitions, which are not among the `events`.
    #[serde(rename = "steps")]
    pub transitions: TransitionSummary,
    /// The totals of pages, which are among the `events`.
    #[serde(skip)]
    pub page_totals: usize,
    /// The totals of either kind that differential privacy has left out.
    #[serde(skip)]
    pub totals_without_noise: usize,
}

impl Summary {
    /// Whether totals were given, and no visit.
    pub fn has_only_totals(&self) -> bool {
        self.visits == 0 && self.page_totals + self.transitions.read + self.totals_without_noise > 0
    }
}

/// What trainers read. It holds no visitor's id, and nothing about an item that fewer
/// than `min_visitors` stand behind. The floor on pairs is the trainers' duty.
#[derive(Debug, Clone)]
pub struct Dataset {
    pub catalogue: Catalogue,
    /// Empty, or one for each item.
    pub contents: Arc<[Content]>,
    /// Empty, or each item's visitors according to totals that the owner gave.
    pub totals: Vec<f32>,
    /// How many visitors went from item to item, according to totals that the owner gave.
    pub transitions: Transitions,
    pub weights: Weights,
    pub min_visitors: u32,
    pub(crate) is_for_noise: bool,
    /// The visits, oldest first. With `counts` they are only a sample.
    pub visits: Visits,
    /// Empty, or the time at which each of the visits ended.
    pub(crate) times: Vec<Option<f64>>,
    /// The visits with the steps on rare items left in, where the catalogue lists some. Only what
    /// learns nothing about any item may read them.
    pub(crate) whole_visits: Visits,
    /// Set where the log was summed elsewhere. Then there is no `interest`, and few algorithms can learn.
    pub(crate) counts: Option<Counts>,
    /// Visitors by items, as a CSR matrix of [`sprs`]: the interest, where it is above zero. The columns are
    /// in the order of the catalogue.
    pub interest: SparseMatrix,
    /// The same rows and columns, with the latest rating.
    pub ratings: SparseMatrix,
    /// What visitors have stated about themselves.
    pub stated: VisitorTraits,
    pub summary: Summary,
    /// The log that it was made from, for a recipe that makes datasets of its own.
    pub log: Option<Log>,
}

impl Dataset {
    pub fn has_ratings(&self) -> bool {
        self.ratings.nnz() > 0
    }

    /// Whether the visitors must be hidden from whoever reads the model.
    pub fn is_private(&self) -> bool {
        self.min_visitors > 1
    }

    pub fn has_order(&self) -> bool {
        self.counts.is_some() || self.visits.iter().any(|visit| visit.order == Order::Sequence)
    }

    /// Whether some visit of this order has two steps.
    pub(crate) fn has_pairs(&self, order: Order) -> bool {
        match &self.counts {
            Some(counts) => order == Order::Sequence && !counts.sums.pairs.members().is_empty(),
            None => self.visits.iter().any(|visit| visit.order == order && visit.steps.len() > 1),
        }
    }

    pub(crate) fn whole_visits(&self) -> &Visits {
        if self.whole_visits.is_empty() { &self.visits } else { &self.whole_visits }
    }

    /// What the dataset would be if the log had only those of `visits` whose position `keep` accepts.
    pub(crate) fn of_visits(&self, visits: &Visits, keep: impl Fn(usize) -> bool) -> Self {
        let mut visitors = vec![(0, u32::MAX); self.catalogue.len()];
        let by_visitor = visits.by_visitor();
        let positions = by_visitor.members().iter().map(|&index| index as usize);
        for visit in positions.filter(|&index| keep(index)).map(|index| visits.get(index)) {
            for step in visit.steps {
                let (count, last) = &mut visitors[step.0 as usize];
                *count += u32::from(std::mem::replace(last, visit.visitor) != visit.visitor);
            }
        }
        let is_common: Vec<bool> = visitors.iter().map(|&(count, _)| count >= self.min_visitors).collect();
        let mut kept = Visits::default();
        for visit in (0..visits.len()).filter(|&index| keep(index)).map(|index| visits.get(index)) {
            let steps = visit.steps.iter().copied().filter(|step| is_common[step.0 as usize]);
            kept.push(visit.visitor, visit.order, steps);
        }
        Self { visits: kept, ..self.without_events() }
    }

    /// Adds the interest that the visits show, which [`Self::of_visits`] leaves out.
    pub(crate) fn with_interest(self) -> Self {
        let history =
            |own: &[u32]| distinct_items(own.iter().flat_map(|&index| self.visits.get(index as usize).steps));
        let interest = sparse::from_rows(self.catalogue.len(), self.visits.by_visitor().iter().map(history));
        Self { interest, ..self }
    }

    /// The catalogue, the totals of pages and of transitions, and the settings alone.
    pub(crate) fn without_events(&self) -> Self {
        let items = self.catalogue.len();
        Self {
            catalogue: self.catalogue.clone(),
            contents: Arc::clone(&self.contents),
            totals: self.totals.clone(),
            transitions: self.transitions.clone(),
            weights: self.weights.clone(),
            min_visitors: self.min_visitors,
            is_for_noise: self.is_for_noise,
            visits: Visits::default(),
            times: Vec::new(),
            whole_visits: Visits::default(),
            counts: None,
            interest: SparseMatrix::zero((0, items)),
            ratings: SparseMatrix::zero((0, items)),
            stated: VisitorTraits { names: Vec::new(), rows: SparseMatrix::zero((0, 0)) },
            summary: Summary::default(),
            log: None,
        }
    }
}

/// The distinct items of some steps, sorted, each with its strongest interest.
pub fn distinct_items<'a>(steps: impl IntoIterator<Item = &'a Entry>) -> Vec<Entry> {
    let mut items: Vec<Entry> = steps.into_iter().copied().collect();
    items.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    items.dedup_by_key(|entry| entry.0);
    items
}
