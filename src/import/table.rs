//! Reads CSV, TSV and JSON Lines as rows of named cells.

use std::io::{BufRead, Read};

use csv::{ByteRecord, ReaderBuilder, StringRecord};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::row::{Columns, LIST_MARK, Row};
use super::{ImportError, Input, Problem};

const DELIMITERS: [u8; 4] = *b",\t;|";
/// How many lines of titles and notes may stand above the header.
const MAX_PREAMBLE: usize = 30;
/// Follows the last row. If it does not come back as a row of its own, a quote was left open.
const END_MARK: &str = "\u{1e}";

/// How a table's columns get their names.
pub enum Header<'a> {
    /// From the first row that passes the test. The words say what it needs.
    Found(&'a dyn Fn(&Columns) -> bool, &'static str),
    /// There is no header, and they are named `1`, `2` and so on.
    Numbered,
}

type EachRow<'a> = &'a mut dyn FnMut(&Row) -> Result<(), Problem>;

/// Calls `each` for every row. The format is told from the text, not from the file's name.
pub fn read(input: Input, header: &Header, each: EachRow) -> Result<(), ImportError> {
    let name = input.name.clone();
    let mut objects = Objects { columns: Columns::new([""], 0) };
    match input.head.trim_start().as_bytes() {
        [] => Err(Problem::Empty.at(&name, None)),
        [b'{', ..] => {
            input.lines(|line, text| objects.read(line, text, each).map_err(|p| p.at(&name, Some(line))))
        }
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [b'{' | b']', ..]) => {
            read_array(input, objects, each)
        }
        _ => read_delimited(input, header, each),
    }
}

fn csv_reader<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text)
}

/// The number of lines above the first row, and the delimiter that splits it into the most cells.
fn find_start(head: &str, header: &Header) -> Option<(usize, u8)> {
    head.split_inclusive('\n').take(MAX_PREAMBLE).enumerate().find_map(|(above, line)| {
        let width = |delimiter| {
            let cells = csv_reader(line.as_bytes(), delimiter).into_records().next()?.ok()?;
            let is_start = match header {
                Header::Found(is_header, _) => is_header(&Columns::new(&cells, 0)),
                Header::Numbered => !line.starts_with("sep="),
            };
            is_start.then_some((cells.len(), delimiter))
        };
        // Of equal widths the last wins, and a table of one column should be split by commas.
        let widest = DELIMITERS.into_iter().rev().filter_map(width).max_by_key(|&(width, _)| width);
        widest.map(|(_, delimiter)| (above, delimiter))
    })
}

fn read_delimited(mut input: Input, header: &Header, each: EachRow) -> Result<(), ImportError> {
    let at = |problem: Problem, line| problem.at(&input.name, Some(line));
    let (above, delimiter) = find_start(&input.head, header).ok_or_else(|| match header {
        _ if input.head.contains('\0') => at(Problem::NotUtf8, 1),
        Header::Found(_, needs) => at(Problem::NoHeader(needs), 1),
        Header::Numbered => at(Problem::Empty, 1),
    })?;
    for _ in 0..above {
        input.text.skip_until(b'\n').map_err(|error| at(error.into(), 1))?;
    }
    let ending = format!("\n{END_MARK}\n");
    let mut reader = csv_reader(input.text.chain(ending.as_bytes()), delimiter);
    let mut record = ByteRecord::new();
    let mut columns: Option<Columns> = None;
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
        if !matches!(cells.as_slice().trim(), "" | END_MARK) {
            let columns = columns.get_or_insert_with(|| match header {
                Header::Found(..) => Columns::new(&cells, line),
                Header::Numbered => Columns::new((1..=cells.len()).map(|number| number.to_string()), line),
            });
            // Files that were joined repeat their header.
            let is_header =
                matches!(header, Header::Found(..)) && cells.iter().map(str::trim).eq(&columns.names);
            let row = Row { line, columns, has_decimal_commas: delimiter == b';', cells: &cells };
            if !is_header {
                let checked = if matches!(header, Header::Numbered) { Ok(()) } else { check_width(&row) };
                checked.and_then(|()| each(&row)).map_err(|problem| match problem {
                    Problem::DuplicateColumn(_) | Problem::NoColumn(_) => at(problem, columns.line),
                    _ => at(problem, line),
                })?;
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
struct Objects {
    columns: Columns,
}

impl Objects {
    fn read(&mut self, line: u64, text: &str, each: EachRow) -> Result<(), Problem> {
        let object: Json = serde_json::from_str(text).map_err(|error| Problem::json(&error))?;
        let (mut names, mut cells) = (Vec::new(), StringRecord::new());
        flatten("", object.as_object().ok_or(Problem::NotAnObject)?, &mut names, &mut cells);
        if names != self.columns.names {
            self.columns = Columns::new(&names, line);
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
