//! Events, and their reader.

use super::feedback::amount_for;
use super::{InputError, RATE, Reading, TRAIT, VIEW, Value};

/// A pause this long ends a visit, where the data has no sessions.
pub const IDLE_SECONDS: f64 = 30.0 * 60.0;

/// Something that someone did with an item.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Event<'a> {
    pub item: &'a str,
    pub user: Option<&'a str>,
    pub session: Option<&'a str>,
    /// Seconds since 1970.
    pub time: Option<f64>,
    /// The event's type, such as `view` or `rate`.
    pub kind: &'a str,
    /// The rating of a `rate` event; for other types an amount, such as plays or pieces.
    pub value: Option<f32>,
    pub context: Context<'a>,
}

/// The context of an event or a query: a string for each dimension, as in `{ company: "kids" }`.
pub type Context<'a> = &'a [(String, Value)];

pub fn read_context(value: &Value) -> Result<Context<'_>, InputError> {
    let context = value.fields("context")?;
    context.iter().try_for_each(|(name, condition)| condition.text(name).map(drop)).map(|()| context)
}

/// Seconds since 1970, from a written date or a number.
pub fn read_time(value: &Value, read_date: ReadDate) -> Result<f64, InputError> {
    let seconds = match value {
        Value::Text(date) => read_date(date),
        _ => value.number("time").ok().map(epoch_seconds),
    };
    seconds.ok_or_else(|| InputError::expected("time", "a date or a time since 1970"))
}

/// Reads a written date as seconds since 1970. Each platform brings its own, which spares the page
/// a calendar library.
pub type ReadDate = fn(&str) -> Option<f64>;

impl<'a> Event<'a> {
    pub fn view(item: &'a str) -> Self {
        Self { item, user: None, session: None, time: None, kind: VIEW, value: None, context: &[] }
    }

    pub fn is_trait(&self) -> bool {
        self.kind.eq_ignore_ascii_case(TRAIT)
    }

    /// Gives a view the amount that weighs as much as `reading`, so that ranking and training need no second rule.
    /// An event of another type, or with an amount of its own, stays as it is.
    #[must_use]
    pub fn with_reading(self, reading: Option<Reading>) -> Self {
        let reading = reading.filter(|_| self.kind.eq_ignore_ascii_case(VIEW));
        Self { value: self.value.or(reading.map(|reading| amount_for(reading.weight()))), ..self }
    }

    /// Reads an id, or an object with the fields of an event.
    pub fn from_value(value: &'a Value, read_date: ReadDate) -> Result<Self, InputError> {
        let fields = match value {
            Value::Text(id) => return Ok(Self::view(id)),
            Value::Map(fields) => fields,
            _ => return Err(InputError::expected("history", "a list of ids (strings) or events")),
        };
        let (mut event, mut reading) = (Self::view(""), None);
        for (name, value) in fields {
            match name.as_str() {
                "item" => event.item = value.text(name)?,
                "user" => event.user = Some(value.text(name)?),
                "session" => event.session = Some(value.text(name)?),
                "type" => event.kind = value.text(name)?,
                "value" => event.value = Some(value.number(name)? as f32),
                "time" => event.time = Some(read_time(value, read_date)?),
                "context" => event.context = read_context(value)?,
                "reading" => reading = Some(Reading::from_value(value)?),
                // A device collapses an item's old views into one event with a `count`. It still counts as
                // one view.
                "count" => {}
                _ => {
                    return Err(InputError::unknown(
                        name,
                        "item, user, session, time, type, value, reading or context",
                    ));
                }
            }
        }
        if event.item.is_empty() {
            return Err(InputError::expected("item", "given in every event"));
        }
        if event.kind == RATE && event.value.is_none() {
            return Err(InputError::expected("value", "given in a `rate` event"));
        }
        Ok(event.with_reading(reading))
    }
}

/// Seconds from a time since 1970 in seconds, milliseconds, microseconds or nanoseconds. The size
/// tells the unit for all dates from 1974 to the year 5000.
pub fn epoch_seconds(time: f64) -> f64 {
    match time.abs() {
        ..1e11 => time,
        ..1e14 => time / 1e3,
        ..1e17 => time / 1e6,
        _ => time / 1e9,
    }
}
