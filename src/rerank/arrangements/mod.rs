//! Answers that are put together from several ordinary lists: shelves, plans, covers, a least share and a blurred
//! history. Those lists come from the recommender itself, so every other option and rule holds in them.

mod blur;
mod cover;
mod least_share;
mod plan;
mod shelves;
mod suggestions;

pub use suggestions::suggested_values;

use super::Recommender;
use crate::core::{Card, Value};
use crate::rank::history::EventHistory;
use crate::rank::models::PUBLISHED;
use crate::rank::options::Arrangement;
use crate::rank::reasons::{Contribution, Terms};
use crate::rank::{Filter, Query, Ranking, Reason, ReasonKind, Recommendation};

/// `None` for a query that has none of these options.
pub fn recommend(recommender: &mut Recommender, query: &Query) -> Option<Ranking> {
    query
        .options
        .as_ref()
        .filter(|options| options.arrangement.is_some() || options.least_share.is_some())?;
    let mut plain = query.clone();
    let mut items = match plain.options_mut().arrangement.take() {
        Some(Arrangement::Shelves(shelves)) => shelves::arrange(recommender, plain, shelves),
        Some(Arrangement::Plan(plan)) => plan::arrange(recommender, &plain, &plan),
        Some(Arrangement::Cover(cover)) => cover::arrange(recommender, &plain, &cover),
        Some(Arrangement::Blur(chance)) => blur::arrange(recommender, &plain, chance),
        None => {
            let least = plain.options_mut().least_share.take()?;
            least_share::arrange(recommender, &plain, &least)
        }
    };
    items.iter_mut().for_each(|item| item.placed = true);
    Some(Ranking {
        items,
        unknown: EventHistory::of(query, recommender.models()).unknown_ids(),
        unmatched: Vec::new(),
    })
}

/// The best `count` that also pass `filter`.
fn best(recommender: &mut Recommender, query: &Query, filter: &Filter, count: usize) -> Vec<Recommendation> {
    let mut query = Query { count, ..query.clone() };
    query.narrow(filter.clone());
    recommender.recommend(&query).items
}

/// The filter for the items that have any of these values.
fn having<'a>(attribute: &'a str, values: &'a [Value]) -> Filter<'a> {
    let equal = |operand| Filter::Compare { attribute, orders: &[std::cmp::Ordering::Equal], operand };
    Filter::Or(values.iter().map(equal).collect())
}

fn values_of<'a>(card: &'a Card, attribute: &'a str) -> impl Iterator<Item = &'a str> {
    let named = card.attributes.iter().filter(move |value| value.name.eq_ignore_ascii_case(attribute));
    named.map(|value| value.text.as_str())
}

/// Gives a result a first reason that names the values which it is there for.
fn label(
    result: &mut Recommendation,
    kind: ReasonKind,
    values: &[String],
    recommender: &Recommender,
    reasons: usize,
) {
    let contribution = Contribution { terms: Terms::List(values), ..Contribution::new(kind, PUBLISHED, 0.0) };
    result.reasons.insert(0, Reason::new(&contribution, recommender.models(), &[]));
    result.reasons.truncate(reasons.max(1));
}
