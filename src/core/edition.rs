//! Editions: the language, region and version that a page belongs to.
//!
//! Pages that are the same page in different editions are *twins*. Each is an item of its own.

use super::Card;

/// A way in which the editions of one language differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    Region,
    Version,
}

impl Axis {
    pub const ALL: [Self; 2] = [Self::Region, Self::Version];
}

/// An item's region or version.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variant {
    pub axis: Axis,
    /// A region's language tag, such as `en-gb`, or a version's folder, such as `2.0`.
    pub name: String,
    /// Whether a page that has no variant on this axis leads to this one, as a blog leads to the latest docs.
    pub is_default: bool,
}

/// The items that belong together in one list. An item with no language, region or version is in all of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edition<'a> {
    /// `None` stands for any language.
    pub lang: Option<&'a str>,
    /// By [`Axis`]. `None` stands for the default variant.
    pub variants: [Option<&'a Variant>; 2],
}

impl<'a> Edition<'a> {
    /// The edition of the lists on an item's own page.
    pub fn of(card: &'a Card) -> Self {
        let mut edition = Self { lang: card.lang(), variants: [None; 2] };
        card.variants.iter().for_each(|variant| edition.set(variant));
        edition
    }

    pub fn set(&mut self, variant: &'a Variant) {
        self.variants[variant.axis as usize] = Some(variant);
    }

    pub fn has(&self, card: &Card) -> bool {
        self.includes(&Edition::of(card))
    }

    /// Whether it has the items whose own edition is `other`.
    pub fn includes(&self, other: &Edition) -> bool {
        // A site may version several parts separately, and their defaults belong together whatever their names.
        let fits = |own: &Variant| match self.variants[own.axis as usize] {
            Some(wanted) => wanted.name == own.name || wanted.is_default && own.is_default,
            None => own.is_default,
        };
        self.lang.zip(other.lang).is_none_or(|(wanted, own)| wanted == own)
            && other.variants.into_iter().flatten().all(fits)
    }
}
