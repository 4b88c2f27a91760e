//! Decides which edition a list stays in.

use super::Query;
use super::models::Models;
use crate::core::{Axis, Edition, FULL_ENGINE, language};

/// The value of a query's `lang` that keeps every edition.
pub const ANY_LANGUAGE: &str = "any";
/// A filter on this attribute chooses the version.
const VERSION: &str = "version";

/// The edition of the page in view, or else of the newest item. `None` keeps all editions.
pub fn wanted<'a>(query: &Query, models: &'a Models) -> Option<Edition<'a>> {
    if query.lang == Some(ANY_LANGUAGE) || !models.has_editions() {
        return None;
    }
    let cards = || (0..models.item_count() as u32).map(|item| models.card(item));
    let page = query.edition.or(query.item);
    let in_view = page.and_then(|id| models.find(id));
    let newest = || {
        let own = query.history.iter().rev().filter(|event| !event.is_trait());
        let own = own.filter_map(|event| models.find(event.item)).next();
        own.or_else(|| query.ids().take_while(|_| FULL_ENGINE).find_map(|id| models.find(id)))
    };
    let mut edition = in_view.or_else(newest).map(|item| Edition::of(models.card(item))).unwrap_or_default();

    // A page that is no item, such as the index of an old version, names its edition in its path.
    let mut names: Vec<&str> = query.lang.into_iter().collect();
    if let (Some(path), None) = (page, in_view) {
        edition.variants = [None; 2];
        path.split('/').for_each(|name| names.push(name));
    }
    let is_named = |name: &str| names.iter().any(|given| given.eq_ignore_ascii_case(name));
    let (asked, mut lang) = (query.lang.and_then(language), None);
    let mut named = Edition::default();
    for card in cards().take_while(|_| !names.is_empty()) {
        let is_meant = |own: &&str| asked.as_ref().map_or_else(|| is_named(own), |asked| asked == own);
        lang = lang.or_else(|| card.lang().filter(is_meant));
        card.variants.iter().filter(|own| is_named(&own.name)).for_each(|own| named.set(own));
    }
    // Asking for a language that no item has keeps them all.
    if (lang.is_some() || query.lang.is_some()) && lang != edition.lang {
        (edition.lang, edition.variants[Axis::Region as usize]) = (lang, None);
    }
    named.variants.into_iter().flatten().for_each(|variant| edition.set(variant));

    let mut attributes = Vec::new();
    query.filter.iter().for_each(|filter| filter.attributes(&mut attributes));
    if let Some(filter) = &query.filter
        && attributes.iter().any(|name| name.eq_ignore_ascii_case(VERSION))
        && !cards().any(|card| edition.has(card) && filter.accepts(card))
        && let Some(card) = cards().find(|card| filter.accepts(card))
    {
        let version = Axis::Version as usize;
        edition.variants[version] = Edition::of(card).variants[version];
    }
    Some(edition)
}
