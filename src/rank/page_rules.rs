//! The owner's pins and hides for single pages. A page's card carries them as attributes, so that they reach
//! both engines and the page's shard.

use super::eligibility::Eligibility;
use super::history::EventHistory;
use super::models::{Models, PUBLISHED};
use super::reasons::Contribution;
use super::{Query, Ranking, Reason, ReasonKind, Recommendation, Wanted};
use crate::core::{HIDDEN, PINNED};

/// Rules out what is hidden on the page. A list that has no item in view names its page as its `edition`.
pub fn exclude_hidden(excluded: &mut [bool], query: &Query, history: &EventHistory, models: &Models) {
    let mut exclude = |page: Option<u32>| {
        for item in page.map_or(Vec::new(), |page| named(models, page, HIDDEN)) {
            excluded[item as usize] = true;
        }
    };
    exclude(history.item_in_view());
    exclude(query.edition.and_then(|id| models.find(id)));
}

/// Puts the pins of the item in view first. A list of what comes next, or of what goes together, has none.
pub fn place_pins<'a>(
    ranking: &mut Ranking,
    query: &'a Query,
    history: &EventHistory<'a>,
    models: &'a Models,
) {
    let takes_pins = !matches!(query.relation, Some(Wanted::Next | Wanted::Together));
    let Some(page) = history.item_in_view().filter(|_| takes_pins) else { return };
    let (results, mut pins) = (&mut ranking.items, named(models, page, PINNED));
    while let Some(item) = pins.pop() {
        if !Eligibility::new(query, history, models).admits(item) {
            continue;
        }
        let mut pin = Recommendation::new(models, item);
        if query.reasons > 0 {
            pin.reasons.push(Reason::new(
                &Contribution::new(ReasonKind::Pinned, PUBLISHED, 0.0),
                models,
                &[],
            ));
        }
        results.retain(|result| !result.title.eq_ignore_ascii_case(&pin.title));
        results.insert(0, pin);
        results.truncate(query.count);
        results.iter_mut().for_each(|result| result.placed = true);
    }
}

fn named(models: &Models, page: u32, rule: &str) -> Vec<u32> {
    let mut items = Vec::new();
    models.card(page).values(rule).filter_map(|id| models.find(id)).for_each(|item| items.push(item));
    items
}
