//! Reads events from tables.

use std::collections::HashMap;

use csv::StringRecord;

use super::EventReader;
use super::context::ContextColumns;
use super::dialects::{self, Dialect, Shape};
use crate::data::{Event, RATE, VIEW};
use crate::import::dates::{Dates, spreadsheet_date};
use crate::import::numbers::read_number;
use crate::import::row::{Columns, Row, key};
use crate::import::table::{self, Header};
use crate::import::{Hints, ImportError, Input, Problem};
use crate::url;

pub const EVENT_ROLES: [&str; 8] = ["item", "user", "session", "time", "type", "value", "rating", "title"];
const ITEM: usize = 0;
const USER: usize = 1;
const SESSION: usize = 2;
const TIME: usize = 3;
const TYPE: usize = 4;
const VALUE: usize = 5;
const RATING: usize = 6;
const TITLE: usize = 7;

const NEEDS: &str = "a table needs the columns `item`, and `user` or `session`. Name others with --column item=NAME, \
    number them if there is no header (--column user=1 --column item=2), or pass --format";
const AMOUNTS: &str = "values without a `type` count as amounts, such as plays. If they are ratings, name the \
    column `rating` or pass --column rating=NAME";
const TOTALS: &str = "Plausible exports totals and no visits, so they serve as popularity only";

/// The state of one file.
struct Table<'a> {
    reader: &'a mut EventReader,
    file: String,
    hints: Hints,
    /// The edition of the columns that `dialect` and `positions` were found for.
    planned_for: Option<u64>,
    dialect: &'static Dialect,
    positions: [Option<usize>; 8],
    context: ContextColumns,
    dates: Dates<usize>,
    /// Only an order's first line says that it was cancelled.
    dropped_orders: HashMap<String, &'static str>,
}

/// Returns the name of the format.
pub fn read(reader: &mut EventReader, input: Input) -> Result<&'static str, ImportError> {
    let mut hints = reader.hints.clone();
    let separator = movielens_separator(&input).filter(|_| hints.columns.is_empty());
    if separator.is_some() {
        let columns = [("user", "1"), ("item", "2"), ("rating", "3"), ("time", "4")];
        hints.columns = columns.map(|(role, number)| (role.into(), number.into())).into();
    }
    let is_header = |columns: &Columns| {
        let dialect = dialects::of(columns);
        let [item, user, session, .., title] = columns.assign(EVENT_ROLES, dialect.keys, &hints);
        item.or(title).is_some() && (user.or(session).is_some() || dialect.shape == Shape::Totals)
    };
    let header = if hints.has_no_header() { Header::Numbered } else { Header::Found(&is_header, NEEDS) };
    let numbered = Columns::new(["1", "2", "3", "4"], 1);
    let first_event = reader.builder.events();
    let mut table = Table {
        file: input.name.clone(),
        hints: hints.clone(),
        planned_for: None,
        dialect: dialects::of(&numbered),
        positions: [None; 8],
        context: ContextColumns::new(&hints.context),
        dates: Dates::new(hints.date_order),
        dropped_orders: HashMap::new(),
        reader,
    };
    if separator == Some("::") {
        input.lines(|line, text| {
            let cells = StringRecord::from_iter(text.split("::").take(numbered.names.len()));
            let row = Row { line, columns: &numbered, has_decimal_commas: false, cells: &cells };
            table.add(&row).map_err(|problem| problem.at(&table.file, Some(line)))
        })?;
    } else {
        table::read(input, &header, &mut |row| table.add(row))?;
    }

    let builder = &mut table.reader.builder;
    for (event, time) in table.dates.finish(&table.file)? {
        builder.set_time(event, time);
    }
    let events = first_event..builder.events();
    if events.clone().filter_map(|event| builder.time(event)).all(|time| spreadsheet_date(time).is_some()) {
        events.for_each(|event| builder.set_time(event, builder.time(event).and_then(spreadsheet_date)));
    }
    Ok(if separator.is_some() { "MovieLens" } else { table.dialect.name })
}

/// MovieLens ratings have no header: user, item, rating and time, all numbers.
fn movielens_separator(input: &Input) -> Option<&'static str> {
    let line = input.first_lines().next()?;
    ["\t", "::"].into_iter().find(|separator| {
        let numbers: Option<Vec<f64>> = line.split(separator).map(|cell| cell.parse().ok()).collect();
        matches!(numbers.as_deref(), Some(&[_, _, rating, time]) if rating <= 5.0 && time > 1e8)
    })
}

/// Each line is one order.
pub fn read_baskets(reader: &mut EventReader, input: Input) -> Result<&'static str, ImportError> {
    let first_event = reader.builder.events();
    table::read(input, &Header::Numbered, &mut |row| {
        reader.tally.rows += 1;
        let order = format!("{first_event}:{}", row.line);
        for item in (0..row.cells.len()).filter_map(|position| row.at(Some(position))) {
            reader.builder.add_to_basket(&Event {
                session: Some(&order),
                kind: "buy",
                ..Event::view(one_line(item)?)
            });
            reader.hold(1)?;
        }
        Ok(())
    })?;
    Ok("baskets")
}

/// An id never spans lines, so where one does a stray quote has swallowed the rows that follow.
fn one_line(id: &str) -> Result<&str, Problem> {
    if id.contains('\n') { Err(Problem::OpenQuote) } else { Ok(id) }
}

impl Table<'_> {
    fn add(&mut self, row: &Row) -> Result<(), Problem> {
        if self.planned_for.replace(row.columns.edition) != Some(row.columns.edition) {
            self.dialect = dialects::of(row.columns);
            self.positions = row.columns.assign(EVENT_ROLES, self.dialect.keys, &self.hints);
            self.context.plan(row.columns, &mut self.positions)?;
            row.columns.check(&self.positions, &self.hints)?;
        }
        self.reader.tally.rows += 1;
        let dropped = match self.dialect.shape {
            Shape::Events => self.add_event(row)?,
            Shape::Views | Shape::Totals => self.add_page(row)?,
            Shape::Orders => self.add_order_line(row)?,
        };
        match dropped {
            Some(reason) => self.reader.tally.drop_rows(reason, 1),
            None => self.reader.hold(1)?,
        }
        Ok(())
    }

    fn cell<'a>(&self, row: &Row<'a>, role: usize) -> Option<&'a str> {
        row.at(self.positions[role])
    }

    fn number(&self, row: &Row, role: usize) -> Result<Option<f32>, Problem> {
        let Some(text) = self.cell(row, role) else { return Ok(None) };
        let number = read_number(text, row.has_decimal_commas).map(|number| number as f32);
        let invalid = || Problem::cell(row.name(self.positions[role]), text, "a number such as 1234.5");
        number.filter(|number| number.is_finite()).map(Some).ok_or_else(invalid)
    }

    /// A view of `item`, with the row's visitor, time and title.
    fn event<'a>(&mut self, row: &Row<'a>, item: &'a str) -> Result<Event<'a>, Problem> {
        let [user, session] = [USER, SESSION].map(|role| self.cell(row, role).map(one_line).transpose());
        let mut event = Event { user: user?, session: session?, ..Event::view(one_line(item)?) };
        event.user.or(event.session).ok_or(Problem::Missing("`user` or `session`"))?;
        // A trait is kept apart from the events, so a date that is settled later would go to the next one.
        if (Event { kind: self.cell(row, TYPE).unwrap_or(VIEW), ..event }).is_trait() {
            return Ok(event);
        }
        if let Some(text) = self.cell(row, TIME) {
            event.time = self.dates.read(
                row.name(self.positions[TIME]),
                text,
                row.line,
                self.reader.builder.events(),
            )?;
        }
        if let Some(title) = self.cell(row, TITLE) {
            self.reader.builder.add_title(item, title, event.user.or(event.session));
        }
        Ok(event)
    }

    fn add_event(&mut self, row: &Row) -> Result<Option<&'static str>, Problem> {
        let event = self.event(row, self.cell(row, ITEM).ok_or(Problem::Missing("`item`"))?)?;
        let (kind, value) = match (self.cell(row, TYPE), self.number(row, RATING)?) {
            (None, Some(rating)) => (RATE, Some(rating)),
            (Some(kind), rating) if matches!(key(kind).as_str(), RATE | "rating" | "rated") => (
                RATE,
                Some(rating.or(self.number(row, VALUE)?).ok_or(Problem::Missing("the `value` of a rating"))?),
            ),
            (Some(kind), _) if kind.eq_ignore_ascii_case("purchase") => ("buy", self.number(row, VALUE)?),
            (kind, _) => (kind.unwrap_or(VIEW), self.number(row, VALUE)?),
        };
        match value {
            Some(rating) if kind == RATE => self.reader.note_rating(rating, &self.file, row.line),
            Some(_) if self.cell(row, TYPE).is_none() => _ = self.reader.tally.notes.insert(AMOUNTS),
            _ => {}
        }
        self.reader.builder.add(&Event { kind, value, context: &self.context.read(row)?, ..event });
        Ok(None)
    }

    fn add_page(&mut self, row: &Row) -> Result<Option<&'static str>, Problem> {
        if let Some(reason) = (self.dialect.unwanted)(row) {
            return Ok(Some(reason));
        }
        let Some(path) = self.cell(row, ITEM).and_then(url::page_path) else { return Ok(Some("no page")) };
        let item = self.reader.page_id(&path);
        if self.dialect.shape == Shape::Totals {
            let visitors = self.number(row, VALUE)?.ok_or(Problem::Missing("`visitors`"))?;
            self.reader.builder.add_total(&item, visitors);
            self.reader.tally.notes.insert(TOTALS);
        } else if self.cell(row, USER).or(self.cell(row, SESSION)).is_none() {
            // Analytics leave the visitor out when consent is refused.
            return Ok(Some("no visitor"));
        } else {
            let event = self.event(row, &item)?;
            self.reader.builder.add(&Event { context: &self.context.read(row)?, ..event });
        }
        Ok(None)
    }

    fn add_order_line(&mut self, row: &Row) -> Result<Option<&'static str>, Problem> {
        let order = self.cell(row, SESSION).ok_or(Problem::Missing("the order's number"))?;
        if let Some(reason) = (self.dialect.unwanted)(row) {
            self.dropped_orders.insert(order.into(), reason);
        }
        if let Some(&reason) = self.dropped_orders.get(order) {
            return Ok(Some(reason));
        } else if self.number(row, VALUE)?.is_some_and(|quantity| quantity <= 0.0) {
            return Ok(Some("returns"));
        }
        let event = self
            .event(row, self.cell(row, ITEM).or(self.cell(row, TITLE)).ok_or(Problem::Missing("`item`"))?)?;
        // People type their address in either case. The quantity is left out: bulk buyers like no more.
        let customer = event.user.map(str::to_lowercase);
        let context = &self.context.read(row)?;
        self.reader.builder.add_to_basket(&Event {
            user: customer.as_deref(),
            kind: "buy",
            context,
            ..event
        });
        Ok(None)
    }
}
