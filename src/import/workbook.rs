//! Reads the sheets of an Excel workbook as CSV, so that every reader of tables takes them.
//!
//! Cells are streamed, since a sheet that is loaded whole takes memory for all the empty cells between them.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, ExcelDateTime, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxCellReader};

use super::archive::{Allowance, EachInput, Member, damaged, inner_name, total_size};
use super::limits::{Limit, WORKBOOK_BYTES, WORKBOOK_STRING_BYTES, WORKBOOK_STYLE_BYTES};
use super::{FileKind, Input, Problem};

/// A workbook's numbers are `f64`, which holds every whole number below this.
const EXACT_INTEGERS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
/// The longest run of zeros that is taken for the number format of a code.
const MAX_CODE_DIGITS: usize = 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn is_workbook(members: &[Member]) -> bool {
    members.iter().any(|member| member.name.eq_ignore_ascii_case("xl/workbook.xml"))
}

/// Passes on each sheet in the order of the tabs.
pub fn each_sheet<E>(
    name: &str,
    bytes: &[u8],
    members: &[Member],
    allowance: &Allowance,
    each: EachInput<E>,
) -> Result<(), E> {
    let mut workbook = match open(bytes, members) {
        Ok(workbook) => workbook,
        Err(problem) => return each(Err(problem.at(name, None))),
    };
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    for sheet in sheets {
        let name = inner_name(name, &sheet.name);
        if let Some(row) = uncalculated_row(&mut workbook, &sheet) {
            each(Err(Problem::Uncalculated.at(&name, Some(u64::from(row) + 1))))?;
            continue;
        }
        let text = SheetText::new(&mut workbook, &sheet).map_err(|problem| problem.at(&name, None));
        each(text.and_then(|text| Input::of_sheet(&name, allowance.counting(text))))?;
    }
    Ok(())
}

/// The first row of a visible sheet with a formula that has no result, which would pass for an empty cell. The
/// library gives a cell's formula or its style but not both, so this takes a pass of its own.
fn uncalculated_row(workbook: &mut Workbook, sheet: &Sheet) -> Option<u32> {
    if sheet.visible != SheetVisible::Visible {
        return None;
    }
    let mut cells = workbook.worksheet_cells_reader(&sheet.name).ok()?;
    std::iter::from_fn(|| cells.next_cell_with_formula_metadata().ok()?)
        .find(|cell| cell.formula.is_some() && cell.value == DataRef::Empty)
        .map(|cell| cell.pos.0)
}

/// The library loads the shared strings and the styles whole, so their sizes are checked first.
fn open<'a>(bytes: &'a [u8], members: &[Member]) -> Result<Workbook<'a>, Problem> {
    let limits = [
        ("", WORKBOOK_BYTES),
        ("sharedstrings.xml", WORKBOOK_STRING_BYTES),
        ("styles.xml", WORKBOOK_STYLE_BYTES),
    ];
    for (ending, max_bytes) in limits {
        let parts = members.iter().filter(|member| member.name.to_ascii_lowercase().ends_with(ending));
        if total_size(parts) > max_bytes as u64 {
            return Err(Limit::Workbook.into());
        }
    }
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

/// A sheet as CSV, with one record for each row. An empty row has one too, so that the number of a record
/// is that of its row.
struct SheetText<'a, 'b> {
    cells: XlsxCellReader<'a, Cursor<&'b [u8]>>,
    /// The row and the column up to which the text has been made.
    position: (u32, u32),
    /// The next cell's position and text, while the gap before it is being filled.
    waiting: Option<((u32, u32), String)>,
    is_finished: bool,
    /// The text that has been made and not yet read.
    ready: Cursor<Vec<u8>>,
}

impl<'a, 'b> SheetText<'a, 'b> {
    fn new(workbook: &'a mut Workbook<'b>, sheet: &Sheet) -> Result<Self, Problem> {
        if sheet.visible != SheetVisible::Visible {
            return Err(FileKind::HiddenSheet.into());
        }
        let cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        Ok(Self { cells, position: (0, 0), waiting: None, is_finished: false, ready: Cursor::default() })
    }

    /// The next cell that is not empty.
    fn next_cell(&mut self) -> io::Result<Option<((u32, u32), String)>> {
        while let Some((cell, style)) =
            self.cells.next_cell_with_style_id().map_err(|error| io::Error::other(damaged(error)))?
        {
            let format = self.cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = cell_text(cell.get_value(), format.map_or("", |format| &format.format_code));
            if !text.is_empty() {
                return Ok(Some((cell.get_position(), text)));
            }
        }
        Ok(None)
    }

    /// Makes the text for one step towards the next cell, so that a wide gap takes no memory.
    fn advance(&mut self) -> io::Result<()> {
        if self.waiting.is_none() {
            self.waiting = self.next_cell()?;
        }
        let (out, (row, column)) = (self.ready.get_mut(), self.position);
        match self.waiting.take_if(|(position, _)| *position == self.position) {
            Some((_, text)) => {
                // The comma follows the cell, so a cell at the same position again counts as out of order.
                out.extend(["\"", &text.replace('"', "\"\""), "\","].iter().flat_map(|part| part.bytes()));
                self.position.1 = column.saturating_add(1);
            }
            None => match self.waiting.as_ref().map(|(position, _)| *position) {
                None => self.is_finished = true,
                Some(next) if next < self.position => {
                    return Err(io::Error::other(Problem::Damaged("its cells are out of order".into())));
                }
                Some((next_row, _)) if next_row > row => {
                    // A parser of CSV skips a line that holds nothing at all.
                    out.extend(if column == 0 { &b",\n"[..] } else { b"\n" });
                    self.position = (row + 1, 0);
                }
                Some(_) => {
                    out.push(b',');
                    self.position.1 += 1;
                }
            },
        }
        Ok(())
    }
}

impl Read for SheetText<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            self.ready.set_position(0);
            self.ready.get_mut().clear();
            while self.ready.get_ref().len() < buffer.len() && !self.is_finished {
                self.advance()?;
            }
        }
        self.ready.read(buffer)
    }
}

fn cell_text(value: &DataRef, number_format: &str) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Int(number) => number_text(*number as f64, number_format),
        DataRef::Float(number) => number_text(*number, number_format),
        DataRef::DateTime(time) => time_text(time),
        DataRef::Error(error) => error.to_string(),
    }
}

fn number_text(number: f64, format: &str) -> String {
    if number.abs() >= EXACT_INTEGERS {
        // Its last digits are lost. This spelling shows that, where a long id would pass for another.
        format!("{number:E}").replace('E', "E+")
    } else if number.fract() == 0.0 {
        // A format such as `00000` keeps the leading zeros of a code.
        let is_code = format.len() <= MAX_CODE_DIGITS && format.bytes().all(|byte| byte == b'0');
        format!("{number:0width$}", width = if is_code { format.len() } else { 0 })
    } else {
        // Excel shows 15 digits, which hides the error of a sum such as 0.1 + 0.2.
        format!("{number:.14e}").parse().unwrap_or(number).to_string()
    }
}

/// A date in ISO 8601, or a duration or a time of day such as `1:30:00`.
fn time_text(time: &ExcelDateTime) -> String {
    if time.is_duration() || time.as_f64() < 1.0 {
        let seconds = (time.as_f64() * 86_400.0).round() as u64;
        return format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, milliseconds) = time.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    match (hour, minute, second, milliseconds) {
        (0, 0, 0, 0) => date,
        (.., 0) => format!("{date}T{hour:02}:{minute:02}:{second:02}"),
        _ => format!("{date}T{hour:02}:{minute:02}:{second:02}.{milliseconds:03}"),
    }
}
