//! Reads tables of events into a dataset.

use super::dates::{DateOrder, Moment};
use super::numbers::read_number;
use super::table::{self, Row, Schema, key};
use super::{ImportError, Input, Problem};
use crate::data::{Dataset, DatasetBuilder, Event, RATE, VIEW};

const ITEM: usize = 0;
const USER: usize = 1;
const SESSION: usize = 2;
const TIME: usize = 3;
const TYPE: usize = 4;
const VALUE: usize = 5;
const RATING: usize = 6;

const SCHEMA: Schema = Schema {
    roles: &[
        &["item", "itemid"],
        &["user", "userid"],
        &["session", "sessionid"],
        &["time", "timestamp", "datetime", "date"],
        &["type", "eventtype"],
        &["value", "eventvalue"],
        &["rating"],
    ],
    is_header: |columns| {
        columns.name(ITEM).is_some() && columns.name(USER).or(columns.name(SESSION)).is_some()
    },
    needs: "`item`, and `user` or `session`",
};

/// A rating, and where it stands.
struct Sighting {
    rating: f32,
    file: String,
    line: u64,
}

/// Reads any number of files into one dataset.
pub struct EventReader {
    pub builder: DatasetBuilder,
    date_order: Option<DateOrder>,
    lowest: Option<Sighting>,
    highest: Option<Sighting>,
    /// Rows with a value but no type, whose value counts as an amount and not as a rating.
    pub untyped_values: usize,
    /// An id of the events, to show when none matches the catalogue.
    pub first_item: Option<String>,
}

/// The events of one file that wait for a date that tells day from month.
#[derive(Default)]
struct Undated {
    first: Option<(u64, String)>,
    moments: Vec<(usize, Moment)>,
}

impl EventReader {
    pub fn new(builder: DatasetBuilder, date_order: Option<DateOrder>) -> Self {
        Self { builder, date_order, lowest: None, highest: None, untyped_values: 0, first_item: None }
    }

    pub fn read(&mut self, input: Input) -> Result<(), ImportError> {
        let file = input.name.clone();
        let mut order = self.date_order;
        let mut undated = Undated::default();
        table::read(input, &SCHEMA, &mut |row| {
            let mut event = self.event(row, &file)?;
            if let Some(text) = row.get(TIME) {
                let unreadable =
                    |expected| Problem::cell(row.columns.name(TIME).unwrap_or("time"), text, expected);
                let moment = Moment::parse(text).ok_or_else(|| {
                    unreadable("a time such as 2026-12-31T23:59:00Z, or seconds since 1970")
                })?;
                order = order.or(moment.implied_order());
                event.time = moment.seconds(order);
                if event.time.is_none() && order.is_some() {
                    return Err(unreadable("a date with day and month in the order of the others"));
                } else if event.time.is_none() {
                    undated.first.get_or_insert_with(|| (row.line, text.into()));
                    undated.moments.push((self.builder.events(), moment));
                }
            }
            self.builder.add(&event);
            Ok(())
        })?;
        if let (Some((line, text)), None) = (undated.first, order) {
            return Err(Problem::AmbiguousDate(text).at(&file, Some(line)));
        }
        for (event, moment) in undated.moments {
            self.builder.set_time(event, moment.seconds(order));
        }
        Ok(())
    }

    fn event<'a>(&mut self, row: &Row<'a>, file: &str) -> Result<Event<'a>, Problem> {
        let item = row.get(ITEM).ok_or(Problem::Missing("`item`"))?;
        let (user, session) = (row.get(USER), row.get(SESSION));
        user.or(session).ok_or(Problem::Missing("`user` or `session`"))?;
        // An id never spans lines, so a stray quote has swallowed the rows that follow.
        if [Some(item), user, session].into_iter().flatten().any(|id| id.contains('\n')) {
            return Err(Problem::OpenQuote);
        }
        let number = |role| {
            let Some(text) = row.get(role) else { return Ok(None) };
            let number = read_number(text, row.has_decimal_commas).map(|number| number as f32);
            let invalid =
                || Problem::cell(row.columns.name(role).unwrap_or("value"), text, "a number such as 1234.5");
            number.filter(|number| number.is_finite()).map(Some).ok_or_else(invalid)
        };
        let (kind, value) = match (row.get(TYPE), number(RATING)?) {
            (None, Some(rating)) => (RATE, Some(rating)),
            (Some(kind), rating) if matches!(key(kind).as_str(), RATE | "rating" | "rated") => {
                (RATE, Some(rating.or(number(VALUE)?).ok_or(Problem::Missing("the `value` of a rating"))?))
            }
            (kind, _) => (kind.unwrap_or(VIEW), number(VALUE)?),
        };
        match value {
            Some(rating) if kind == RATE => self.note_rating(rating, file, row.line),
            Some(_) => self.untyped_values += usize::from(row.get(TYPE).is_none()),
            None => {}
        }
        self.first_item.get_or_insert_with(|| item.into());
        Ok(Event { item, user, session, time: None, kind, value })
    }

    fn note_rating(&mut self, rating: f32, file: &str, line: u64) {
        let sighting = || Some(Sighting { rating, file: file.into(), line });
        if self.lowest.as_ref().is_none_or(|lowest| rating < lowest.rating) {
            self.lowest = sighting();
        }
        if self.highest.as_ref().is_none_or(|highest| rating > highest.rating) {
            self.highest = sighting();
        }
    }

    pub fn finish(self) -> Result<Dataset, ImportError> {
        let dataset = self.builder.finish();
        let scale = dataset.weights.scale.unwrap_or_default();
        for Sighting { rating, file, line } in self.lowest.into_iter().chain(self.highest) {
            if scale.limit(rating) != rating {
                let problem = Problem::RatingOffScale { rating, low: scale.low(), high: scale.high() };
                return Err(problem.at(&file, Some(line)));
            }
        }
        Ok(dataset)
    }
}
