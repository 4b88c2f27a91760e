//! Contextual pre-filtering of the history, for models that have learnt no context.
//!
//! ```text
//! score = (2 score(events in the same context) + score(all events)) / 3
//! ```
//!
//! Pre-filtering, as Adomavicius and Tuzhilin describe it in "Context-aware recommender systems", 2011,
//! selects the training data. Here it selects the visitor's own events, and the whole history still counts.
//! Where too few events match, the context is generalised by dropping its narrowest condition.

use super::{Request, fusion, models};
use crate::core::{Conditions, DERIVED, MONTH};
use crate::rank::Query;
use crate::rank::history::{EventHistory, IndexedEvent};
use crate::rank::scores::Workspace;
use crate::rerank::candidate::Candidate;
use crate::rerank::ensemble::Ensemble;

const SAME_CONTEXT_WEIGHT: f32 = 2.0;
/// The fewest events that must match a context. With fewer, the context is generalised.
const MIN_EVENTS: usize = 3;

pub fn score<'a>(
    ensemble: &'a Ensemble,
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let has_learnt_context =
        ensemble.models.list().iter().any(|joined| joined.model.blend.extras.has_context());
    let applies = request.query.context().is_some() && !has_learnt_context;
    let Some(part) = applies.then(|| in_same_context(request.query, request.history)).flatten() else {
        return models::score(ensemble, request, workspace);
    };
    let by_part = models::score(ensemble, Request { history: &part, ..request.widened() }, workspace);
    let by_whole = models::score(ensemble, request.widened(), workspace);
    fusion::best(fusion::weighted(vec![(SAME_CONTEXT_WEIGHT, by_part), (1.0, by_whole)]), request)
}

/// The events that match the query's conditions, of which the narrowest are dropped until enough events
/// match. `None` if all events match, since the filter then changes nothing.
fn in_same_context<'a>(query: &Query<'a>, history: &EventHistory<'a>) -> Option<EventHistory<'a>> {
    // The given dimensions come first, by name, so that the order of an object's fields does not matter.
    let key = |dimension| (DERIVED.iter().position(|&derived| derived == dimension), dimension);
    let mut now = Vec::new();
    // The clock's month would only single out the newest events.
    let has_month = Conditions::new(query.context().unwrap_or_default(), None, 0.0).of(MONTH).is_some();
    for condition in query.conditions().0.into_iter().filter(|condition| has_month || condition.0 != MONTH) {
        now.insert(now.partition_point(|&(other, _)| key(other) < key(condition.0)), condition);
    }
    let part = (1..=now.len()).rev().find_map(|kept| {
        events_where(query, history, |then| {
            now[..kept].iter().all(|(dimension, value)| then.is(dimension, value))
        })
    });
    part.filter(|part| part.events.len() < history.events.len())
}

/// The history of the traits and of the events whose conditions `matches` accepts, unless those are too few.
pub fn events_where<'a>(
    query: &Query<'a>,
    history: &EventHistory<'a>,
    matches: impl Fn(&Conditions) -> bool,
) -> Option<EventHistory<'a>> {
    let is_kept = |indexed: &&IndexedEvent<'a>| {
        indexed.event.is_trait() || matches(&query.conditions_of(&indexed.event))
    };
    let events: Vec<IndexedEvent> = history.events.iter().filter(is_kept).copied().collect();
    let is_enough = events.iter().filter(|indexed| !indexed.event.is_trait()).count() >= MIN_EVENTS;
    is_enough.then(|| history.with_events(events, history.in_view))
}
