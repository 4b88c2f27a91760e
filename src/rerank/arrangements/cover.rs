//! "Covers what you lack": the greedy solution of set cover, over the wanted values of an attribute.
//!
//! Each place goes to the item that has most of the values that are still lacking. Of equals, the one with the better
//! score wins. Once all are covered, the count starts anew.

use super::{best, having, label, values_of};
use crate::core::Value;
use crate::rank::history::EventHistory;
use crate::rank::options::Cover;
use crate::rank::{Query, ReasonKind, Recommendation};
use crate::rerank::Recommender;

const CANDIDATES: usize = 1000;

pub fn arrange(recommender: &mut Recommender, query: &Query, cover: &Cover) -> Vec<Recommendation> {
    let (models, mut wanted) = (recommender.models(), cover.values.clone());
    for item in EventHistory::of(query, models).liked() {
        wanted.retain(|wanted| values_of(models.card(item), cover.attribute).all(|own| own != *wanted));
    }
    let operands: Vec<Value> = wanted.iter().map(|&value| Value::Text(value.into())).collect();
    let filled = Query { fill: Some(true), ..query.clone() };
    let mut candidates: Vec<(Recommendation, Vec<String>)> = Vec::new();
    for result in best(recommender, &filled, &having(cover.attribute, &operands), CANDIDATES) {
        let own =
            recommender.item(&result.id).into_iter().flat_map(|(card, _)| values_of(card, cover.attribute));
        let own = own.filter(|value| wanted.contains(value)).map(String::from).collect();
        candidates.push((result, own));
    }
    let (mut results, mut covered) = (Vec::new(), Vec::<String>::new());
    while results.len() < query.count {
        let gains =
            candidates.iter().map(|(_, own)| own.iter().filter(|value| !covered.contains(value)).count());
        match gains.enumerate().rev().max_by_key(|gain| gain.1) {
            Some((_, 0)) if !covered.is_empty() => covered.clear(),
            Some((position, _)) => {
                let (mut result, own) = candidates.remove(position);
                label(&mut result, ReasonKind::Covers, &own, recommender, query.reasons);
                covered.extend(own);
                results.push(result);
            }
            None => break,
        }
    }
    results
}
