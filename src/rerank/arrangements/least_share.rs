//! `atLeast`: of the first `k` results, at least `floor(share · k)` pass a filter, where enough items do.

use super::best;
use crate::rank::options::LeastShare;
use crate::rank::{Query, Recommendation};
use crate::rerank::Recommender;

/// Lets a share of 0.333 mean a third.
const ROUNDING: f32 = 0.01;

pub fn arrange(recommender: &mut Recommender, query: &Query, least: &LeastShare) -> Vec<Recommendation> {
    let mut usual = recommender.recommend(query).items.into_iter();
    let mut passing = best(recommender, query, &least.filter, query.count).into_iter();
    let (mut results, mut passed) = (Vec::<Recommendation>::new(), 0);
    while results.len() < query.count {
        let is_new = |next: &Recommendation| {
            let repeats = |earlier: &Recommendation| {
                !query.may_repeat_titles() && earlier.title.eq_ignore_ascii_case(&next.title)
            };
            results.iter().all(|earlier| earlier.id != next.id && !repeats(earlier))
        };
        let is_due = passed < (least.share * (results.len() + 1) as f32 + ROUNDING) as usize;
        let next = is_due.then(|| passing.find(is_new)).flatten();
        let Some(next) = next.or_else(|| usual.find(is_new)) else { break };
        passed += usize::from(recommender.item(&next.id).is_some_and(|(card, _)| least.filter.accepts(card)));
        results.push(next);
    }
    results
}
