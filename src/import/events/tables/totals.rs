//! Reads a table of totals, which gives the visitors of each page and no visits.

use super::rows::Dropped;
use super::{TableReader, VALUE};
use crate::import::Problem;
use crate::import::events::dialects::NO_PAGE;
use crate::import::row::Row;
use crate::import::words::match_key;

pub const TOTALS_NOTE: &str = "totals of pages hold no visits, so they serve as popularity only";
const LATER_TABLES: &str =
    "a GA4 report has several tables, as with comparisons, and only the first one of pages is read";

/// Whether the first row of a table of totals shows that it is about pages. Plausible and Umami give their tables
/// of browsers, countries and referrers the same header as that of pages.
pub fn is_about_pages(first_row: &Row, item: Option<usize>) -> bool {
    !matches!(&*match_key(first_row.name(item)), "name" | "x")
        || first_row.at(item).is_some_and(|cell| cell.starts_with('/'))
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
