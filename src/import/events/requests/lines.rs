//! Finds the format of each line of a log, and hands the line to that format's parser.

use super::field_names::{Field, FieldNames, Name};
use super::named::{CLOUDFRONT, Fields};
use super::request::{MALFORMED, Parsed};
use super::{json_fields, positional};

const MAX_W3C_FIELDS: usize = 200;

/// Parses the lines of one file, in order.
pub struct LineParser<'a> {
    names: &'a FieldNames,
    /// The columns of the last `#Fields` line of a W3C log.
    columns: Option<Vec<Option<Name>>>,
    is_iis: bool,
}

impl<'a> LineParser<'a> {
    pub fn new(names: &'a FieldNames) -> Self {
        Self { names, columns: None, is_iis: false }
    }

    /// `None` for a comment or a directive.
    pub fn parse(&mut self, line: &str) -> Option<Parsed> {
        if let Some(fields) = line.strip_prefix("#Fields:") {
            self.columns = Some(self.names.of_columns(fields.split_whitespace()));
        }
        self.is_iis |= line.starts_with("#Software: Microsoft");
        match &self.columns {
            _ if line.starts_with('#') => None,
            Some(columns) => Some(self.w3c(line, columns)),
            None => Some(self.entry(line, true)),
        }
    }

    /// Parses a line that needs no header. If `may_wrap`, it may be an object that holds such a line.
    pub fn entry(&self, line: &str, may_wrap: bool) -> Parsed {
        if !line.starts_with('{')
            && let Some(request) = positional::parse(line)
        {
            return Ok(request);
        }
        // Syslog, Kubernetes and Docker Compose put a prefix before the object.
        let json = &line[line.find('{').ok_or(MALFORMED)?..];
        let fields = json_fields::parse(self.names, json).ok_or(MALFORMED)?;
        let request = fields.request(fields.vendor().unwrap_or("JSON log"));
        match fields.get(Field::Line) {
            Some(inner) if may_wrap && request.is_err() && !fields.is_event() => {
                self.entry(inner, false).or(request)
            }
            _ => request,
        }
    }

    /// Parses a row of a W3C log. CloudFront separates its fields with tabs, and other servers with spaces.
    fn w3c(&self, line: &str, columns: &[Option<Name>]) -> Parsed {
        let has_tabs = line.contains('\t');
        let cells: Vec<&str> = if has_tabs { line.split('\t').collect() } else { quoted_words(line) };
        if cells.len() < columns.len() {
            return Err(MALFORMED);
        }
        let format = if has_tabs { CLOUDFRONT } else { "W3C log" };
        let mut request = Fields::of_cells(self.names, columns, cells.into_iter()).request(format)?;
        if self.is_iis {
            // IIS writes a plus sign for a space, and by default refuses a path that has one itself.
            request.target = request.target.replace('+', "%20");
        }
        Ok(request)
    }
}

/// Splits a line at its spaces, except those of a word in quotes.
fn quoted_words(mut line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    // Without a limit, a line of opening quotes would be searched to its end for each of them.
    while !line.is_empty() && words.len() < MAX_W3C_FIELDS {
        let quoted = line
            .strip_prefix('"')
            .and_then(|rest| rest.split_once("\" ").or_else(|| Some((rest.strip_suffix('"')?, ""))));
        let (word, rest) = quoted.or_else(|| line.split_once(' ')).unwrap_or((line, ""));
        words.push(word);
        line = rest;
    }
    words
}
