//! A table's row, and how its columns are matched to the roles that a reader needs.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use csv::StringRecord;

use super::words::{has_word_in_any_case, match_key};
use super::{Problem, ReadOptions};

/// Follows each member of a JSON list, when the list is flattened into one cell.
pub const LIST_MARK: char = '\u{1f}';

/// A table's header: the names of its columns, which are looked up by their [`match_key`].
pub struct Columns {
    pub names: Vec<String>,
    /// The number of columns, not counting unnamed ones at the end.
    pub named_width: usize,
    /// The first position of each key.
    positions: HashMap<String, usize>,
    /// For each position, whether a later column has the same key.
    is_repeated: Vec<bool>,
    /// The line of the header.
    pub line: u64,
    /// How often the columns have changed in this file. It stays 0 in CSV, but each JSON object may have
    /// other keys. A reader maps the columns again when it changes.
    pub header_changes: u64,
}

impl Columns {
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>, line: u64) -> Self {
        let names: Vec<String> = names.into_iter().map(|name| name.as_ref().trim().into()).collect();
        let (mut positions, mut is_repeated) = (HashMap::new(), vec![false; names.len()]);
        for (position, name) in names.iter().enumerate() {
            let first = *positions.entry(match_key(name)).or_insert(position);
            is_repeated[first] = first != position;
        }
        let named_width = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        Self { names, named_width, positions, is_repeated, line, header_changes: 0 }
    }

    /// The columns of the next JSON object, whose keys differ from these.
    pub fn followed_by(&self, names: &[String], line: u64) -> Self {
        Self { header_changes: self.header_changes + 1, ..Self::new(names, line) }
    }

    /// The position of the column that has the earliest key in the word list `keys`.
    pub fn find(&self, keys: &str) -> Option<usize> {
        keys.split_whitespace().find_map(|wanted| self.positions.get(wanted).copied())
    }

    pub fn has_all(&self, keys: &str) -> bool {
        keys.split_whitespace().all(|key| self.find(key).is_some())
    }

    /// The position of each role's column: the one that the options give, or else the first of the role's
    /// `usual` keys.
    pub fn assign<const N: usize>(
        &self,
        roles: [&str; N],
        usual: [&str; N],
        options: &ReadOptions,
    ) -> [Option<usize>; N] {
        let given = roles.map(|role| options.column(role).map(|name| self.find(&match_key(name))));
        let is_free = |position: &usize| !given.contains(&Some(Some(*position)));
        std::array::from_fn(|role| given[role].unwrap_or_else(|| self.find(usual[role]).filter(is_free)))
    }

    /// Fails if a column that the options give is missing, or if two columns share the name of one at
    /// `positions`.
    pub fn check(&self, positions: &[Option<usize>], options: &ReadOptions) -> Result<(), Problem> {
        let is_missing = |name: &str| !name.is_empty() && self.find(&match_key(name)).is_none();
        if let Some((_, name)) = options.columns.iter().find(|(_, name)| is_missing(name)) {
            return Err(Problem::NoColumn(name.clone()));
        }
        match positions.iter().flatten().find(|&&position| self.is_repeated[position]) {
            Some(&position) => Err(Problem::DuplicateColumn(self.names[position].clone())),
            None => Ok(()),
        }
    }
}

/// The callback that receives a table's rows.
pub type EachRow<'a> = &'a mut dyn FnMut(&Row) -> Result<(), Problem>;

/// One row of a table, with its header.
pub struct Row<'a> {
    pub line: u64,
    pub columns: &'a Columns,
    /// Whether the delimiter is a semicolon, which spreadsheets use where the comma is the decimal mark.
    pub has_decimal_commas: bool,
    pub cells: &'a StringRecord,
}

impl<'a> Row<'a> {
    /// The cell at a position, unless it is empty.
    pub fn at(&self, position: Option<usize>) -> Option<&'a str> {
        self.cells.get(position?).map(str::trim).filter(|cell| !cell.is_empty())
    }

    /// The cell in the column that [`Columns::find`] gives for `keys`, unless it is empty.
    pub fn get(&self, keys: &str) -> Option<&'a str> {
        self.at(self.columns.find(keys))
    }

    /// Whether that cell is neither empty, 0 nor false.
    pub fn is_set(&self, keys: &str) -> bool {
        self.get(keys).is_some_and(|cell| cell != "0" && !cell.eq_ignore_ascii_case("false"))
    }

    /// The values in a cell, if the column has a type of RecBole's that makes it a list. Spaces separate them,
    /// unless commas do.
    pub fn sequence(&self, position: Option<usize>) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let (_, kind) = self.name(position).rsplit_once(':')?;
        let cell = self.at(position).filter(|_| has_word_in_any_case("token_seq float_seq", kind))?;
        let separator = [LIST_MARK, ',', '|'].into_iter().find(|&mark| cell.contains(mark)).unwrap_or(' ');
        Some(cell.split(separator).map(|value| value.trim_matches([' ', '\'', '[', ']'])))
    }

    /// A hash that is the same for rows with the same columns and cells.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.columns.names.iter().zip(self.cells).for_each(|field| field.hash(&mut hasher));
        hasher.finish()
    }

    /// The name of the column at a position.
    pub fn name(&self, position: Option<usize>) -> &'a str {
        position.map_or("", |position| &self.columns.names[position])
    }
}

/// The members of a list in a cell. Only one kind of separator counts in a cell, so `tea, green|cups` has
/// two.
pub fn members(cell: &str) -> impl Iterator<Item = &str> {
    let separator = [LIST_MARK, '|', ';'].into_iter().find(|&mark| cell.contains(mark)).unwrap_or(',');
    cell.split(separator).map(str::trim).filter(|member| !member.is_empty())
}

/// Fails if an id spans lines, which means that a stray quote has swallowed the rows that follow. Also fails
/// if a spreadsheet has rounded it to `4.00638E+12`, which makes many ids one.
pub fn one_line(id: &str) -> Result<&str, Problem> {
    match id.as_bytes() {
        _ if id.contains('\n') => Err(Problem::OpenQuote),
        [b'1'..=b'9', b'.' | b',', digits @ .., b'E', b'+', b'1'..=b'9', b'0'..=b'9']
            if digits.iter().all(u8::is_ascii_digit) =>
        {
            Err(Problem::RoundedId)
        }
        _ => Ok(id),
    }
}
