//! Reads the four tables that `sql/counts.sql` makes. A table is recognised by its columns, and may be spread
//! over several files.

use std::ops::RangeInclusive;

use super::limits::{EVENT_BYTES, EVENTS, Limit};
use super::memory::MemoryGuard;
use super::row::{Columns, Row};
use super::table::{self, Header};
use super::words::match_key;
use super::{ImportError, Input, Problem, ReadOptions, ReadReport, read_number};
use crate::dataset::personal::quotable;
use crate::dataset::{
    CountedItem, CountedPair, CountsBuilder, Dataset, DatasetBuilder, ItemSums, MAX_REPEATS, Place, Scope,
    Summary,
};

/// The version of the tables. Raise it, here and in the SQL, when the meaning of any column changes.
const VERSION: f64 = 1.0;
/// The largest count. An `f64` holds whole numbers exactly up to a little more than this.
const MAX_COUNT: f64 = 1e15;
/// The largest weight that the SQL gives a step, which is that of the newest visit.
const MAX_STEP_WEIGHT: f64 = 1.5;
const BELOW_FLOOR: &str = "below --min-visitors";
const HEADER_HELP: &str = "--counts takes the four tables that sql/counts.sql makes, each with its header";
const HEADER: Header = Header::Found(&|columns| Table::of(columns).is_some(), HEADER_HELP);

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Items,
    Pairs,
    Sample,
    Totals,
}

impl Table {
    const ALL: [Self; 4] = [Self::Items, Self::Pairs, Self::Sample, Self::Totals];

    fn name(self) -> &'static str {
        ["hushrec_items", "hushrec_pairs", "hushrec_sample", "hushrec_totals"][self as usize]
    }

    /// The table's columns, in the order in which they are read. The last is unique to it, and identifies it.
    fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Items => &[
                "scope",
                "item",
                "visitors",
                "events",
                "occurrences",
                "recent_visitors",
                "slow_trend",
                "fast_trend",
            ],
            Self::Pairs => {
                &["scope", "item", "other", "visitors", "rule_visitors", "together", "next_step", "rule_sum"]
            }
            Self::Sample => &["item", "visit", "visitor", "step", "held_out"],
            Self::Totals => &[
                "counts_version",
                "max_distance",
                "events",
                "visitors",
                "visits",
                "item_rows",
                "pair_rows",
                "sample_rows",
            ],
        }
    }

    fn of(columns: &Columns) -> Option<Self> {
        let has_last =
            |table: &Self| table.columns().last().is_some_and(|last| columns.has_all(&match_key(last)));
        Self::ALL.into_iter().find(has_last)
    }
}

/// The one row of `hushrec_totals`.
struct Totals {
    window: usize,
    summary: Summary,
    /// How many rows each of the other three tables must have.
    rows: [u64; 3],
}

/// Reads the files of `--counts` into one dataset.
pub struct CountsReader {
    builder: CountsBuilder,
    totals: Option<Totals>,
    rows: [u64; 4],
    report: ReadReport,
    memory: MemoryGuard,
}

impl CountsReader {
    pub fn new(builder: DatasetBuilder) -> Self {
        let (totals, rows, report, memory) = Default::default();
        Self { builder: CountsBuilder::new(builder), totals, rows, report, memory }
    }

    /// Whether the input is one of the four tables.
    pub fn fits(input: &Input) -> bool {
        table::has_header(input, &HEADER)
    }

    pub fn read(&mut self, input: Input) -> Result<(), ImportError> {
        // Spark writes an empty `_SUCCESS` file beside its output.
        if input.is_empty() {
            return Ok(());
        }
        *self.report.formats.entry("counts").or_default() += 1;
        let (mut mapped_header, mut table, mut positions) = (None, Table::Items, Vec::new());
        table::read(input, &HEADER, &mut |row| {
            if mapped_header.replace(row.columns.header_changes) != Some(row.columns.header_changes) {
                table = Table::of(row.columns).ok_or(Problem::NoHeader(HEADER_HELP))?;
                positions = table.columns().iter().map(|name| row.columns.find(&match_key(name))).collect();
                row.columns.check(&positions, &ReadOptions::default())?;
            }
            self.add(table, Cells { row, names: table.columns(), positions: &positions, next: 0 })
        })
    }

    fn add(&mut self, table: Table, mut cells: Cells) -> Result<(), Problem> {
        self.rows[table as usize] += 1;
        self.report.rows += 1;
        Limit::Events.check(self.report.rows, EVENTS)?;
        let is_kept = match table {
            Table::Items => self.builder.add_item(cells.scope()?, cells.text()?, item(&mut cells)?),
            Table::Pairs => {
                self.builder.add_pair(cells.scope()?, [cells.text()?, cells.text()?], pair(&mut cells)?)
            }
            Table::Sample => {
                let id = cells.text()?;
                self.builder.add_step(place(&mut cells)?, id);
                true
            }
            Table::Totals if self.totals.is_some() => return Err(Problem::SecondTotals),
            Table::Totals => self.totals.replace(totals(&mut cells)?).is_none(),
        };
        self.report.drop_rows(BELOW_FLOOR, usize::from(!is_kept));
        Ok(self.memory.add(if is_kept { EVENT_BYTES } else { 0 })?)
    }

    /// Checks that the tables are complete, and builds the dataset. An error calls the files `name`.
    pub fn finish(self, name: &str) -> Result<(Dataset, ReadReport), ImportError> {
        let Totals { window, summary, rows } = self.totals.ok_or_else(|| Problem::NoTotals.at(name, None))?;
        for ((table, found), expected) in Table::ALL.into_iter().zip(self.rows).zip(rows) {
            if found != expected {
                return Err(Problem::RowCount { table: table.name(), found, expected }.at(name, None));
            }
        }
        if let Some(id) = self.builder.stray_id() {
            return Err(Problem::StrayId(quotable(id).map_or("…".into(), |id| id.trim_matches('`').into()))
                .at(name, None));
        }
        Ok((self.builder.finish(window, summary), self.report))
    }
}

fn item(cells: &mut Cells) -> Result<CountedItem, Problem> {
    let (visitors, events) = (cells.count()?, cells.count()?);
    let occurrences = cells.sum(visitors..=visitors * f64::from(MAX_REPEATS))?;
    let mut sum = || cells.sum(0.0..=visitors);
    let (recent_visitors, trends) = (sum()?, [sum()?, sum()?]);
    let sums = ItemSums { visitors, dated_visitors: visitors, recent_visitors, trends };
    Ok(CountedItem { events, occurrences, sums })
}

fn pair(cells: &mut Cells) -> Result<CountedPair, Problem> {
    let visitors = cells.count()?;
    let rule_visitors = cells.sum(0.0..=visitors)?;
    let mut sum = |max: f64| cells.sum(0.0..=max * f64::from(MAX_REPEATS)).map(|sum| sum as f32);
    Ok(CountedPair {
        visitors,
        rule_visitors,
        together: sum(visitors * MAX_STEP_WEIGHT)?,
        next: sum(rule_visitors * MAX_STEP_WEIGHT)?,
        rule: sum(rule_visitors)?,
    })
}

fn place(cells: &mut Cells) -> Result<Place, Problem> {
    let (visit, visitor, step) = (cells.count()? as u64, cells.count()? as u64, cells.count()? as u64);
    let is_held_out = cells.number(|flag| flag == 0.0 || flag == 1.0, "0 or 1")? == 1.0;
    Ok(Place { is_held_out, visit, visitor, step })
}

fn totals(cells: &mut Cells) -> Result<Totals, Problem> {
    cells.number(|version| version == VERSION, "this release's; run the sql/counts.sql that came with it")?;
    let mut size = || cells.count().map(|count| count as usize);
    let window = size()?;
    let summary = Summary { events: size()?, visitors: size()?, visits: size()?, ..Summary::default() };
    let mut rows = || cells.count().map(|count| count as u64);
    Ok(Totals { window, summary, rows: [rows()?, rows()?, rows()?] })
}

/// A cursor over a row's cells. Each call reads the next of [`Table::columns`].
struct Cells<'a> {
    row: &'a Row<'a>,
    names: &'static [&'static str],
    positions: &'a [Option<usize>],
    next: usize,
}

impl<'a> Cells<'a> {
    fn text(&mut self) -> Result<&'a str, Problem> {
        let (name, position) = (self.names[self.next], self.positions[self.next]);
        self.next += 1;
        position.ok_or_else(|| Problem::NoColumn(name.into()))?;
        self.row.at(position).ok_or(Problem::EmptyCell(name))
    }

    fn read<T>(&mut self, read: impl Fn(&str) -> Option<T>, expected: &'static str) -> Result<T, Problem> {
        let (name, text) = (self.names[self.next], self.text()?);
        read(text).ok_or_else(|| Problem::cell(name, text, expected))
    }

    fn scope(&mut self) -> Result<Scope, Problem> {
        let scopes = [("all", Scope::All), ("rest", Scope::Rest)];
        let find = |text: &str| Some(scopes.iter().find(|scope| scope.0.eq_ignore_ascii_case(text))?.1);
        self.read(find, "`all` or `rest`")
    }

    fn number(&mut self, is_valid: impl Fn(f64) -> bool, expected: &'static str) -> Result<f64, Problem> {
        let has_decimal_commas = self.row.has_decimal_commas;
        self.read(|text| read_number(text, has_decimal_commas).filter(|&number| is_valid(number)), expected)
    }

    fn count(&mut self) -> Result<f64, Problem> {
        self.number(
            |number| (0.0..=MAX_COUNT).contains(&number) && number.fract() == 0.0,
            "a count such as 12",
        )
    }

    /// Reads a sum over visitors. Checking its `range` enforces the cap on one visitor's repeats, even if
    /// another program made the table.
    fn sum(&mut self, range: RangeInclusive<f64>) -> Result<f64, Problem> {
        let expected =
            "a number that the row's visitors can add up to; make the table again with sql/counts.sql";
        self.number(|number| range.contains(&number), expected)
    }
}
