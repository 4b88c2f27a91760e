//! Items: what a model publishes about each, and how one is found by its id or URL.

use std::num::NonZeroU32;
use std::sync::OnceLock;

use super::pages::Pages;
use super::{Variant, url};

/// The attribute that holds an item's language, such as `en`.
pub const LANG: &str = "lang";
/// The attribute that holds an item's date, in ISO 8601.
pub const DATE: &str = "date";
/// The attribute that holds an item's tags.
pub const TAGS: &str = "tags";
/// The attribute that holds what an item costs.
pub const PRICE: &str = "price";
/// The attribute that holds what an item costs when it is not on sale. It has one only during a sale.
pub const REGULAR_PRICE: &str = "regular_price";
/// The attribute that holds the currency of an item's price: an ISO code, or else the sign that it was written with.
pub const CURRENCY: &str = "currency";
/// The attribute that is `true` for an item that cannot be bought. Such an item is never a result.
pub const SOLD_OUT: &str = "sold_out";
/// The attributes that name the items which come first in the lists of an item's page, and those which never show
/// there.
pub const PINNED: &str = "hushrec:pin";
pub const HIDDEN: &str = "hushrec:hide";

/// One value that filters can test. An attribute with several values is repeated.
#[derive(Debug, Clone, PartialEq)]
pub struct Attribute {
    pub name: String,
    pub text: String,
    /// Set when the text reads as a number. Tables have no types, so a filter may ask for either.
    pub number: Option<f64>,
}

impl Attribute {
    pub fn text(name: &str, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), number: None }
    }

    /// Whether a stated interest, such as `tags=jazz`, names this value.
    pub fn is_stated_as(&self, interest: &str) -> bool {
        let Some((name, [b'=', value @ ..])) = interest.as_bytes().split_at_checked(self.name.len()) else {
            return false;
        };
        value.eq_ignore_ascii_case(self.text.as_bytes()) && name.eq_ignore_ascii_case(self.name.as_bytes())
    }

    pub fn marks_sold_out(&self) -> bool {
        self.name == SOLD_OUT && self.text == "true"
    }

    /// Whether it is a price of any kind, or their currency.
    pub fn is_price(&self) -> bool {
        self.name.ends_with(PRICE) || self.name == CURRENCY
    }

    /// Whether it decides if the item may be shown, whatever the query: its language, stock and availability
    /// dates.
    pub fn limits_showing(&self) -> bool {
        self.name == LANG || self.marks_sold_out() || Bound::named(&self.name).is_some()
    }
}

/// The start or the end of an item's availability. The attribute's number is that time, in seconds since
/// 1970.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bound {
    From,
    Until,
}

impl Bound {
    /// A smaller number is taken for a year or an amount, and not for a time.
    pub const EARLIEST: f64 = 1e8;

    /// The bound that an attribute's lower-case name stands for, such as `available_from` or `available
    /// until`.
    pub fn named(name: &str) -> Option<Self> {
        match name.as_bytes().strip_prefix(b"available")? {
            b"from" | [_, b'f', b'r', b'o', b'm'] => Some(Self::From),
            b"until" | [_, b'u', b'n', b't', b'i', b'l'] => Some(Self::Until),
            _ => None,
        }
    }
}

/// An item's published metadata: all that a list can show of it. The code calls this a card throughout.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Card {
    pub id: String,
    /// Empty when unknown.
    pub title: String,
    /// Empty when unknown.
    pub url: String,
    /// A sentence or two about it. Empty when unknown.
    pub description: String,
    /// The name of the part of the site or the shop that it is in. Empty when unknown.
    pub section: String,
    pub attributes: Vec<Attribute>,
    /// Its region and version, on a site that has several.
    pub variants: Vec<Variant>,
    /// A number that it shares with its twins in other editions, and with no other item.
    pub twins: Option<NonZeroU32>,
}

impl Card {
    pub fn bare(id: &str) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// A copy with only the attributes that `keeps` accepts.
    pub fn with_attributes(&self, keeps: impl Fn(&Attribute) -> bool) -> Self {
        let [id, title, url, description, section] =
            [&self.id, &self.title, &self.url, &self.description, &self.section].map(String::clone);
        let attributes = self.attributes.iter().filter(|value| keeps(value)).cloned().collect();
        Self {
            id,
            title,
            url,
            description,
            section,
            attributes,
            variants: self.variants.clone(),
            twins: self.twins,
        }
    }

    pub fn values<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.attributes.iter().filter(move |value| value.name == name).map(|value| value.text.as_str())
    }

    pub fn lang(&self) -> Option<&str> {
        self.values(LANG).next()
    }

    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.twins.is_some() && self.twins == other.twins
    }

    /// The first finite number among the values of an attribute, whatever the case of its name.
    pub fn number(&self, attribute: &str) -> Option<f64> {
        let mut named = self.attributes.iter().filter(|value| value.name.eq_ignore_ascii_case(attribute));
        named.find_map(|value| value.number.filter(|number| number.is_finite()))
    }

    /// The cosine of two items' sets of tags. `None` unless both have tags.
    pub fn tag_cosine(&self, other: &Self) -> Option<f32> {
        let pairs = self.values(TAGS).count() * other.values(TAGS).count();
        let shared = self.values(TAGS).filter(|&tag| other.values(TAGS).any(|own| own == tag)).count();
        (pairs > 0).then(|| (shared as f32 / (pairs as f32).sqrt()).min(1.0))
    }

    /// The title, or the id in its place.
    pub fn label(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }

    /// The URL, or the id where that is one.
    pub fn link(&self) -> Option<&str> {
        if !self.url.is_empty() {
            return Some(&self.url);
        }
        // An id may come from a log that anyone can write to, so it never links to another host.
        let is_path = self.id.starts_with('/')
            && !self.id.starts_with("//")
            && !self.id.bytes().any(|byte| byte == b'\\' || byte.is_ascii_control());
        is_path.then_some(&self.id)
    }
}

/// The items of a dataset or model, sorted by id. An item's index is its position here, so it says
/// nothing about when the item was first seen.
#[derive(Debug, Clone, Default)]
pub struct Catalogue {
    pub(crate) cards: Vec<Card>,
    /// The owner listed the items, so no other id may be recommended.
    pub(crate) is_complete: bool,
    /// Paths and ids that lead to an item besides its own, such as its path before a rename, or a variant's id.
    pub(crate) aliases: Vec<(String, u32)>,
    /// For a crawled site, the path that it is served under, like `/blog` or empty. Its ids and URLs
    /// start after that, so the site can move.
    pub(crate) base: Option<String>,
    pub(crate) pages: OnceLock<Pages>,
}

impl Catalogue {
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub fn len(&self) -> usize {
        self.cards.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    pub fn card(&self, item: u32) -> &Card {
        &self.cards[item as usize]
    }

    /// Where an item's link leads.
    pub fn link(&self, item: u32) -> Option<String> {
        let link = self.card(item).link()?;
        let base = self.base.as_deref().filter(|_| link.starts_with('/') && !link.starts_with("//"));
        Some(url::encoded(base.unwrap_or("")) + link)
    }

    /// The item with this id or, failing that, the item that has it as an alias or as the URL of its page. A
    /// URL may have any spelling, and may start with the site's base.
    pub fn find(&self, id: &str) -> Option<u32> {
        let exact = self.cards.binary_search_by(|card| card.id.as_str().cmp(id));
        exact.ok().map(|index| index as u32).or_else(|| {
            let (path, pages) = (url::site_path(id, self.base.as_deref().unwrap_or("")), || {
                self.pages.get_or_init(|| Pages::of(self))
            });
            match path {
                Some(path) => pages().find(&path, id),
                None if self.aliases.is_empty() => None,
                None => pages().find(id, ""),
            }
        })
    }
}

/// Reduces a tag such as `en-GB` to the language by which items and queries are compared.
pub fn language(tag: &str) -> Option<String> {
    let tag = tag.to_ascii_lowercase();
    let (primary, rest) = tag.split_at_checked(tag.bytes().take_while(u8::is_ascii_alphabetic).count())?;
    let region = rest.get(1..).unwrap_or("");
    // The two Chinese scripts are as far apart, to a reader, as two languages.
    let is_traditional =
        primary == "zh" && ["hant", "tw", "hk", "mo"].iter().any(|mark| region.starts_with(mark));
    matches!(primary.len(), 2 | 3).then(|| if is_traditional { "zh-hant" } else { primary }.into())
}
