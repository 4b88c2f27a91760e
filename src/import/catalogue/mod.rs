//! Reads the owner's catalogue.

mod movielens;
mod plain;
mod shops;

pub use plain::ITEM_ROLES;

use super::limits::{FIELDS, ITEMS, Limit, VALUE_BYTES};
use super::room::Room;
use super::row::{Columns, Row};
use super::table::{self, Header};
use super::{Hints, ImportError, Input, Problem};
use crate::data::Item;

const NEEDS: &str = "a catalogue needs the column `id`. Name another with --item-column id=NAME";

/// A reader of one kind of table.
trait Products {
    fn add(&mut self, row: &Row) -> Result<(), Problem>;
    /// The items to publish, and the number of drafts and hidden ones.
    fn finish(self: Box<Self>, file: &str) -> Result<(Vec<Item>, usize), ImportError>;
}

/// Refuses an item that has too many values, or that is one too many after `earlier` others.
fn check_size(item: &Item, earlier: usize) -> Result<(), Limit> {
    Limit::Fields.check(item.card.attributes.len(), FIELDS)?;
    Limit::Items.check(earlier + 1, ITEMS)
}

/// The items to publish, and the number of drafts and hidden ones that were left out.
pub fn read_items(input: Input, hints: &Hints) -> Result<(Vec<Item>, usize), ImportError> {
    let file = input.name.clone();
    if let Some(separator) = movielens::separator(&input).filter(|_| hints.columns.is_empty()) {
        return Ok((movielens::read(input, separator)?, 0));
    }
    let is_header = |columns: &Columns| shops::reader(columns).is_some() || plain::has_id(columns, hints);
    let header = if hints.has_no_header() { Header::Numbered } else { Header::Found(&is_header, NEEDS) };
    let mut reader: Option<Box<dyn Products>> = None;
    let mut room = Room::default();
    table::read(input, &header, &mut |row| {
        let filled = row.cells.iter().filter(|cell| !cell.is_empty());
        room.take(filled.map(|cell| VALUE_BYTES + cell.len()).sum())?;
        let choose = || shops::reader(row.columns).unwrap_or_else(|| Box::new(plain::Plain::new(hints)));
        reader.get_or_insert_with(choose).add(row)
    })?;
    let (items, hidden) = reader.map(|reader| reader.finish(&file)).transpose()?.unwrap_or_default();
    if items.is_empty() { Err(Problem::NoItems.at(&file, None)) } else { Ok((items, hidden)) }
}
