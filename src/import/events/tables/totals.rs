//! Reads a table of totals, which gives the visitors of each page and no visits.

use super::rows::Dropped;
use super::{TableReader, VALUE};
use crate::import::events::dialects::NO_PAGE;
use crate::import::row::Row;
use crate::import::table::{self, Header};
use crate::import::words::match_key;
use crate::import::{Input, Problem};

pub const TOTALS_NOTE: &str = "totals of pages hold no visits, so they serve as popularity only";
const LATER_TABLES: &str =
    "a GA4 report has several tables, as with comparisons, and only the first one of pages is read";

/// Whether a table of totals, whose page would be in this column, is about pages. Plausible and Umami give their
/// tables of browsers, countries and referrers the same header as that of pages, so there the values decide.
pub fn is_about_pages(input: &Input, header: &Header, column: &str) -> bool {
    let key = match_key(column);
    if !matches!(&*key, "name" | "x") {
        return true;
    }
    let (mut rows, mut paths) = (0, 0);
    // The sample may end in the middle of a row.
    let _ = table::read(input.sample(), header, &mut |row| {
        rows += 1;
        paths += usize::from(row.get(&key).is_some_and(|cell| cell.starts_with('/')));
        Ok(())
    });
    2 * paths > rows
}

impl TableReader<'_> {
    pub(super) fn add_total(&mut self, row: &Row) -> Dropped {
        // In a GA4 report, comments end a table. A later table would count the same visitors again.
        if row.at(Some(0)).is_some_and(|cell| cell.starts_with('#')) {
            self.has_table_ended = true;
            return Ok(Some(NO_PAGE));
        } else if self.has_table_ended {
            self.reader.report.notes.insert(LATER_TABLES);
            return Ok(Some("later tables"));
        } else if let Some(reason) = (self.dialect.reason_to_drop)(row) {
            return Ok(Some(reason));
        }
        let Some(item) = self.page(row) else { return Ok(Some(NO_PAGE)) };
        let visitors = match self.cell(row, VALUE).and_then(grouped_count) {
            Some(visitors) => visitors,
            None => self.number(row, VALUE)?.ok_or(Problem::Missing("`visitors`"))?,
        };
        let files_read: usize = self.reader.report.formats.values().sum();
        if *self.reader.first_files.entry(row.fingerprint()).or_insert(files_read) != files_read {
            return Ok(Some("repeated totals"));
        }
        self.reader.builder.add_total(&item, visitors);
        self.reader.report.notes.insert(TOTALS_NOTE);
        Ok(None)
    }
}

/// Reads `1,234` or `1.234`. A count is whole, so neither has a decimal mark.
fn grouped_count(cell: &str) -> Option<f32> {
    let (thousands, rest) = cell.split_once([',', '.']).filter(|(_, rest)| rest.len() == 3)?;
    [thousands, rest].concat().parse::<u32>().ok().map(|count| count as f32)
}
