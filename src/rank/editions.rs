//! Decides which edition a list stays in.

use super::models::Models;
use super::{Filter, Query};
use crate::core::{Axis, Edition, FULL_ENGINE, language};

/// The value of a query's `lang` that keeps every edition.
pub const ANY_LANGUAGE: &str = "any";
const REGION: usize = Axis::Region as usize;
const VERSION: usize = Axis::Version as usize;

/// The edition of the page in view, or else of the newest item. `None` keeps all editions.
pub fn wanted<'a>(query: &Query, models: &'a Models) -> Option<Edition<'a>> {
    if query.lang == Some(ANY_LANGUAGE) || !models.has_editions() {
        return None;
    }
    let page = query.edition.or(query.item);
    let in_view = page.and_then(|id| models.find(id));
    let known = in_view.or_else(|| newest_item(query, models));
    let mut edition = known.map(|item| Edition::of(models.card(item))).unwrap_or_default();
    // A page that is no item, such as the index of an old version, names its edition in its path.
    let path = page.filter(|_| in_view.is_none());
    if path.is_some() {
        edition.variants = [None; 2];
    }
    if path.is_some() || query.lang.is_some() {
        follow_names(&mut edition, path.unwrap_or(""), query.lang, models);
    }
    if let Some(filter) = &query.filter {
        follow_filter(&mut edition, filter, models);
    }
    Some(edition)
}

fn newest_item(query: &Query, models: &Models) -> Option<u32> {
    let own = query
        .history
        .iter()
        .rev()
        .filter(|event| !event.is_trait())
        .find_map(|event| models.find(event.item));
    // A group's members may have histories where the visitor has none.
    if FULL_ENGINE && own.is_none() { query.ids().find_map(|id| models.find(id)) } else { own }
}

/// Changes to the language, region and version that a folder of the `path` or the language `tag` names.
fn follow_names<'a>(edition: &mut Edition<'a>, path: &str, tag: Option<&str>, models: &'a Models) {
    let is_named = |name: &str| {
        let mut folders = path.as_bytes().split(|&byte| byte == b'/');
        tag.is_some_and(|tag| tag.eq_ignore_ascii_case(name))
            || folders.any(|folder| folder.eq_ignore_ascii_case(name.as_bytes()))
    };
    let (asked, mut named) = (tag.and_then(language), Edition::default());
    for item in 0..models.item_count() as u32 {
        let card = models.card(item);
        let is_meant = |own: &&str| asked.as_ref().map_or_else(|| is_named(own), |asked| asked == own);
        named.lang = named.lang.or_else(|| card.lang().filter(is_meant));
        card.variants.iter().filter(|own| is_named(&own.name)).for_each(|own| named.set(own));
    }
    // Asking for a language that no item has keeps them all.
    if (named.lang.is_some() || tag.is_some()) && named.lang != edition.lang {
        (edition.lang, edition.variants[REGION]) = (named.lang, None);
    }
    edition.variants = [REGION, VERSION].map(|axis| named.variants[axis].or(edition.variants[axis]));
}

/// Changes the version if the filter tests the attribute `version`, and only another one's items pass it.
fn follow_filter<'a>(edition: &mut Edition<'a>, filter: &Filter, models: &'a Models) {
    let mut attributes = Vec::new();
    filter.attributes(&mut attributes);
    if !attributes.iter().any(|name| name.eq_ignore_ascii_case("version")) {
        return;
    }
    let mut version = None;
    for card in
        (0..models.item_count() as u32).map(|item| models.card(item)).filter(|card| filter.accepts(card))
    {
        if edition.has(card) {
            return;
        }
        version = version.or(Edition::of(card).variants[VERSION]);
    }
    edition.variants[VERSION] = version.or(edition.variants[VERSION]);
}
