//! Finds a listed item by its path in any case, since Netlify serves every page at a lower-case address and IIS
//! ignores case.

use std::collections::HashMap;

use super::Item;
use crate::core::url;

pub struct ListedPaths {
    base: String,
    /// The id of the item at each key. `None` marks a key that two items share.
    ids: HashMap<String, Option<String>>,
}

impl ListedPaths {
    /// `base` is the path that the site is served under.
    pub(super) fn new<'a>(items: impl Iterator<Item = &'a Item>, base: Option<&str>) -> Self {
        let mut ids = HashMap::new();
        for Item { card, aliases, .. } in items {
            let links = [&card.id, &card.url].into_iter().chain(aliases).filter(|link| !link.contains('?'));
            for key in links.filter_map(|link| key(link, "")) {
                let id = ids.entry(key).or_insert_with(|| Some(card.id.clone()));
                id.take_if(|id| *id != card.id);
            }
        }
        Self { base: base.unwrap_or("").to_lowercase(), ids }
    }

    /// Whether any item is at this URL or path.
    pub fn contains(&self, link: &str) -> bool {
        !self.ids.is_empty() && key(link, &self.base).is_some_and(|key| self.ids.contains_key(&key))
    }

    /// The id of the only item at this URL or path. A query may name another item, so it finds none.
    pub(super) fn id(&self, link: &str) -> Option<&str> {
        self.ids.get(&key(link, &self.base)?)?.as_deref().filter(|_| !link.contains('?'))
    }
}

fn key(link: &str, base: &str) -> Option<String> {
    url::key(&url::encoded(&url::page_path(link)?.to_lowercase()), base)
}
