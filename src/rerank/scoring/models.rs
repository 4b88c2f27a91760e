//! The scores of the models themselves: their layers, their hybrids' members, and their effects of context.

use std::rc::Rc;

use super::post_filter::PostFilter;
use super::{Request, fusion, hybrid};
use crate::rank::history::EventHistory;
use crate::rank::models::Models;
use crate::rank::scores::Workspace;
use crate::rank::{Query, ratings, scores};
use crate::rerank::candidate::{Candidate, ScoringRun};
use crate::rerank::ensemble::Ensemble;
use crate::rerank::normalise::min_max_from_zero;

pub fn score<'a>(
    ensemble: &'a Ensemble,
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let models = &ensemble.models;
    let extras = || models.list().iter().map(|joined| &joined.model.blend.extras);
    if !extras().any(|extras| extras.changes_lists()) {
        return by_layers(models, request, workspace);
    }
    let by_hybrid = |(method, members)| (1.0, hybrid::score(method, members, request.widened(), workspace));
    let mut lists: Vec<fusion::Weighted> = ensemble.hybrids().map(by_hybrid).collect();
    // Beneath item splitting, a history may have both an original and its virtual item, which are one reason.
    lists.iter_mut().flat_map(|list| &mut list.1).for_each(|candidate| candidate.name_originals(models));
    let mut candidates = by_layers(models, request.widened(), workspace);
    if lists.is_empty() {
        let scores = min_max_from_zero(candidates.iter().map(|candidate| candidate.score));
        candidates.iter_mut().zip(scores).for_each(|(candidate, score)| candidate.rescale(score));
    } else {
        // A hybrid has no layers of its own. Where there are only hybrids, these are popular items to fill up
        // with.
        let has_layers = extras().any(|extras| extras.hybrid.is_none());
        lists.push((has_layers.into(), candidates));
        candidates = fusion::weighted(lists);
    }
    for post_filter in PostFilter::all(models, request.query, request.history) {
        post_filter.apply(&mut candidates);
    }
    fusion::best(candidates, request)
}

fn by_layers<'a>(
    models: &'a Models,
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<Candidate<'a>> {
    let Request { query, history, eligible, count, reasons } = request;
    let (best, breakdowns) = scores::best(models, history, eligible, query, count, workspace);
    let run = Rc::new(ScoringRun { models, history: history.items.clone(), breakdowns, reasons });
    best.into_iter().map(|entry| Candidate::scored(entry, &run)).collect()
}

/// The rating that a history would give an item, where a model has learnt its ratings.
pub fn predict<'a>(
    ensemble: &'a Ensemble,
    query: &Query<'a>,
    history: &EventHistory<'a>,
    item: u32,
    workspace: &mut Workspace,
) -> Option<f32> {
    let by_hybrid = ensemble
        .hybrids()
        .find_map(|(method, members)| hybrid::predict(method, members, query, history, item, workspace));
    let rating = by_hybrid
        .or_else(|| ratings::predict(&ensemble.models, &history.items, &[], &[item], workspace).pop()?);
    PostFilter::all(&ensemble.models, query, history)
        .iter()
        .fold(rating, |rating, filter| filter.rating(item, rating))
}
