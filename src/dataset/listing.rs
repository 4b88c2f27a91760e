//! The owner's items, numbered, with their links, order, sections and other names resolved.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Item, reading_order, sections, series};
use crate::core::{Card, Catalogue};

/// What is known of an item but not published.
#[derive(Debug, Clone, Default)]
pub struct Content {
    pub text: String,
    /// The other items that it links to, sorted.
    pub links: Vec<u32>,
    pub vector: Vec<f32>,
    /// The other item that the author means to be read after it.
    pub next: Option<u32>,
    /// The sections that it is in, at every depth, sorted. Sections are numbered from 0 without gaps.
    pub sections: Vec<u32>,
}

#[derive(Debug, Clone, Default)]
pub struct Listing {
    pub catalogue: Catalogue,
    pub contents: Arc<[Content]>,
    /// `None` marks a name that two items share.
    names: HashMap<String, Option<u32>>,
}

impl Listing {
    /// Stands in where the owner lists nothing.
    pub fn of_ids(ids: &[&str]) -> Self {
        let mut cards: Vec<Card> = ids.iter().map(|id| Card::bare(id)).collect();
        cards.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        Self { catalogue: Catalogue { cards, ..Catalogue::default() }, ..Self::default() }
    }

    pub fn new(items: BTreeMap<String, Item>, base: Option<String>) -> Self {
        let catalogue = Catalogue { is_complete: true, base, ..Catalogue::default() };
        let mut listing = Self { catalogue, ..Self::default() };
        let (mut unresolved, mut next, mut sections) = (Vec::new(), Vec::new(), Vec::new());
        for (index, item) in (0..).zip(items.into_values()) {
            for name in item.names {
                let owner = listing.names.entry(name).or_insert(Some(index));
                *owner = owner.filter(|&owner| owner == index);
            }
            listing.catalogue.aliases.extend(item.aliases.into_iter().map(|alias| (alias, index)));
            listing.catalogue.cards.push(item.card);
            unresolved.push((item.text, item.links, item.vector));
            next.push(item.next);
            sections.push(item.sections);
        }
        listing.catalogue.aliases.sort_unstable();
        let cards = listing.catalogue.cards();
        let series = series::find(cards);
        let next: Vec<Option<u32>> = next.into_iter().map(|next| listing.find(&next?)).collect();
        let next = reading_order::next_items(cards, &next, &series);
        let mut sections = sections::number(cards, &sections, &series);
        let content = |(index, (text, links, vector)): (u32, (String, Vec<String>, Vec<f32>))| {
            let mut links: Vec<u32> =
                links.iter().filter_map(|link| listing.find(link)).filter(|&to| to != index).collect();
            links.sort_unstable();
            links.dedup();
            let sections = std::mem::take(&mut sections[index as usize]);
            Content { text, links, vector, next: next[index as usize], sections }
        };
        let contents = (0..).zip(unresolved).map(content).collect();
        Self { contents, ..listing }
    }

    /// The item that a log or a link means.
    pub fn find(&self, name: &str) -> Option<u32> {
        self.catalogue.find(name).or_else(|| *self.names.get(name)?)
    }
}
