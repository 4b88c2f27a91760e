//! Gives an item its tags.

use std::collections::HashSet;

use crate::core::{Attribute, TAGS};
use crate::dataset::Item;
use crate::dataset::text::normalised;

/// Adds the tags that the item lacks. Tags that differ only in case or letter variants are one, and keep
/// their first spelling.
pub fn add_tags(item: &mut Item, tags: impl IntoIterator<Item = impl AsRef<str>>) {
    let mut known: HashSet<String> = item.card.values(TAGS).map(normalised).collect();
    for tag in tags {
        let tag = tag.as_ref();
        if !tag.is_empty() && known.insert(normalised(tag)) {
            item.card.attributes.push(Attribute::text(TAGS, tag));
        }
    }
}
