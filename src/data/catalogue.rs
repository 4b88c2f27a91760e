/// The attribute that holds an item's tags.
pub const TAGS: &str = "tags";

/// One value that filters can test. An attribute with several values is repeated.
#[derive(Debug, Clone, PartialEq)]
pub struct Attribute {
    pub name: String,
    pub text: String,
    /// Set when the text reads as a number. Tables have no types, so a filter may ask for either.
    pub number: Option<f64>,
}

/// What a model publishes about an item.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Card {
    pub id: String,
    /// Empty when unknown.
    pub title: String,
    /// Empty when unknown.
    pub url: String,
    pub attributes: Vec<Attribute>,
}

impl Card {
    pub fn bare(id: &str) -> Self {
        Self { id: id.into(), ..Self::default() }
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
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Catalogue {
    pub(crate) cards: Vec<Card>,
    /// The owner listed the items, so no other id may be recommended.
    pub(crate) is_complete: bool,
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

    pub fn find(&self, id: &str) -> Option<u32> {
        self.cards.binary_search_by(|card| card.id.as_str().cmp(id)).ok().map(|index| index as u32)
    }
}
