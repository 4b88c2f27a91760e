//! How the members of a hybrid answer as one.
//!
//! Weighted, mixed, cascade and switching are the methods of Burke, "Hybrid recommender systems: survey and
//! experiments", 2002. His cascade only breaks the first member's ties, whereas here each later member orders
//! the best of the one before. Reduction and splitting are contextual pre-filters that need several models or
//! items.

use std::collections::BTreeSet;

use super::{Request, adaptation, among, fusion, item_splitting, models, pre_filter};
use crate::core::{Attribute, Card, Condition, RATE, Value};
use crate::model::extras::HybridMethod;
use crate::rank::history::{EventHistory, IndexedEvent};
use crate::rank::scores::Workspace;
use crate::rank::{Filter, Query};
use crate::rerank::candidate::{self, Candidate};
use crate::rerank::ensemble::Member;
use crate::rerank::explanation;

/// In a cascade, the weight of the order so far beside that of the next member.
const TIE_BREAK_WEIGHT: f32 = 0.001;

pub fn score<'a>(
    method: &HybridMethod,
    members: &'a [Member],
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let adapts = request.query.options.as_ref().is_some_and(|options| options.adapts);
    let mut all = |weights: &[f32]| {
        let weights =
            if adapts { adaptation::weights(weights, members, request, workspace) } else { weights.into() };
        let lists = members.iter().map(|member| score_member(member, request, workspace));
        weights.into_iter().zip(lists).collect()
    };
    match method {
        HybridMethod::Weighted(weights) => fusion::weighted(all(weights)),
        HybridMethod::Mixed(weights) => fusion::interleaved(all(weights), request.count),
        HybridMethod::Cascade(keep) => cascade(members, *keep, request, workspace),
        HybridMethod::Switching(filters) => switch(filters, members, request, workspace),
        HybridMethod::Reduction(segments) => {
            let Some((member, history)) = reduce(segments, members, request.query, request.history) else {
                return Vec::new();
            };
            score_member(member, Request { history: &history, ..request }, workspace)
        }
        HybridMethod::Splitting(splitting) => {
            let member = &members[0];
            let history = item_splitting::history(splitting, member, request.query, request.history);
            let is_inactive = among(&item_splitting::inactive_items(splitting, member, request.query));
            let eligible =
                &|item| !is_inactive(item) && member.parent_item(item).is_some_and(request.eligible);
            score_in_member(member, Request { history: &history, eligible, ..request }, workspace)
        }
    }
}

/// Weighted and mixed hybrids give the weighted mean of their members' ratings, and the others one member's.
pub fn predict<'a>(
    method: &HybridMethod,
    members: &'a [Member],
    query: &Query<'a>,
    history: &EventHistory<'a>,
    item: u32,
    workspace: &mut Workspace,
) -> Option<f32> {
    let mut by = |member: &'a Member, history: &EventHistory<'a>| {
        models::predict(
            &member.ensemble,
            query,
            &member.own_history(history),
            member.own_item(item)?,
            workspace,
        )
    };
    match method {
        HybridMethod::Weighted(weights) | HybridMethod::Mixed(weights) => {
            let ratings = members
                .iter()
                .zip(weights)
                .filter_map(|(member, weight)| Some((by(member, history)?, weight)));
            let (sum, total) = ratings
                .fold((0.0, 0.0), |(sum, total), (rating, weight)| (sum + weight * rating, total + weight));
            (total > 0.0).then(|| sum / total)
        }
        HybridMethod::Cascade(_) => members.iter().rev().find_map(|member| by(member, history)),
        HybridMethod::Switching(filters) => {
            accepted(filters, members, query, history).into_iter().find_map(|(member, _)| by(member, history))
        }
        HybridMethod::Reduction(segments) => {
            let (member, reduced) = reduce(segments, members, query, history)?;
            by(member, &reduced).or_else(|| by(members.last()?, history))
        }
        HybridMethod::Splitting(splitting) => {
            let member = &members[0];
            let member_item =
                item_splitting::item_in(splitting, member, member.own_item(item)?, &query.conditions())?;
            let history = item_splitting::history(splitting, member, query, history);
            models::predict(&member.ensemble, query, &history, member_item, workspace)
        }
    }
}

/// Both the request and the candidates are in the parent's numbering.
pub(super) fn score_member<'a>(
    member: &'a Member,
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let history = &member.own_history(request.history);
    let eligible = &|item| member.parent_item(item).is_some_and(request.eligible);
    score_in_member(member, Request { history, eligible, ..request }, workspace)
}

/// The request is in the member's numbering, and the candidates are in the parent's.
fn score_in_member<'a>(
    member: &'a Member,
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let candidates = models::score(&member.ensemble, request, workspace);
    candidates.into_iter().filter_map(|candidate| candidate.out_of(member)).collect()
}

/// Each member orders the first one's best `keep`. Its others follow.
fn cascade<'a>(
    members: &'a [Member],
    keep: usize,
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let Some((first, later)) = members.split_first() else { return Vec::new() };
    let mut head = score_member(first, Request { count: request.count.max(keep), ..request }, workspace);
    let mut rest = head.split_off(keep.min(head.len()));
    let eligible = &among(&candidate::items(&head));
    for member in later {
        let refined = score_member(member, Request { eligible, count: head.len(), ..request }, workspace);
        head = fusion::weighted(vec![(1.0, refined), (TIE_BREAK_WEIGHT, head)]);
    }
    rest.iter_mut().for_each(|candidate| candidate.rescale(0.0));
    head.extend(rest);
    head
}

/// A member with no condition hands on to the next if it has nothing but popular items to offer.
fn switch<'a>(
    filters: &[Value],
    members: &'a [Member],
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let (request, mut candidates) = (Request { reasons: request.reasons.max(1), ..request }, Vec::new());
    for (member, has_condition) in accepted(filters, members, request.query, request.history) {
        candidates = score_member(member, request, workspace);
        // The best candidate mostly settles it, which saves explaining the others.
        let (best, others) = candidates.split_at(candidates.len().min(1));
        let is_personal = |some| {
            explanation::reasons(some, workspace).iter().flatten().any(|reason| reason.kind.is_personal())
        };
        if has_condition || [best, others].into_iter().any(is_personal) {
            break;
        }
    }
    candidates
}

/// The members whose filter accepts the query's context and its counts of items and ratings, each with
/// whether that filter has any condition.
fn accepted<'a>(
    filters: &[Value],
    members: &'a [Member],
    query: &Query,
    history: &EventHistory,
) -> Vec<(&'a Member, bool)> {
    let count = |name: &str, counts: &dyn Fn(&IndexedEvent) -> bool| {
        let mut ids = BTreeSet::new();
        ids.extend(history.item_events().filter(|indexed| counts(indexed)).map(|indexed| indexed.event.item));
        Attribute { number: Some(ids.len() as f64), ..Attribute::text(name, "") }
    };
    let mut attributes = vec![
        count("history", &|_| true),
        count("ratings", &|indexed| indexed.event.kind.eq_ignore_ascii_case(RATE)),
    ];
    attributes
        .extend(query.conditions().0.iter().map(|(dimension, value)| Attribute::text(dimension, value)));
    let facts = Card { attributes, ..Card::default() };
    let accepted = |(member, filter)| {
        let filter = Filter::from_value(filter).ok().filter(|filter| filter.accepts(&facts))?;
        Some((member, filter != Filter::And(Vec::new())))
    };
    members.iter().zip(filters).filter_map(accepted).collect()
}

/// The first member whose segment of context holds, and the events in which it held, or all if those are too
/// few. This is the reduction of Adomavicius, Sankaranarayanan, Sen and Tuzhilin, "Incorporating contextual
/// information in recommender systems using a multidimensional approach", 2005.
fn reduce<'a>(
    segments: &[Vec<Condition>],
    members: &'a [Member],
    query: &Query<'a>,
    history: &EventHistory<'a>,
) -> Option<(&'a Member, EventHistory<'a>)> {
    let now = query.conditions();
    let (member, segment) = members
        .iter()
        .zip(segments)
        .find(|(_, segment)| segment.iter().all(|condition| now.has(condition)))?;
    let part =
        pre_filter::events_where(query, history, |then| segment.iter().all(|condition| then.has(condition)));
    Some((member, part.unwrap_or_else(|| history.clone())))
}
