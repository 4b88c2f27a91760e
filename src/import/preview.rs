//! A first look at a file, which the studio shows when it has to ask what the file holds.

use serde::Serialize;

use super::row::Columns;
use super::table::{self, Header};
use super::{EventReader, ImportError, Input, Problem, ReadOptions, read_items};
use crate::dataset::DatasetBuilder;

const LINES: usize = 4;
const LINE_CHARS: usize = 300;

/// A file's first lines and column names, and a guess at its kind.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// The first few lines, unpacked, decoded and shortened.
    pub lines: Vec<String>,
    /// The names in the first row that has several cells.
    pub columns: Vec<String>,
    /// Whether the file has the columns of a catalogue, and lacks those of events.
    pub is_catalogue: bool,
}

impl Preview {
    /// Looks at the start of `input`, without consuming it.
    pub fn of(input: &Input) -> Result<Self, ImportError> {
        // The sample may end in the middle of a row, so only an error about missing columns counts.
        let lacks_columns = |error: Option<ImportError>| {
            error.is_some_and(|error| matches!(error.problem, Problem::NoHeader(_) | Problem::Missing(_)))
        };
        let mut events = EventReader::new(DatasetBuilder::default(), ReadOptions::default());
        let is_catalogue = lacks_columns(events.read(input.sample()).err())
            && !lacks_columns(read_items(input.sample(), &ReadOptions::default(), &[]).err());

        let mut columns = Vec::new();
        let header = Header::Found(&|columns: &Columns| columns.named_width > 1, "");
        let _ = table::read(input.sample(), &header, &mut |row| {
            if columns.is_empty() {
                columns.extend(row.columns.names.iter().filter(|name| !name.is_empty()).cloned());
            }
            Ok(())
        });
        let lines = input.first_lines().take(LINES).map(|line| line.chars().take(LINE_CHARS).collect());
        Ok(Self { lines: lines.collect(), columns, is_catalogue })
    }
}
