//! Reads CSV, TSV and JSON Lines as rows of named cells.

use std::io::{BufRead, Read};

use csv::{ByteRecord, ReaderBuilder, StringRecord};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::{ImportError, Input, Problem};

const DELIMITERS: [u8; 4] = *b",\t;|";
/// How many lines of titles and notes may stand above the header.
const MAX_PREAMBLE: usize = 30;
/// Follows the last row. If it does not come back as a row of its own, a quote was left open.
const END_MARK: &str = "\u{1e}";
/// Ends each member of a JSON list that is held in one cell.
pub const LIST_MARK: char = '\u{1f}';

/// The columns that a reader looks for.
pub struct Schema {
    /// For each role, the keys of the columns that can play it, best first.
    pub roles: &'static [&'static [&'static str]],
    /// Whether a row that has these roles is the header.
    pub is_header: fn(&Columns) -> bool,
    /// The required columns, in words.
    pub needs: &'static str,
}

pub struct Columns {
    pub names: Vec<String>,
    positions: Vec<Option<usize>>,
}

impl Columns {
    fn new<'a>(names: impl Iterator<Item = &'a str>, schema: &Schema) -> Self {
        let names: Vec<String> = names.map(|name| name.trim().into()).collect();
        let keys: Vec<String> = names.iter().map(|name| key(name)).collect();
        let position =
            |aliases: &&[&str]| aliases.iter().find_map(|alias| keys.iter().position(|key| key == alias));
        Self { positions: schema.roles.iter().map(position).collect(), names }
    }

    pub fn name(&self, role: usize) -> Option<&str> {
        Some(&self.names[self.positions[role]?])
    }

    fn check_unique(&self) -> Result<(), Problem> {
        for name in (0..self.positions.len()).filter_map(|role| self.name(role)) {
            if self.names.iter().filter(|other| key(other) == key(name)).count() > 1 {
                return Err(Problem::DuplicateColumn(name.into()));
            }
        }
        Ok(())
    }
}

/// A column's name without its case, spaces and punctuation: `Item ID` and `item_id` are one.
pub fn key(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub struct Row<'a> {
    pub line: u64,
    pub columns: &'a Columns,
    /// The table is split by semicolons, which spreadsheets do where the comma is the decimal mark.
    pub has_decimal_commas: bool,
    cells: &'a StringRecord,
}

impl<'a> Row<'a> {
    /// The cell that plays `role`, unless it is empty.
    pub fn get(&self, role: usize) -> Option<&'a str> {
        self.cells.get(self.columns.positions[role]?).map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// The names and cells of the columns that play no role.
    pub fn others(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let columns = self.columns;
        let cells = columns.names.iter().zip(self.cells).enumerate();
        cells
            .filter(|(position, _)| !columns.positions.contains(&Some(*position)))
            .map(|(_, (name, cell))| (name.as_str(), cell.trim()))
            .filter(|(name, cell)| !name.is_empty() && !cell.is_empty())
    }
}

type EachRow<'a> = &'a mut dyn FnMut(&Row) -> Result<(), Problem>;

/// Calls `each` for every row. The format is told from the text, not from the file's name.
pub fn read(input: Input, schema: &Schema, each: EachRow) -> Result<(), ImportError> {
    let name = input.name.clone();
    let mut objects = Objects { schema, columns: Columns::new(std::iter::empty(), schema) };
    match input.head.trim_start().as_bytes() {
        [] => Err(Problem::Empty.at(&name, None)),
        [b'{', ..] => {
            input.lines(|line, text| objects.read(line, text, each).map_err(|p| p.at(&name, Some(line))))
        }
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'{' | b']', ..]) => {
            read_array(input, objects, each)
        }
        _ => read_delimited(input, schema, each),
    }
}

fn csv_reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text)
}

/// The number of lines above the header, and the delimiter that makes it one.
fn find_header(head: &str, schema: &Schema) -> Option<(usize, u8)> {
    head.split_inclusive('\n').take(MAX_PREAMBLE).enumerate().find_map(|(above, line)| {
        let width = |delimiter| {
            let names = csv_reader(line.as_bytes(), delimiter).into_records().next()?.ok()?;
            (schema.is_header)(&Columns::new(names.iter(), schema)).then_some((names.len(), delimiter))
        };
        // Of equal widths the last wins, and a table of one column should be split by commas.
        let widest = DELIMITERS.into_iter().rev().filter_map(width).max_by_key(|&(width, _)| width);
        widest.map(|(_, delimiter)| (above, delimiter))
    })
}

fn read_delimited(mut input: Input, schema: &Schema, each: EachRow) -> Result<(), ImportError> {
    let at = |problem: Problem, line| problem.at(&input.name, Some(line));
    let (above, delimiter) = find_header(&input.head, schema).ok_or_else(|| {
        at(if input.head.contains('\0') { Problem::NotUtf8 } else { Problem::NoHeader(schema.needs) }, 1)
    })?;
    for _ in 0..above {
        input.text.skip_until(b'\n').map_err(|error| at(error.into(), 1))?;
    }
    let ending = format!("\n{END_MARK}\n");
    let mut reader = csv_reader(input.text.chain(ending.as_bytes()), delimiter);
    let mut record = ByteRecord::new();
    let mut header: Option<(Columns, StringRecord)> = None;
    loop {
        let read = reader.read_byte_record(&mut record);
        let next_line = above as u64 + reader.position().line();
        if !read.map_err(|error| at(Problem::Unreadable(error.into()), next_line))? {
            return Ok(());
        }
        let breaks = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
        if record.as_slice().ends_with(ending.as_bytes()) {
            return Err(at(Problem::OpenQuote, next_line - breaks));
        }
        let line = next_line - breaks - 1;
        let cells = StringRecord::from_byte_record(record).map_err(|_| at(Problem::NotUtf8, line))?;
        match &header {
            _ if matches!(cells.as_slice().trim(), "" | END_MARK) => {}
            None => {
                let columns = Columns::new(cells.iter(), schema);
                columns.check_unique().map_err(|problem| at(problem, line))?;
                header = Some((columns, cells.clone()));
            }
            // Files that were joined repeat their header.
            Some((_, names)) if *names == cells => {}
            Some((columns, _)) => {
                let row = Row { line, columns, has_decimal_commas: delimiter == b';', cells: &cells };
                check_width(&row).and_then(|()| each(&row)).map_err(|problem| at(problem, line))?;
            }
        }
        record = cells.into_byte_record();
    }
}

/// Spreadsheets pad rows and headers with empty cells, which do not count.
fn check_width(row: &Row) -> Result<(), Problem> {
    let (names, found) = (&row.columns.names, row.cells.len());
    let fits = names.iter().skip(found).all(String::is_empty)
        && row.cells.iter().skip(names.len()).all(|cell| cell.trim().is_empty());
    if fits { Ok(()) } else { Err(Problem::FieldCount { found, expected: names.len() }) }
}

fn read_array(mut input: Input, mut objects: Objects, each: EachRow) -> Result<(), ImportError> {
    let at = |problem: Problem, line| problem.at(&input.name, line);
    let mut bytes = Vec::new();
    input.text.read_to_end(&mut bytes).map_err(|error| at(error.into(), None))?;
    let text = str::from_utf8(&bytes).map_err(|_| at(Problem::NotUtf8, None))?;
    let members: Vec<&RawValue> =
        serde_json::from_str(text).map_err(|error| at(Problem::json(&error), Some(error.line() as u64)))?;
    let (mut line, mut counted) = (1, 0);
    for member in members {
        let offset = member.get().as_ptr() as usize - text.as_ptr() as usize;
        line += text[std::mem::replace(&mut counted, offset)..offset].matches('\n').count() as u64;
        objects.read(line, member.get(), each).map_err(|problem| at(problem, Some(line)))?;
    }
    Ok(())
}

/// Reads JSON objects as rows. Most have the keys of the one before, so its columns are kept.
struct Objects<'a> {
    schema: &'a Schema,
    columns: Columns,
}

impl Objects<'_> {
    fn read(&mut self, line: u64, text: &str, each: EachRow) -> Result<(), Problem> {
        let object: Json = serde_json::from_str(text).map_err(|error| Problem::json(&error))?;
        let (mut names, mut cells) = (Vec::new(), StringRecord::new());
        flatten("", object.as_object().ok_or(Problem::NotAnObject)?, &mut names, &mut cells);
        if names != self.columns.names {
            self.columns = Columns::new(names.iter().map(String::as_str), self.schema);
        }
        each(&Row { line, columns: &self.columns, has_decimal_commas: false, cells: &cells })
    }
}

/// Nested objects become columns named `outer.inner`.
fn flatten(
    prefix: &str,
    object: &serde_json::Map<String, Json>,
    names: &mut Vec<String>,
    cells: &mut StringRecord,
) {
    let scalar = |value: &Json| value.as_str().map_or_else(|| value.to_string(), String::from);
    for (name, value) in object {
        let cell = match value {
            Json::Null => continue,
            Json::Object(inner) => {
                flatten(&format!("{prefix}{name}."), inner, names, cells);
                continue;
            }
            Json::Array(members) => members
                .iter()
                .filter(|member| !member.is_null())
                .map(|m| format!("{}{LIST_MARK}", scalar(m)))
                .collect(),
            _ => scalar(value),
        };
        names.push(format!("{prefix}{name}"));
        cells.push_field(&cell);
    }
}
