//! Opens a zip archive or an Excel workbook as the several inputs that it holds.

use std::cell::Cell;
use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use zip::ZipArchive;

use super::input::{gunzipped, peek};
use super::limits::{GZIP_RATIO, GZIP_STRETCH_BYTES, Limit, ZIP_BYTES, ZIP_DEPTH};
use super::{FileKind, ImportError, Input, Problem, workbook};

/// The callback that receives each input, or the reason why it cannot be opened.
pub type EachInput<'a, E> = &'a mut dyn FnMut(Result<Input, ImportError>) -> Result<(), E>;

/// What a file holds.
pub enum Contents<'a> {
    Text(Input<'a>),
    Archive(Archive),
}

impl<'a> Contents<'a> {
    pub fn open(
        name: &str,
        bytes: impl Read + 'a,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, ImportError> {
        Self::open_within(name, bytes, encoding, ZIP_BYTES)
    }

    /// An archive may take up to `max_bytes` of memory.
    fn open_within(
        name: &str,
        bytes: impl Read + 'a,
        encoding: Option<&'static Encoding>,
        max_bytes: usize,
    ) -> Result<Self, ImportError> {
        let at = |problem: Problem| problem.at(name, None);
        let (start, bytes) = peek(bytes, 4).map_err(|error| at(error.into()))?;
        if FileKind::of_bytes(&start) != Some(FileKind::Zip) {
            return Input::new(name, bytes, encoding).map(Self::Text);
        }
        let mut whole = Vec::new();
        bytes.take(max_bytes as u64 + 1).read_to_end(&mut whole).map_err(|error| at(error.into()))?;
        Limit::ZipSize.check(whole.len(), max_bytes).map_err(|limit| at(limit.into()))?;
        Ok(Self::Archive(Archive { name: name.into(), bytes: whole, encoding }))
    }
}

/// A zip archive, which may be a workbook. It is held in memory, since its index is at its end and a host
/// reads files only forwards.
pub struct Archive {
    name: String,
    bytes: Vec<u8>,
    encoding: Option<&'static Encoding>,
}

impl Archive {
    /// Passes on each member in the order of their names, or each sheet. One is named like a file in a
    /// folder: `export.zip/pages.csv`.
    pub fn each<E>(&self, each: EachInput<E>) -> Result<(), E> {
        let allowance = (self.bytes.len() as u64 * GZIP_RATIO as u64).max(GZIP_STRETCH_BYTES as u64);
        self.each_within(&Allowance(Cell::new(allowance)), 1, ZIP_BYTES, each)
    }

    fn each_within<E>(
        &self,
        allowance: &Allowance,
        depth: usize,
        max_bytes: usize,
        each: EachInput<E>,
    ) -> Result<(), E> {
        let (mut zip, members) = match self.index(allowance, depth) {
            Ok(index) => index,
            Err(problem) => return each(Err(problem.at(&self.name, None))),
        };
        if workbook::is_workbook(&members) {
            return workbook::each_sheet(&self.name, &self.bytes, &members, allowance, each);
        }
        let max_bytes = max_bytes - self.bytes.len();
        for member in members.iter().filter(|member| member.is_visible_file()) {
            let name = inner_name(&self.name, &member.name);
            // Gzip is unpacked here, so that the allowance counts what it unpacks to.
            let bytes = zip.by_index(member.index).map_err(damaged).and_then(|file| Ok(gunzipped(file)?));
            let contents = bytes.map_err(|problem| problem.at(&name, None)).and_then(|bytes| {
                Contents::open_within(&name, allowance.counting(bytes), self.encoding, max_bytes)
            });
            match contents {
                Ok(Contents::Archive(inner)) => inner.each_within(allowance, depth + 1, max_bytes, each)?,
                Ok(Contents::Text(input)) => each(Ok(input))?,
                Err(error) => each(Err(error))?,
            }
        }
        Ok(())
    }

    /// Lists the members. The library holds each to the size that it declares, so most bombs end here.
    fn index(&self, allowance: &Allowance, depth: usize) -> Result<(Zip<'_>, Vec<Member>), Problem> {
        Limit::ZipDepth.check(depth, ZIP_DEPTH)?;
        let zip = ZipArchive::new(Cursor::new(&self.bytes[..])).map_err(damaged)?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(damaged)?;
            let name = entry.name().map_err(damaged)?.replace('\\', "/");
            if let Some(kind) = FileKind::of_member(&name) {
                return Err(kind.into());
            } else if entry.encrypted() {
                return Err(Problem::Password);
            }
            members.push(Member { name, index, size: entry.size() });
        }
        if total_size(members.iter()) > allowance.0.get() {
            return Err(Limit::ZipRatio.into());
        }
        members.sort_by(|a, b| a.name.cmp(&b.name));
        Ok((zip, members))
    }
}

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// An entry of an archive's index.
pub struct Member {
    pub name: String,
    index: usize,
    /// The number of bytes that it unpacks to.
    size: u64,
}

impl Member {
    /// Hidden files are left out, as in a folder. macOS adds one for each file that it packs.
    fn is_visible_file(&self) -> bool {
        let is_hidden =
            |part: &str| part.starts_with('.') && !matches!(part, "." | "..") || part == "__MACOSX";
        !self.name.ends_with('/') && !self.name.split('/').any(is_hidden)
    }
}

pub fn total_size<'a>(members: impl Iterator<Item = &'a Member>) -> u64 {
    members.fold(0, |sum, member| sum.saturating_add(member.size))
}

/// The name of a member or a sheet in messages, where it must not move a terminal's cursor.
pub fn inner_name(archive: &str, inner: &str) -> String {
    format!("{archive}/{}", inner.replace(char::is_control, " "))
}

pub fn damaged(error: impl std::error::Error) -> Problem {
    Problem::Damaged(error.to_string())
}

/// How many more bytes one file may unpack to. All levels of nesting share it, so their ratios cannot
/// multiply.
pub struct Allowance(Cell<u64>);

impl Allowance {
    /// A reader that takes what it reads out of the allowance.
    pub fn counting<'a>(&'a self, bytes: impl Read + 'a) -> Box<dyn Read + 'a> {
        Box::new(CountingReader { bytes, allowance: self })
    }
}

struct CountingReader<'a, R> {
    bytes: R,
    allowance: &'a Allowance,
}

impl<R: Read> Read for CountingReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.bytes.read(buffer)?;
        let left = self.allowance.0.get().checked_sub(len as u64);
        self.allowance.0.set(left.ok_or_else(|| io::Error::other(Limit::ZipRatio))?);
        Ok(len)
    }
}
