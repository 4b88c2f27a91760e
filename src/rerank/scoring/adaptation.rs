//! `adapt`: a hybrid's weights follow what the visitor opens, by multiplicative updates.
//!
//! ```text
//! w(k) *= exp(0.5 / rank(k)),  where member k gave the opened item that rank just before
//! ```
//!
//! After each update the weights are normalised, and 5% of the published ones are mixed in. They are replayed from the
//! history for each query, so they are stored, exported and erased with it.

use super::{POOL_SIZE, Request, hybrid};
use crate::rank::Seen;
use crate::rank::scores::Workspace;
use crate::rerank::ensemble::Member;

const RATE: f32 = 0.5;
const PUBLISHED_SHARE: f32 = 0.05;
/// Each takes a query of every member, so only the newest events count.
const MAX_EVENTS: usize = 20;

pub fn weights<'a>(
    published: &[f32],
    members: &'a [Member],
    request: Request<'_, 'a>,
    workspace: &mut Workspace,
) -> Vec<f32> {
    let (history, published) = (request.history, normalised(published.to_vec()));
    let events: Vec<_> = history.events.iter().chain(&history.in_view).copied().collect();
    let (liked, mut weights) = (Vec::from_iter(history.liked()), published.clone());
    // A hybrid within a member would otherwise replay the history for each event.
    let query = &mut request.query.clone();
    query.options_mut().adapts = false;
    let request = Request { query, ..request };
    for position in events.len().saturating_sub(MAX_EVENTS).max(1)..events.len() {
        let Some(opened) = events[position].item.filter(|item| liked.contains(item)) else { continue };
        let before = &history.with_events(events[..position].to_vec(), None);
        let seen = super::among(&Vec::from_iter(before.events.iter().filter_map(|event| event.item)));
        let eligible = &|item| request.query.seen == Seen::Include || !seen(item);
        let request = Request { history: before, eligible, count: POOL_SIZE, reasons: 0, ..request };
        if eligible(opened) {
            let rank = |member| {
                hybrid::score_member(member, request, workspace).iter().position(|own| own.item == opened)
            };
            let ranks: Vec<Option<usize>> = members.iter().map(rank).collect();
            let mixed = updated(&weights, &ranks).into_iter().zip(&published);
            weights = mixed.map(|(own, published)| own + PUBLISHED_SHARE * (published - own)).collect();
        }
    }
    weights
}

/// `ranks` count from 0.
fn updated(weights: &[f32], ranks: &[Option<usize>]) -> Vec<f32> {
    let gain = |rank: &Option<usize>| rank.map_or(1.0, |rank| libm::expf(RATE / (rank + 1) as f32));
    normalised(weights.iter().zip(ranks).map(|(weight, rank)| weight * gain(rank)).collect())
}

fn normalised(mut weights: Vec<f32>) -> Vec<f32> {
    let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_member_that_foresaw_an_item_gains() {
        let weights = super::updated(&[0.5, 0.5], &[Some(0), None]);
        assert!((weights[0] - 0.622).abs() < 1e-3 && (weights[1] - 0.378).abs() < 1e-3);
    }
}
