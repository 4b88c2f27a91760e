//! The attributes that say what kind of thing an item is, and who made it.

use crate::core::{Card, TAGS};

const CATEGORIES: [&str; 14] = [
    "type",
    "producttype",
    "subcategory",
    "category",
    "categories",
    "googleproductcategory",
    "collection",
    "collections",
    "section",
    "topic",
    "topics",
    "genre",
    "cuisine",
    "course",
];
const MAKERS: [&str; 8] =
    ["brand", "brands", "brandname", "vendor", "manufacturer", "artist", "director", "author"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    Category,
    Tag,
    /// A brand, an artist or an author.
    Maker,
}

/// An item's tags, categories and makers.
pub fn labels(card: &Card) -> impl Iterator<Item = (LabelKind, &str)> {
    card.attributes.iter().filter_map(|attribute| {
        let is_named = |key: &&str| attribute.name.bytes().filter(u8::is_ascii_alphabetic).eq(key.bytes());
        let kind = match attribute.name.as_str() {
            TAGS => LabelKind::Tag,
            _ if CATEGORIES.iter().any(is_named) => LabelKind::Category,
            _ if MAKERS.iter().any(is_named) => LabelKind::Maker,
            _ => return None,
        };
        Some((kind, attribute.text.as_str()))
    })
}
