//! Shelves: a row of items for each of the values of an attribute that suit a visitor best.
//!
//! ```text
//! worth(t) = r(t) ln(r(t) / max(r₀(t), 0.01))
//! ```
//!
//! `r(t)` is the share of the best items' scores that falls to those with the value `t`, and `r₀(t)` is the same
//! for a visitor with no history. The worth is the value's term of the Kullback-Leibler divergence of the two. For
//! trending values, they are the shares of the log's fast and slow trend. Rows are chosen greedily, and the items of
//! one row count for no later one.

use std::collections::BTreeMap;

use super::{best, having, label, suggested_values, values_of};
use crate::core::Value;
use crate::math::{Entry, keep_largest};
use crate::rank::options::{Pick, Shelves};
use crate::rank::{Filter, Query, ReasonKind, Recommendation};
use crate::rerank::Recommender;
use crate::rerank::normalise::{keep_best, min_max_from_zero};
use crate::rerank::scoring::POOL_SIZE;

const MIN_ROW: usize = 3;
const MIN_USUAL_SHARE: f32 = 0.01;
/// Where no value stands out, as for a newcomer, the commonest come first.
const SHARE_WEIGHT: f32 = 0.01;
/// So many values may turn out to have too few items, before the search for rows ends.
const MAX_SHORT_ROWS: usize = 30;
const TRENDING_ITEMS: usize = 500;

/// Ids with their scores.
type Scores = Vec<(String, f32)>;

pub fn arrange(recommender: &mut Recommender, mut query: Query, shelves: Shelves) -> Vec<Recommendation> {
    let (by, count, mut rows, mut results) = (shelves.by, query.count, 0, Vec::<Recommendation>::new());
    let suggested = query
        .item
        .filter(|_| shelves.pick == Pick::Suggested)
        .map(|id| suggested_values(recommender, id, by));
    let [own, usual] = match shelves.pick {
        Pick::Personal => [scores(recommender, &query, false), scores(recommender, &query, true)],
        Pick::Trending => {
            trends(recommender).unwrap_or_else(|| [(); 2].map(|()| scores(recommender, &query, true)))
        }
        Pick::Suggested => Default::default(),
    };
    // The rows are what was asked for, even where nothing in the history leads to their items.
    query.fill = Some(true);
    let mut tried: Vec<String> = Vec::new();
    while count > 0 && rows < shelves.rows && tried.len() < rows + MAX_SHORT_ROWS {
        let ranked = suggested.clone().unwrap_or_else(|| by_worth(recommender, by, [&own, &usual], &results));
        let Some((value, _)) = ranked.into_iter().find(|(value, _)| !tried.contains(value)) else { break };
        let (operand, mut unshown) = ([Value::Text(value.clone())], query.clone());
        unshown.deny.extend(results.iter().map(|result| result.id.as_str()));
        let mut row = best(recommender, &unshown, &having(by, &operand), count);
        tried.push(value);
        if row.len() >= MIN_ROW.min(count) {
            let value = &tried[tried.len() - 1..];
            row.iter_mut()
                .for_each(|result| label(result, ReasonKind::Shelf, value, recommender, query.reasons));
            results.append(&mut row);
            rows += 1;
        }
    }
    results
}

fn scores(recommender: &mut Recommender, query: &Query, is_for_newcomer: bool) -> Scores {
    let mut query = Query { reasons: 0, ..query.clone() };
    if is_for_newcomer {
        // The edition follows from the history, and must stay the same.
        let edition = query.edition.or(query.item).or(query.ids().next());
        query = Query { item: None, history: Vec::new(), edition, options: None, ..query };
    }
    let results = best(recommender, &query, &Filter::And(Vec::new()), POOL_SIZE);
    let scores = min_max_from_zero(results.iter().map(|result| result.score));
    results.into_iter().map(|result| result.id).zip(scores).collect()
}

/// The busiest items' recent visitors, by the fast trend and by the slow one.
fn trends(recommender: &Recommender) -> Option<[Scores; 2]> {
    let model = recommender.published()?;
    let ([slow, fast], cards) = (model.blend().ranker.as_ref()?.trends()?, model.catalogue().cards());
    Some([fast, slow].map(|logs| {
        let mut busiest: Vec<Entry> =
            (0..).zip(logs.0.iter().copied()).filter(|entry| entry.1 > 0.0).collect();
        keep_largest(&mut busiest, TRENDING_ITEMS);
        busiest.into_iter().map(|(item, log)| (cards[item as usize].id.clone(), libm::expm1f(log))).collect()
    }))
}

/// The values of the items that are not `shown` yet, the worthiest first.
fn by_worth(recommender: &Recommender, by: &str, scores: [&Scores; 2], shown: &[Recommendation]) -> Scores {
    let [own, usual] = scores.map(|scores| {
        let (mut shares, mut total) = (BTreeMap::<&str, f32>::new(), f32::MIN_POSITIVE);
        for (id, score) in scores.iter().filter(|(id, _)| shown.iter().all(|result| result.id != *id)) {
            total += score;
            for value in recommender.item(id).into_iter().flat_map(|(card, _)| values_of(card, by)) {
                *shares.entry(value).or_default() += score;
            }
        }
        shares.values_mut().for_each(|share| *share /= total);
        shares
    });
    let ranked = |(value, &share): (&&str, &f32)| {
        (
            String::from(*value),
            worth(share, usual.get(value).copied().unwrap_or(0.0)).max(0.0) + SHARE_WEIGHT * share,
        )
    };
    let mut values = own.iter().map(ranked).collect();
    keep_best(&mut values, usize::MAX, |value| value.1);
    values
}

fn worth(share: f32, usual: f32) -> f32 {
    if share > 0.0 { share * libm::logf(share / usual.max(MIN_USUAL_SHARE)) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_that_stands_out_beats_a_common_one() {
        assert!(
            (super::worth(0.3, 0.1) - 0.330).abs() < 1e-3 && (super::worth(0.5, 0.45) - 0.053).abs() < 1e-3
        );
    }
}
