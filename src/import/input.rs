//! Turns a file's bytes into lines of text: it unpacks gzip, decodes to UTF-8 and unifies the line ends.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::file_kind::SIGNATURE_BYTES;
use super::gzip::GzipReader;
use super::limits::{HEAD_BYTES, Limit, ROW_BYTES};
use super::{FileKind, ImportError, Problem, feed};

const BUFFER_BYTES: usize = 64 << 10;
const SAMPLE_BYTES: usize = 64 << 10;

/// A named stream of text whose lines end in `\n`.
pub struct Input<'a> {
    pub name: String,
    pub(super) text: Box<dyn BufRead + 'a>,
    /// A copy of the start of `text`, from which the format is detected.
    pub(super) head: String,
    /// Whether it is a sheet of a workbook, whose rows are counted in place of lines.
    pub(super) is_sheet: bool,
    /// Whether its rows may differ in width.
    pub(super) is_ragged: bool,
}

impl<'a> Input<'a> {
    /// A byte order mark decides the encoding; without one it is `encoding`, the one that XML declares, or
    /// else UTF-8.
    pub fn new(
        name: &str,
        bytes: impl Read + 'a,
        encoding: Option<&'static Encoding>,
    ) -> Result<Self, ImportError> {
        let open = || {
            let (start, bytes) = peek(gunzipped(bytes)?, SIGNATURE_BYTES)?;
            if let Some(kind) = FileKind::of_bytes(&start) {
                return Err(kind.into());
            }
            let mut decoder = DecodeReaderBytesBuilder::new();
            let encoding = encoding.or_else(|| feed::declared_encoding(&start));
            decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
            let input = Self::of_text(name, Box::new(decoder.build(bytes)), false)?;
            match FileKind::of_markup(&input.head) {
                Some(kind) if !feed::is_feed(&input.head) => Err(kind.into()),
                _ => Ok(input),
            }
        };
        open().map_err(|problem: Problem| problem.at(name, None))
    }

    /// A sheet of a workbook, as CSV in UTF-8.
    pub(super) fn of_sheet(name: &str, text: Box<dyn Read + 'a>) -> Result<Self, ImportError> {
        Self::of_text(name, text, true).map_err(|problem| problem.at(name, None))
    }

    fn of_text(name: &str, text: Box<dyn Read + 'a>, is_sheet: bool) -> Result<Self, Problem> {
        let (head, text) = peek(UnixLines { inner: text, after_return: false }, HEAD_BYTES)?;
        let is_truncated = head.len() == HEAD_BYTES;
        let head = String::from_utf8_lossy(&head).into_owned();
        if is_truncated && head.trim().is_empty() {
            return Err(Limit::Blank.into());
        }
        let text = Box::new(BufReader::with_capacity(BUFFER_BYTES, text));
        Ok(Self { name: name.into(), text, head, is_sheet, is_ragged: is_sheet })
    }

    /// Whether it holds nothing but white space.
    pub fn is_empty(&self) -> bool {
        self.head.trim().is_empty()
    }

    /// A copy of the start, on which a reader can be tried. It may end in the middle of a row.
    pub fn sample(&self) -> Input<'_> {
        self.copy_of(&self.head[..self.head.floor_char_boundary(SAMPLE_BYTES)])
    }

    /// Like [`Self::sample`], but with all of the head, so that it holds even a long first row.
    pub(super) fn head_copy(&self) -> Input<'_> {
        self.copy_of(&self.head)
    }

    fn copy_of<'t>(&self, text: &'t str) -> Input<'t> {
        Input {
            name: self.name.clone(),
            text: Box::new(text.as_bytes()),
            head: text.into(),
            is_sheet: self.is_sheet,
            is_ragged: self.is_ragged,
        }
    }

    /// Calls `each` with the number and the trimmed text of every line that is not blank.
    pub fn lines<E: From<ImportError>>(
        self,
        mut each: impl FnMut(u64, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        let name = self.name.clone();
        self.raw_lines(|number, bytes| {
            each(number, str::from_utf8(bytes).map_err(|_| Problem::NotUtf8.at(&name, Some(number)))?)
        })
    }

    /// Like [`Self::lines`], for formats whose lines need not be UTF-8.
    pub(super) fn raw_lines<E: From<ImportError>>(
        self,
        mut each: impl FnMut(u64, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let name = self.name.clone();
        self.lines_within(ROW_BYTES, |number, bytes| {
            each(number, bytes.ok_or_else(|| Problem::from(Limit::Row).at(&name, Some(number)))?)
        })
    }

    /// Like [`Self::raw_lines`], but passes `None` for a line of more than `max_bytes`. Such a line is
    /// skipped without being held in memory.
    pub(super) fn lines_within<E: From<ImportError>>(
        mut self,
        max_bytes: usize,
        mut each: impl FnMut(u64, Option<&[u8]>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut bytes = Vec::new();
        for number in 1.. {
            let unreadable = |error| Problem::from(error).at(&self.name, Some(number));
            bytes.clear();
            let mut line = self.text.by_ref().take(max_bytes as u64 + 1);
            if line.read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                break;
            } else if bytes.len() > max_bytes && !bytes.ends_with(b"\n") {
                each(number, None)?;
                self.text.skip_until(b'\n').map_err(unreadable)?;
            } else if !bytes.trim_ascii().is_empty() {
                each(number, Some(bytes.trim_ascii()))?;
            }
        }
        Ok(())
    }

    /// The first few lines that are not blank.
    pub(super) fn first_lines(&self) -> impl Iterator<Item = &str> {
        self.head.lines().map(str::trim).filter(|line| !line.is_empty()).take(20)
    }
}

/// Unpacks the bytes if they are gzip.
pub(super) fn gunzipped<'a>(bytes: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (start, bytes) = peek(bytes, 2)?;
    Ok(if start == [0x1f, 0x8b] { Box::new(GzipReader::new(bytes)) } else { Box::new(bytes) })
}

/// Returns the first `len` bytes, and a reader that starts from the beginning again.
pub(super) fn peek<R: Read>(mut reader: R, len: usize) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    reader.by_ref().take(len as u64).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(reader)))
}

/// Turns `\r\n` and `\r` into `\n`, so that line numbers and cells that span lines come out the same.
struct UnixLines<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.inner.read(buffer)?;
            if !self.after_return && !buffer[..len].contains(&b'\r') {
                return Ok(len);
            }
            let mut kept = 0;
            for index in 0..len {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || len == 0 {
                return Ok(kept);
            }
        }
    }
}
