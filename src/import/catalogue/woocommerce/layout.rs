//! Finds the columns of a WooCommerce export. Its headers are in the shop's language and change with each
//! translation, but its values are in English and its columns have a fixed order.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::headers::HEADERS;
use crate::import::catalogue::status::unicode_key;
use crate::import::row::{Columns, Row};
use crate::import::words::has_word;

const TYPES: &str = "simple variable variation grouped external subscription variable-subscription bundle";
const VISIBILITIES: &str = "visible catalog search hidden";
/// An export of all columns has more than this many.
const FULL_WIDTH: usize = 35;

/// A column that is read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    Id,
    Type,
    Sku,
    Name,
    Published,
    Visibility,
    ShortDescription,
    Description,
    SaleStart,
    SaleEnd,
    InStock,
    Stock,
    Backorders,
    SalePrice,
    RegularPrice,
    Categories,
    Tags,
    Images,
    Parent,
}

static FIELDS_BY_KEY: LazyLock<HashMap<String, Field>> = LazyLock::new(|| {
    let keys = |&(field, names): &(Field, &'static str)| {
        names.split('|').map(move |name| (unicode_key(name), field))
    };
    HEADERS.iter().flat_map(keys).collect()
});

/// The position of each [`Field`].
#[derive(Clone, Copy, Default)]
pub struct Layout([Option<usize>; HEADERS.len()]);

impl Layout {
    /// Whether this may be the header of an export, in any language.
    pub fn fits(columns: &Columns) -> bool {
        // The length, the width and the height stand together, each with the same unit in brackets.
        let unit = |name: &'_ String| Some(name.rsplit_once(['(', '（'])?.1.to_owned());
        let are_sizes = |names: &[String]| {
            unit(&names[0]).is_some() && names.iter().all(|name| unit(name) == unit(&names[0]))
        };
        Self::by_name(columns).has_all(&[Field::Id, Field::Name, Field::Published])
            || columns.named_width > FULL_WIDTH && columns.names.windows(3).any(are_sizes)
    }

    /// The layout, if this is the first row of an export.
    pub fn of(row: &Row) -> Option<Self> {
        // The export has no permalinks, so a table with a column of links is something else.
        let is_product = |layout: &Self| {
            let kind = layout.get(row, Field::Type).and_then(|kinds| kinds.split(',').next());
            kind.is_some_and(|kind| has_word(TYPES, kind)) && row.columns.find("url permalink link").is_none()
        };
        let (named, placed) = (Self::by_name(row.columns), Self::by_position(row).filter(is_product));
        let has_product = named.has_all(&[Field::Id, Field::Name]);
        let is_export = placed.is_some()
            || has_product && named.has_all(&[Field::Published, Field::Visibility])
            || has_product
                && is_product(&named)
                && named.at(Field::Published).or(named.at(Field::RegularPrice)).is_some();
        // A position never takes a column whose header says that it is another field.
        let placed = placed.unwrap_or_default().0.map(|at| at.filter(|_| !named.0.contains(&at)));
        is_export.then(|| Self(std::array::from_fn(|field| named.0[field].or(placed[field]))))
    }

    pub fn by_name(columns: &Columns) -> Self {
        let mut layout = Self::default();
        for (position, name) in columns.names.iter().enumerate() {
            if let Some(&field) = FIELDS_BY_KEY.get(&unicode_key(name)) {
                layout.0[field as usize].get_or_insert(position);
            }
        }
        layout
    }

    /// Counts from the columns whose values give them away. Those in between must hold what they should, since
    /// a shop may export only some columns, and a purchase note stands right before the prices.
    fn by_position(row: &Row) -> Option<Self> {
        use Field::*;

        let holds = |position, words| {
            // A data frame writes 1 as 1.0.
            row.at(Some(position))
                .is_some_and(|cell| has_word(words, cell.strip_suffix(".0").unwrap_or(cell)))
        };
        let mut layout = Self::default();
        let mut place = |start: usize, offsets: &[(Field, usize)]| {
            for &(field, offset) in offsets {
                layout.0[field as usize] = Some(start + offset).filter(|&at| at < row.columns.named_width);
            }
        };
        // Newer versions have the GTIN before the name, and the flag for featured products may be left out.
        let visibility = (4..=7).find(|&position| holds(position, VISIBILITIES))?;
        let published = (visibility - 2..visibility).find(|&position| holds(position, "1 0 -1 '-1 2"))?;
        place(
            0,
            &[(Id, 0), (Type, 1), (Name, published - 1), (Published, published), (Visibility, visibility)],
        );
        if published > 3 {
            place(0, &[(Sku, 2)]);
        }
        let in_stock = visibility + 7;
        if !holds(visibility + 5, "taxable shipping none") || !holds(in_stock, "1 0 backorder") {
            return Some(layout);
        }
        place(visibility, &[(ShortDescription, 1), (Description, 2), (SaleStart, 3), (SaleEnd, 4)]);
        place(in_stock, &[(InStock, 0), (Stock, 1)]);
        // Older versions lack the low stock amount. The flags for single sales and for reviews follow.
        let is_backorders =
            |&at: &usize| holds(at, "1 0 notify") && holds(at + 1, "1 0") && holds(at + 6, "1 0");
        if let Some(backorders) = [in_stock + 3, in_stock + 2].into_iter().find(is_backorders) {
            place(
                backorders,
                &[(Backorders, 0), (SalePrice, 8), (RegularPrice, 9), (Categories, 10), (Tags, 11)],
            );
            place(backorders, &[(Images, 13), (Parent, 16)]);
        }
        Some(layout)
    }

    fn has_all(&self, fields: &[Field]) -> bool {
        fields.iter().all(|&field| self.at(field).is_some())
    }

    pub fn at(&self, field: Field) -> Option<usize> {
        self.0[field as usize]
    }

    /// A field's cell, without the apostrophe that keeps a spreadsheet from taking it for a formula.
    pub fn get<'a>(&self, row: &Row<'a>, field: Field) -> Option<&'a str> {
        let cell = row.at(self.at(field))?;
        Some(cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell))
    }
}
