//! The one check of whether an item may be shown. Every result passes it, whatever made it a candidate.

use super::history::EventHistory;
use super::models::Models;
use super::{Query, Seen, page_rules, titles};
use crate::core::{Card, Edition};

/// A test of an item.
pub type Predicate<'a> = &'a dyn Fn(u32) -> bool;

pub struct Eligibility<'a> {
    query: &'a Query<'a>,
    models: &'a Models,
    /// For each item, whether `allow`, `deny`, the history, the page, its stock or its dates rule it out.
    excluded: Vec<bool>,
    edition: Option<Edition<'a>>,
    /// The item in view, whose title no result may have, and whose twins are no results.
    in_view: Option<&'a Card>,
    restriction: Option<Predicate<'a>>,
}

impl<'a> Eligibility<'a> {
    pub fn new(query: &'a Query<'a>, history: &EventHistory<'a>, models: &'a Models) -> Self {
        Self::with_seen(query, history, query.seen, models)
    }

    /// The same check for another history, such as that of a group's member.
    pub fn for_history(&self, history: &EventHistory<'a>, seen: Seen) -> Self {
        Self { restriction: self.restriction, ..Self::with_seen(self.query, history, seen, self.models) }
    }

    /// Also asks `restriction`, such as whether a list that is being filled has room for the item.
    pub fn restricted_to(self, restriction: Predicate<'a>) -> Self {
        Self { restriction: Some(restriction), ..self }
    }

    fn with_seen(query: &'a Query<'a>, history: &EventHistory<'a>, seen: Seen, models: &'a Models) -> Self {
        let mut excluded = vec![query.allow.is_some(); models.item_count()];
        for (ids, is_excluded) in [(query.allow.as_deref().unwrap_or(&[]), false), (&query.deny, true)] {
            for item in ids.iter().filter_map(|id| models.find(id)) {
                excluded[item as usize] = is_excluded;
            }
        }
        exclude_history(&mut excluded, history, seen);
        if let Some(other) = &query.exclude {
            let events = history.indexed(&other.history, models);
            exclude_history(&mut excluded, &history.with_events(events, None), other.seen);
        }
        page_rules::exclude_hidden(&mut excluded, query, history, models);
        models.sold_out().iter().for_each(|&item| excluded[item as usize] = true);
        if let Some(now) = query.time {
            models.unavailable(now).for_each(|item| excluded[item as usize] = true);
        }
        let in_view =
            history.item_in_view().filter(|_| !query.may_repeat_titles()).map(|item| models.card(item));
        Self { query, models, excluded, edition: history.edition, in_view, restriction: None }
    }

    pub fn admits(&self, item: u32) -> bool {
        let card = || self.models.card(item);
        !self.excluded[item as usize]
            && self.models.is_offered(item)
            && self.edition.is_none_or(|edition| edition.has(card()))
            && self
                .in_view
                .is_none_or(|in_view| !titles::are_alike(in_view, card()) && !in_view.is_twin_of(card()))
            && self.query.filter.as_ref().is_none_or(|filter| filter.accepts(card()))
            && self.restriction.is_none_or(|accepts| accepts(item))
    }
}

/// The item in view and the disliked ones are never results, even where seen items are.
fn exclude_history(excluded: &mut [bool], history: &EventHistory, seen: Seen) {
    for interaction in &history.items.interactions {
        if seen == Seen::Exclude
            || interaction.interest < 0.0
            || history.item_in_view() == Some(interaction.item)
        {
            excluded[interaction.item as usize] = true;
        }
    }
}
