//! The candidates of an arranged list, each with what speaks for it whatever else is in the list.

use std::collections::BTreeSet;

use super::calibration::Mix;
use super::likeness::Likeness;
use super::lists::{self, normalised};
use super::{POOL, Stages, candidates, liked, models};
use crate::rank::{Query, Recommendation, Recommender};

const CANDIDATES_A_PLACE: usize = 4;
/// Confidence and surprise go by this many of the newest items.
const RECENT: usize = 20;
/// What is left of an item's say in the confidence after each later one.
const FADING: f32 = 0.9;
/// So that a boost also orders what nothing else speaks for.
const UNSCORED: f32 = 0.01;

pub(super) struct Candidate {
    pub item: Recommendation,
    pub slot: u32,
    pub relevance: f32,
    /// The weighted sum of its novelty, its surprise and its worth in a trade-off.
    pub merit: f32,
    pub mix: Mix,
    /// Its likeness to the nearest item of the list.
    pub nearest: f32,
}

/// The query's best, without those below the minimum confidence.
pub(super) fn pool(rec: &mut Recommender, query: &Query, stages: &Stages) -> Vec<Candidate> {
    let list =
        candidates(rec, &Query { count: (CANDIDATES_A_PLACE * query.count).max(POOL), ..query.clone() });
    let candidate = |(share, item): (f32, Recommendation)| {
        let slot = rec.sources.find(&item.id)?;
        let mix = if stages.calibration > 0.0 { Mix::of_item(&rec.sources, slot) } else { Mix::default() };
        let relevance = (share + UNSCORED) * stages.rules.boost(rec.sources.card(slot));
        Some(Candidate { item, slot, relevance, merit: 0.0, mix, nearest: 0.0 })
    };
    let mut pool: Vec<Candidate> =
        lists::proportions(&list).into_iter().zip(list).filter_map(candidate).collect();
    let relevances = normalised(pool.iter().map(|candidate| candidate.relevance));
    pool.iter_mut().zip(relevances).for_each(|(candidate, relevance)| candidate.relevance = relevance);

    let looks_back = stages.min_confidence > 0.0 || stages.serendipity > 0.0;
    let recent = if looks_back { liked(rec, query) } else { Vec::new() };
    let recent: Vec<Likeness> = recent.iter().take(RECENT).map(|&slot| Likeness::to(rec, slot)).collect();
    // The lists of a group, of friends and of reminders do not rest on this history's ties.
    if stages.min_confidence > 0.0 && stages.group.is_none() && !stages.needs_no_model() {
        pool.retain(|candidate| confidence(rec, candidate, &recent) >= stages.min_confidence);
    }
    let slots: Vec<u32> = pool.iter().map(|candidate| candidate.slot).collect();
    let mut add = |weight: f32, values: Vec<f32>| {
        pool.iter_mut().zip(values).for_each(|(candidate, value)| candidate.merit += weight * value)
    };
    if stages.novelty > 0.0 {
        add(stages.novelty, novelty(rec, &slots));
    }
    if stages.serendipity > 0.0 {
        add(stages.serendipity, surprise(rec, query, &slots, &recent));
    }
    if let Some(trade_off) = stages.rules.trade_off {
        add(
            trade_off.weight,
            scaled(slots.iter().map(|&slot| trade_off.worth(rec.sources.card(slot))).collect()),
        );
    }
    pool
}

/// From 0 to 1. An item that has no value counts as the worst.
pub(super) fn scaled(values: Vec<Option<f32>>) -> Vec<f32> {
    let worst = values.iter().flatten().copied().reduce(f32::min).unwrap_or(0.0);
    normalised(values.into_iter().map(|value| value.unwrap_or(worst)))
}

/// The strongest tie to a recent item. A predicted rating caps it at its place on the scale.
fn confidence(rec: &Recommender, candidate: &Candidate, recent: &[Likeness]) -> f32 {
    let tie =
        recent.iter().rev().fold(0.0, |older: f32, item| (FADING * older).max(item.tie(candidate.slot)));
    let scale = rec.sources.weights().scale.unwrap_or_default();
    tie.min(candidate.item.rating.map_or(1.0, |rating| scale.position(rating)))
}

/// The surprise of meeting each item, in bits. One with no visitors counts as the rarest that has some.
fn novelty(rec: &Recommender, slots: &[u32]) -> Vec<f32> {
    let popularity = || slots.iter().map(|&slot| rec.sources.popularity(slot));
    let rarest = popularity().filter(|&share| share > 0.0).fold(1.0, f32::min);
    normalised(popularity().map(|share| -libm::log2f(share.max(rarest))))
}

/// How far each lies from the recent items. What a visitor with no history would get is no surprise.
fn surprise(rec: &mut Recommender, query: &Query, slots: &[u32], recent: &[Likeness]) -> Vec<f32> {
    let newcomer = Query { count: query.count.max(10), reasons: 0, ..Query::default() };
    let obvious: BTreeSet<u32> =
        models::list(rec, &newcomer).iter().filter_map(|item| rec.sources.find(&item.id)).collect();
    let distance = |&slot: &u32| {
        (!obvious.contains(&slot)).then(|| -recent.iter().map(|item| item.of(rec, slot)).fold(0.0, f32::max))
    };
    scaled(slots.iter().map(distance).collect())
}
