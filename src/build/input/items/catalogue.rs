//! Finds the catalogue among the tables that `--items` names, and reads it.

use super::ItemsError;
use crate::build::{Config, Error, InputSet, Job};
use crate::core::spelling::nearest;
use crate::import::{CatalogueFile, CatalogueReader, Input, Likeness, Problem, ReadOptions, holds_events};

/// The number of a part has at most this many digits. A longer one is a date or a time.
const PART_DIGITS: usize = 3;

/// Reads the catalogue, and also returns the names of the tables that were passed over.
pub fn read(job: Job, config: &Config, path: &str) -> Result<(CatalogueFile, Vec<String>), Error> {
    let options = ReadOptions {
        columns: config.item_column.clone(),
        date_order: config.date_order,
        now: job.host.now(),
        ..ReadOptions::default()
    };
    let mut tables = job.open_all(path, config.encoding)?;
    let (name, chosen) = (tables.name(), choose(&mut tables, &options)?);
    let mut reader = CatalogueReader::new(&options, &config.attribute);
    let is_chosen = |input: &Input| chosen.contains(&input.name).then_some(());
    let passed_over = tables.read_best(is_chosen, |input| read_table(&mut reader, input, &options))?;
    let listed = reader.finish(name)?;

    let Some(name) = config.attribute.iter().find(|name| !listed.has_column(name)) else {
        return Ok((listed, passed_over));
    };
    let nearest = nearest(name, listed.columns.iter().map(|(column, _)| column.as_str())).map(String::from);
    Err(ItemsError::NoAttribute { name: name.clone(), file: path.into(), nearest }.into())
}

/// The names of the table that is most like a catalogue, or of its parts. None is named where there is
/// nothing to choose from.
fn choose(tables: &mut InputSet, options: &ReadOptions) -> Result<Vec<String>, Error> {
    let (mut texts, mut inputs) = (Vec::<(String, Option<Likeness>)>::new(), 0);
    if !tables.is_single() {
        tables.each(|input| {
            // An input of a kind that is not read is dealt with when the tables are read.
            let input = match input {
                Err(error) if !matches!(error.problem, Problem::Unsupported(_)) => return Err(error.into()),
                input => input,
            };
            inputs += usize::from(!input.as_ref().is_ok_and(Input::is_empty));
            if let Some(input) = input.ok().filter(|input| !input.is_empty()) {
                let likeness = Likeness::of(&input, options).filter(|likeness| {
                    likeness.lists_items && (likeness.has_titles || !holds_events(&input))
                });
                texts.push((input.name, likeness));
            }
            Ok(())
        })?;
    }
    if inputs < 2 || texts.is_empty() {
        return Ok(Vec::new());
    }
    let best = texts.iter().map(|(_, likeness)| *likeness).max().flatten();
    let names: Vec<String> = texts.into_iter().filter(|text| text.1 == best).map(|text| text.0).collect();
    let listing = || names[..names.len().min(5)].join(", ");
    if best.is_none() {
        Err(ItemsError::NoCatalogue { input: tables.name().into(), tables: listing() }.into())
    } else if names.iter().any(|name| without_part(name) != without_part(&names[0])) {
        Err(ItemsError::SeveralCatalogues { input: tables.name().into(), tables: listing() }.into())
    } else {
        Ok(names)
    }
}

/// A name without the number of its part. Shopify splits a large export into `products_export_1.csv` and so on.
fn without_part(name: &str) -> (&str, &str) {
    let Some(last) = name.rfind(|c: char| c.is_ascii_digit()) else { return (name, "") };
    let start = name[..last].trim_end_matches(|c: char| c.is_ascii_digit());
    let is_part = last - start.len() < PART_DIGITS
        && start.strip_suffix(['_', '-']).is_some_and(|stem| stem.ends_with(char::is_alphabetic));
    if is_part { (start, &name[last + 1..]) } else { (name, "") }
}

/// A table of events may have a column `item` or `id` too, so it could pass for a catalogue with no titles.
fn read_table(reader: &mut CatalogueReader, input: Input, options: &ReadOptions) -> Result<(), Error> {
    let likeness = Likeness::of(&input, options);
    let is_log = options.columns.is_empty()
        && likeness.is_none_or(|likeness| !likeness.is_export)
        && holds_events(&input);
    let refusal = ItemsError::Events { file: input.name.clone() };
    if is_log && likeness.is_none_or(|likeness| !likeness.has_titles) {
        return Err(refusal.into());
    }
    reader.read(input).map_err(|error| match error.problem {
        Problem::DuplicateId(_) if is_log => refusal.into(),
        _ => error.into(),
    })
}
