//! What a caller gets. The strings are made here, once, and only for the results.

use serde::Serialize;

use super::Query;
use super::history::EventHistory;
use super::models::Models;
use super::reasons::Contribution;
use crate::math::Entry;
use crate::model::Relation;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Ranking {
    pub items: Vec<Recommendation>,
    /// The ids of the history that were skipped because no model knows them.
    pub unknown: Vec<String>,
    /// The ids in `deny` and `pin` that no model knows. Only a recommender's `answer` looks for them.
    pub unmatched: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Recommendation {
    pub id: String,
    pub score: f32,
    pub title: String,
    pub url: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub section: String,
    /// The predicted rating, from a model that has learnt ratings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<f32>,
    pub reasons: Vec<Reason>,
    /// A re-ranker chose its place, so the list is not to be sorted by score.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub placed: bool,
}

/// A term of a result's score.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Reason {
    pub kind: ReasonKind,
    /// The item of the history that it comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The words and tags that the two share, where the kind is content; or the trait, person or conditions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<String>,
    /// `"published"` or `"device"`.
    pub model: &'static str,
    pub contribution: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReasonKind {
    Popular,
    /// The visitor had it before, and visitors come back.
    Again,
    /// The history as a whole speaks for it, and no one item does.
    Taste,
    /// Visitors who state the same about themselves choose it.
    Trait,
    /// Nothing speaks for the item: it fills the list.
    Fallback,
    /// The owner has pinned it.
    Pinned,
    /// It stands in the row of this value.
    Shelf,
    /// It has wanted values that the visitor lacks.
    Covers,
    /// A friend likes it.
    Friend,
    /// It suits a member of the group.
    Member,
    /// The visitor has it at regular intervals.
    Due,
    /// It suits the context.
    Context,
    #[serde(untagged)]
    Related(Relation),
}

impl ReasonKind {
    /// False for what any visitor would get.
    pub fn is_personal(self) -> bool {
        !matches!(self, Self::Popular | Self::Fallback)
    }
}

impl Ranking {
    /// `reasons` and `ratings` have an entry for each of `results`.
    pub fn new(
        query: &Query,
        history: &EventHistory,
        models: &Models,
        results: &[Entry],
        reasons: &[Vec<Contribution>],
        ratings: &[Option<f32>],
    ) -> Self {
        let mut hidden = Vec::new();
        query.hidden.iter().filter_map(|id| models.find(id)).for_each(|item| hidden.push(item));
        let mut items = Vec::new();
        for (index, &(item, score)) in results.iter().enumerate() {
            let mut result =
                Recommendation { score, rating: ratings[index], ..Recommendation::new(models, item) };
            for contribution in reasons[index].iter().take(query.reasons) {
                result.reasons.push(Reason::new(contribution, models, &hidden));
            }
            items.push(result);
        }
        Self { items, unknown: history.unknown_ids(), unmatched: Vec::new() }
    }
}

impl Recommendation {
    /// An item with no score or reason.
    pub fn new(models: &Models, item: u32) -> Self {
        let card = models.card(item);
        let (id, title, url) = (card.id.clone(), card.label().into(), models.link(item));
        let (description, section) = (card.description.clone(), card.section.clone());
        Self {
            id,
            title,
            url,
            description,
            section,
            score: 0.0,
            rating: None,
            reasons: Vec::new(),
            placed: false,
        }
    }
}

impl Reason {
    /// A reason that comes from a `hidden` item tells nothing about that item.
    pub fn new(contribution: &Contribution, models: &Models, hidden: &[u32]) -> Self {
        let &Contribution { kind, item, terms, model, amount } = contribution;
        let mut reason =
            Self { kind, item: None, title: None, terms: Vec::new(), model, contribution: amount };
        if hidden.iter().all(|&hidden| Some(hidden) != item) {
            if let Some(card) = item.map(|item| models.card(item)) {
                (reason.item, reason.title) = (Some(card.id.clone()), Some(card.label().into()));
            }
            reason.terms = terms.to_strings();
        }
        reason
    }
}
