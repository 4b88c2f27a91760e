//! Finds the columns that look like an event's type and are not read, so that the summary can name them.

use std::collections::BTreeMap;

use super::event_types::{TypeClass, known_class};
use crate::import::row::{Columns, Row};
use crate::import::words::{has_word, words};

/// A column is judged by this many of its cells.
const SAMPLED_CELLS: usize = 200;
/// A name such as `user_action` or `event_kind` ends in one of `SUBJECTS`, or in one of them and one of `ENDINGS`.
const SUBJECTS: &str = "event action interaction activity behavior behaviour engagement";
const ENDINGS: &str = "type kind name code category class";

#[derive(Debug, Default)]
struct Tally {
    cells: usize,
    /// The cells that look like a type.
    types: usize,
}

#[derive(Default)]
pub struct TypeColumns {
    /// The positions of the columns that are being sampled, each with whether its name alone suggests a type.
    sampled: Vec<(usize, bool)>,
    tallies: BTreeMap<String, Tally>,
}

impl TypeColumns {
    /// If another column is read as the type, as `has_type` says, a name alone raises no suspicion.
    pub fn map_columns(
        &mut self,
        columns: &Columns,
        unassigned: impl Iterator<Item = usize>,
        has_type: bool,
    ) {
        let is_open = |&position: &usize| {
            let (name, is_full) = (&columns.names[position], self.tallies.len() >= SAMPLED_CELLS);
            // A status is read, for cancelled orders.
            !name.to_ascii_lowercase().ends_with("status")
                && self.tallies.get(name).map_or(!is_full, |tally| tally.cells < SAMPLED_CELLS)
        };
        let column = |position: usize| (position, !has_type && is_type_name(&columns.names[position]));
        self.sampled = unassigned.filter(is_open).take(SAMPLED_CELLS).map(column).collect();
    }

    pub fn read(&mut self, row: &Row) {
        self.sampled.retain(|&(position, has_type_name)| {
            let Some(cell) = row.at(Some(position)) else { return true };
            let tally = self.tallies.entry(row.name(Some(position)).into()).or_default();
            tally.cells += 1;
            tally.types += usize::from(has_type_name || is_type(cell));
            tally.cells < SAMPLED_CELLS
        });
    }

    /// The names of the columns of which at least half the cells look like types.
    pub fn finish(self) -> Vec<String> {
        self.tallies
            .into_iter()
            .filter(|(_, tally)| 2 * tally.types >= tally.cells)
            .map(|(name, _)| name)
            .collect()
    }
}

fn is_type_name(name: &str) -> bool {
    match &words(name)[..] {
        [.., subject, ending] if has_word(ENDINGS, ending) => has_word(SUBJECTS, subject),
        [.., last] => has_word(SUBJECTS, last),
        [] => false,
    }
}

fn is_type(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic)
        && matches!(known_class(cell), Some(TypeClass::BuiltIn(_) | TypeClass::Interest))
}
