//! Reads JSON objects, one a line or in one array, as rows of named cells.

use std::io::{BufRead, Read};

use csv::StringRecord;
use serde::Deserialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::limits::{FIELDS, Limit, NAME_BYTES, ROW_BYTES};
use super::row::{Columns, EachRow, LIST_MARK, Row};
use super::{ImportError, Input, Problem};

/// The keys that an API puts beside a page of `results`.
const PAGING_KEYS: [&str; 4] = ["results", "next", "previous", "count"];

/// The callback that receives the line and the text of each object.
type EachObject<'a> = &'a mut dyn FnMut(u64, &str) -> Result<(), Problem>;

/// Whether a text starts with an array of objects, or with an object that is spread over several lines.
pub fn spans_lines(head: &str) -> bool {
    match head.trim_ascii_start().as_bytes() {
        [b'[', rest @ ..] => matches!(rest.trim_ascii_start(), [b'{' | b']', ..]),
        start => start.starts_with(b"{\n"),
    }
}

/// Reads JSON Lines: one object on each line, unless the first is spread over several.
pub fn read_lines(input: Input, each: EachRow) -> Result<(), ImportError> {
    if spans_lines(&input.head) {
        return read_array(input, each);
    }
    let (name, mut objects) = (input.name.clone(), ObjectReader::new());
    input.lines(|line, text| objects.read(line, text, each).map_err(|problem| problem.at(&name, Some(line))))
}

/// Reads an array of objects. Only one member is in memory at a time, so the array may be of any length.
pub fn read_array(input: Input, each: EachRow) -> Result<(), ImportError> {
    let mut objects = ObjectReader::new();
    each_object(input, &mut |line, text| objects.read(line, text, each))
}

/// Passes on the objects of a text in which arrays of objects, or objects, follow one another.
pub fn each_object(input: Input, each: EachObject) -> Result<(), ImportError> {
    let mut array = ArrayReader { text: input.text, line: 1 };
    array.read(each).map_err(|problem| problem.at(&input.name, Some(array.line)))
}

/// A cursor in the text of a JSON array.
struct ArrayReader<'a> {
    text: Box<dyn BufRead + 'a>,
    line: u64,
}

impl ArrayReader<'_> {
    fn read(&mut self, each: EachObject) -> Result<(), Problem> {
        loop {
            match self.peek()? {
                Some(b'[') => self.read_members(each)?,
                Some(b'{') => self.read_member(each)?,
                Some(_) => return Err(Problem::Json("there is text after the array or object".into())),
                None => return Ok(()),
            }
        }
    }

    fn read_members(&mut self, each: EachObject) -> Result<(), Problem> {
        let mut has_more = self.skip(b'[')? && !self.skip(b']')?;
        while has_more {
            self.read_member(each)?;
            has_more = self.skip(b',')?;
            if !has_more && !self.skip(b']')? {
                return Err(Problem::Json("expected `,` or `]`".into()));
            }
        }
        Ok(())
    }

    fn read_member(&mut self, each: EachObject) -> Result<(), Problem> {
        let member = self.member()?;
        each(self.line, member.get())?;
        self.line += member.get().matches('\n').count() as u64;
        Ok(())
    }

    fn member(&mut self) -> Result<Box<RawValue>, Problem> {
        match self.peek()? {
            Some(b'{') => {}
            Some(b']') => return Err(Problem::Json("trailing comma before `]`".into())),
            None => return Err(Problem::Json("the file ends before the array does".into())),
            _ => return Err(Problem::NotAnObject),
        }
        let mut text = self.text.by_ref().take(ROW_BYTES as u64);
        let member = Deserialize::deserialize(&mut serde_json::Deserializer::from_reader(&mut text));
        member.map_err(|error| {
            if text.limit() == 0 {
                Limit::Row.into()
            } else if error.is_io() {
                std::io::Error::from(error).into()
            } else {
                self.line += (error.line() as u64).saturating_sub(1);
                Problem::json(&error)
            }
        })
    }

    /// Consumes the byte `mark` if it comes next, and says whether it did.
    fn skip(&mut self, mark: u8) -> Result<bool, Problem> {
        let is_next = self.peek()? == Some(mark);
        self.text.consume(is_next.into());
        Ok(is_next)
    }

    /// The next byte that is not white space.
    fn peek(&mut self) -> Result<Option<u8>, Problem> {
        loop {
            match self.text.fill_buf()?.first().copied() {
                Some(byte) if byte.is_ascii_whitespace() => self.line += u64::from(byte == b'\n'),
                next => return Ok(next),
            }
            self.text.consume(1);
        }
    }
}

/// Turns objects into rows. Most objects have the same keys as the one before, so the columns are reused.
struct ObjectReader {
    columns: Columns,
}

impl ObjectReader {
    fn new() -> Self {
        Self { columns: Columns::new([""], 0) }
    }

    fn read(&mut self, line: u64, text: &str, each: EachRow) -> Result<(), Problem> {
        let object: Json = serde_json::from_str(text).map_err(|error| Problem::json(&error))?;
        let is_page =
            |object: &serde_json::Map<_, _>| object.keys().all(|key: &String| PAGING_KEYS.contains(&&**key));
        match object["results"].as_array().filter(|_| object.as_object().is_some_and(is_page)) {
            Some(results) => results.iter().try_for_each(|object| self.read_row(line, object, each)),
            None => self.read_row(line, &object, each),
        }
    }

    fn read_row(&mut self, line: u64, object: &Json, each: EachRow) -> Result<(), Problem> {
        let (mut names, mut cells) = (Vec::new(), StringRecord::new());
        flatten("", object.as_object().ok_or(Problem::NotAnObject)?, &mut names, &mut cells)?;
        if names != self.columns.names {
            self.columns = self.columns.followed_by(&names, line);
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
) -> Result<(), Limit> {
    let scalar = |value: &Json| value.as_str().map_or_else(|| value.to_string(), String::from);
    for (name, value) in object {
        Limit::Name.check(prefix.len() + name.len(), NAME_BYTES)?;
        let cell = match value {
            Json::Null => continue,
            Json::Object(inner) => {
                flatten(&format!("{prefix}{name}."), inner, names, cells)?;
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
        Limit::Fields.check(names.len(), FIELDS)?;
    }
    Ok(())
}
