//! Reads the columns that hold an event's context.

use std::collections::HashSet;

use crate::core::{DERIVED, Value};
use crate::dataset::text::composed;
use crate::import::Problem;
use crate::import::row::{Columns, Row};
use crate::import::words::match_key;

/// The most distinct values that one dimension may have.
const MAX_VALUES: usize = 1000;
/// How tables spell a missing value.
const UNKNOWN: [&str; 4] = ["na", "n/a", "#n/a", "null"];

pub fn is_unknown(cell: &str) -> bool {
    UNKNOWN.iter().any(|unknown| unknown.eq_ignore_ascii_case(cell))
}

/// The columns that hold the dimensions of context.
#[derive(Default)]
pub struct ContextColumns {
    /// Each dimension's name, its column's position, and the values seen so far.
    dimensions: Vec<(String, Option<usize>, HashSet<String>)>,
}

impl ContextColumns {
    pub fn new(names: &[String]) -> Self {
        Self { dimensions: names.iter().map(|name| (name.clone(), None, HashSet::new())).collect() }
    }

    /// Finds each dimension's column. A column that also matched one of the `roles` loses that role.
    pub fn map_columns(&mut self, columns: &Columns, roles: &mut [Option<usize>]) -> Result<(), Problem> {
        for (name, position, _) in &mut self.dimensions {
            *position = columns.find(&format!("context{0} {0}", match_key(name)));
            roles.iter_mut().for_each(|role| _ = role.take_if(|role| Some(*role) == *position));
            // A JSON object may omit a dimension, so only a CSV header must have the column.
            if position.is_none() && columns.header_changes == 0 && !DERIVED.contains(&name.as_str()) {
                return Err(Problem::NoColumn(name.clone()));
            }
            columns.check(&[*position], &Default::default())?;
        }
        Ok(())
    }

    pub fn has(&self, column: usize) -> bool {
        self.dimensions.iter().any(|dimension| dimension.1 == Some(column))
    }

    pub fn read(&mut self, row: &Row) -> Result<Vec<(String, Value)>, Problem> {
        let mut context = Vec::new();
        for (name, position, seen) in &mut self.dimensions {
            let Some(cell) = row.at(*position) else { continue };
            let value = composed(cell).to_ascii_lowercase();
            if is_unknown(&value) {
                continue;
            } else if !seen.contains(&value) && seen.insert(value.clone()) && seen.len() > MAX_VALUES {
                return Err(Problem::ManyValues(name.clone()));
            }
            context.push((name.clone(), Value::Text(value)));
        }
        Ok(context)
    }
}
