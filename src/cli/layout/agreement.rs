//! Measures what shards change, by replaying page views through both layouts.
//!
//! It compares lists and not hits: the model has learnt from these visits, so hits would flatter it.

use std::collections::HashMap;

use crate::cli::CliError;
use crate::cli::shards::Shards;
use crate::data::{Event, Visits};
use crate::model::Model;
use crate::rank::{Query, Recommender};

const PAGE_VIEWS: usize = 300;
/// As in a browser's query.
const MAX_HISTORY: usize = 2000;

/// Items, each with the number of its visit.
type History = Vec<(u32, usize)>;

/// The share of the whole model's first ten results that the shards' first ten have too.
pub fn measure(model: Model, shards: &mut Shards, visits: &Visits) -> Result<f64, CliError> {
    let histories = if visits.is_empty() { first_pages(model.catalogue().len()) } else { page_views(visits) };
    let named = |history: &History| -> Vec<(String, usize)> {
        history.iter().map(|&(item, visit)| (model.catalogue().card(item).id.clone(), visit)).collect()
    };
    let histories: Vec<_> = histories.iter().map(named).collect();
    let (mut whole, mut kept, mut total) = (Recommender::new(Some(model)), 0, 0);
    for history in &histories {
        // A session only has to differ from the one before.
        let events = history
            .iter()
            .map(|(id, visit)| Event { session: Some(["even", "odd"][visit % 2]), ..Event::view(id) });
        let query = Query { history: events.collect(), reasons: 0, ..Query::default() };
        let (wanted, got) = (whole.recommend(&query).items, shards.recommend(&query)?.items);
        kept += wanted.iter().filter(|item| got.iter().any(|other| other.id == item.id)).count();
        total += wanted.len();
    }
    Ok(if total == 0 { 1.0 } else { kept as f64 / total as f64 })
}

fn first_pages(items: usize) -> Vec<History> {
    (0..items as u32).step_by(items.div_ceil(PAGE_VIEWS).max(1)).map(|item| vec![(item, 0)]).collect()
}

/// Steps from all over the log, each with all that its visitor had done by then.
fn page_views(visits: &Visits) -> Vec<History> {
    let steps = || visits.iter().flat_map(|visit| (0..visit.steps.len()).map(move |step| (visit, step)));
    let stride = steps().count().div_ceil(PAGE_VIEWS).max(1);
    let mut so_far: HashMap<u32, History> =
        steps().step_by(stride).map(|(visit, _)| (visit.visitor, Vec::new())).collect();
    let mut histories = Vec::new();
    for (index, (visit, step)) in steps().enumerate() {
        let Some(history) = so_far.get_mut(&visit.visitor) else { continue };
        let number = history.last().map_or(0, |last| last.1) + usize::from(step == 0);
        history.push((visit.steps[step].0, number));
        if index % stride == 0 {
            histories.push(history[history.len().saturating_sub(MAX_HISTORY)..].to_vec());
        }
    }
    histories
}
