use std::sync::Arc;

use serde::Serialize;

use super::{Catalogue, Content, Weights};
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
    /// Oldest first.
    pub visits: Vec<Visit>,
    /// Visitors by items: interest above zero.
    pub interest: Rows,
    /// Visitors by items: the latest rating.
    pub ratings: Rows,
    pub summary: Summary,
}

impl Dataset {
    pub fn has_ratings(&self) -> bool {
        !self.ratings.entries().is_empty()
    }

    pub fn has_order(&self) -> bool {
        self.visits.iter().any(|visit| visit.order == Order::Sequence)
    }
}
