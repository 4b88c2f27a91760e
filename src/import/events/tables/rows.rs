//! Turns one row of a table into events.

use std::borrow::Cow;
use std::rc::Rc;

use super::{ITEM, RATING, SESSION, TIME, TITLE, TYPE, TableReader, USER, VALUE};
use crate::core::{Event, RATE, TRAIT, VIEW, url};
use crate::dataset::UNDO;
use crate::import::Problem;
use crate::import::events::context::is_unknown;
use crate::import::events::dialects::{NO_PAGE, NO_VISITOR, RowKind};
use crate::import::events::event_types::{DISLIKE, EventType, TypeClass};
use crate::import::events::negative_feedback::{RowFeedback, UnusedColumn, yes_or_no};
use crate::import::numbers::read_number;
use crate::import::row::{Row, one_line};
use crate::import::words::match_key;

const AMOUNTS_NOTE: &str = "values without a `type` count as amounts, such as plays. If they are ratings, name the \
    column `rating` or pass --column rating=NAME";
const CANCELLED: &str = "cancelled";

/// Why a row was dropped, if it was.
pub(super) type Dropped = Result<Option<&'static str>, Problem>;

impl TableReader<'_> {
    pub(super) fn cell<'a>(&self, row: &Row<'a>, role: usize) -> Option<&'a str> {
        row.at(self.positions[role])
    }

    pub(super) fn number(&self, row: &Row, role: usize) -> Result<Option<f32>, Problem> {
        let Some(text) = self.cell(row, role) else { return Ok(None) };
        let number = read_number(text, row.has_decimal_commas).map(|number| number as f32);
        let invalid = || Problem::cell(row.name(self.positions[role]), text, "a number such as 1234.5");
        number.filter(|number| number.is_finite()).map(Some).ok_or_else(invalid)
    }

    fn rating(&self, row: &Row) -> Result<Option<f32>, Problem> {
        match self.cell(row, RATING) {
            Some(cell) if is_unknown(cell) => Ok(None),
            cell => cell
                .and_then(yes_or_no)
                .map_or_else(|| self.number(row, RATING), |is_up| Ok(Some(is_up.into()))),
        }
    }

    /// The row's event type: a dislike if another column says so, or else the value of the type's column.
    fn event_type(&mut self, row: &Row, feedback: &RowFeedback) -> Option<EventType> {
        let given = self
            .cell(row, TYPE)
            .map(|kind| self.reader.report.event_types.read(kind, &self.reader.builder.weights));
        let disliked = || EventType { name: DISLIKE.into(), class: TypeClass::BuiltIn(DISLIKE) };
        feedback.is_disliked.then(disliked).or(given)
    }

    /// Reads the row's negative feedback, and reports the first column that seems to have a role.
    fn feedback(&mut self, row: &Row) -> RowFeedback {
        let feedback = self.feedback_columns.read(row);
        if let Some((position, role)) = feedback.unused {
            let column =
                || UnusedColumn { file: self.file.clone(), column: row.name(Some(position)).into(), role };
            self.reader.report.unused_column.get_or_insert_with(column);
        }
        feedback
    }

    fn user<'a>(&mut self, row: &Row<'a>) -> Result<Option<Cow<'a, str>>, Problem> {
        let [user, session] = [USER, SESSION].map(|role| self.cell(row, role).map(one_line).transpose());
        Ok(self.identity.read(row, user.and(session)?, &mut self.reader.builder))
    }

    /// A view of `item`, with the row's session.
    fn view<'a>(&self, row: &Row<'a>, item: &'a str, user: Option<&'a str>) -> Result<Event<'a>, Problem> {
        let event = Event { user, session: self.cell(row, SESSION), ..Event::view(one_line(item)?) };
        event.user.or(event.session).ok_or(Problem::Missing("`user` or `session`"))?;
        Ok(event)
    }

    /// Adds an event, with the row's time, title and context.
    pub(super) fn push(&mut self, row: &Row, event: Event) -> Result<(), Problem> {
        // A trait is not stored among the events. If its date were resolved later, the next event would
        // receive it.
        let time = match self.cell(row, TIME).filter(|_| event.kind != TRAIT) {
            Some(text) => self.dates.read(
                row.name(self.positions[TIME]),
                text,
                row.line,
                self.reader.builder.events(),
            )?,
            None => event.time,
        };
        if let Some(title) = self.cell(row, TITLE).filter(|_| event.kind != TRAIT) {
            self.reader.builder.add_title(&event, title);
        }
        if let Some(rating) = event.value.filter(|_| event.kind == RATE) {
            self.reader.note_rating(rating, &self.file, row.line);
        }
        let event = Event { time, context: &self.context.read(row)?, ..event };
        match self.dialect.row_kind {
            RowKind::Orders => self.reader.builder.add_to_basket(&event),
            _ => self.reader.builder.add(&event),
        }
        Ok(())
    }

    /// Adds the rating in the row of another type of event, such as a purchase. In such a row, 0 means no
    /// rating.
    fn push_rating(&mut self, row: &Row, event: Event) -> Result<(), Problem> {
        match self.rating(row)?.filter(|&rating| rating != 0.0) {
            Some(rating) => self.push(row, Event { kind: RATE, value: Some(rating), ..event }),
            None => Ok(()),
        }
    }

    pub(super) fn add_event(&mut self, row: &Row) -> Dropped {
        self.reader.type_columns.read(row);
        let (user, feedback) = (self.user(row)?, self.feedback(row));
        let event =
            self.view(row, self.cell(row, ITEM).ok_or(Problem::Missing("`item`"))?, user.as_deref())?;
        let kind = self.event_type(row, &feedback);
        let dropped = match kind.as_ref().map(|kind| kind.class) {
            Some(TypeClass::Undo) => None,
            Some(TypeClass::Neutral | TypeClass::PossiblyNegative) => Some("no interest"),
            _ => (feedback.is_cancelled == Some(true)).then_some(CANCELLED),
        };
        if dropped.is_some() {
            self.reader.builder.add_visitor(&event);
            return Ok(dropped);
        }
        let (name, value) = match (&kind, self.rating(row)?) {
            (None, Some(rating)) => (RATE, Some(rating)),
            (None, None) => (VIEW, self.number(row, VALUE)?),
            (Some(EventType { class: TypeClass::Undo, .. }), _) => (UNDO, None),
            (Some(EventType { class: TypeClass::BuiltIn(RATE), .. }), rating) => {
                match rating.or(self.number(row, VALUE)?) {
                    // A review need not have stars.
                    None if self.cell(row, TYPE).is_some_and(|kind| match_key(kind).contains("review")) => {
                        (VIEW, None)
                    }
                    rating => (RATE, Some(rating.ok_or(Problem::Missing("the `value` of a rating"))?)),
                }
            }
            (Some(kind), _) => (&*kind.name, self.number(row, VALUE)?),
        };
        self.reader
            .report
            .notes
            .extend((kind.is_none() && name == VIEW && value.is_some()).then_some(AMOUNTS_NOTE));
        // The rating is added first, so that a dislike in the same row overrides it.
        if !matches!(name, RATE | TRAIT) {
            self.push_rating(row, event)?;
        }
        self.push(row, Event { kind: name, value, ..event }).map(|()| None)
    }

    /// The id of the row's page. Umami keeps the query in a column of its own.
    pub(super) fn page(&self, row: &Row) -> Option<String> {
        let link = self.cell(row, ITEM)?;
        let query = row.get("urlquery").map(|query| format!("?{query}"));
        Some(self.reader.builder.page_id(&url::page_path(link)?, query.as_deref().unwrap_or(link)))
    }

    pub(super) fn add_page(&mut self, row: &Row) -> Dropped {
        if let Some(reason) = (self.dialect.reason_to_drop)(row) {
            return Ok(Some(reason));
        }
        let Some(item) = self.page(row) else { return Ok(Some(NO_PAGE)) };
        let user = self.user(row)?;
        if user.is_none() && self.cell(row, SESSION).is_none() {
            // Analytics leave the visitor out when consent is refused.
            return Ok(Some(NO_VISITOR));
        }
        self.push(row, self.view(row, &item, user.as_deref())?).map(|()| None)
    }

    pub(super) fn add_order_line(&mut self, row: &Row) -> Dropped {
        let order = self.cell(row, SESSION).ok_or(Problem::Missing("the order's number"))?;
        let (customer, feedback) = (self.user(row)?, self.feedback(row));
        // The customer is recorded first, since the only line that names them may be dropped below.
        self.reader.builder.add_visitor(&self.view(row, "", customer.as_deref())?);
        match (self.dialect.reason_to_drop)(row)
            .or((feedback.is_cancelled == Some(true)).then_some(CANCELLED))
        {
            Some(reason) => _ = self.dropped_orders.insert(order.into(), reason),
            None if feedback.is_cancelled.is_some() => _ = self.dropped_orders.remove(order),
            None => {}
        }
        let purchase = Rc::clone(&self.purchase);
        // Only an undo or a dislike counts. Any other value of `type` is more likely the product's type than
        // the event's.
        let kind = match self.event_type(row, &feedback).map(|kind| kind.class) {
            Some(TypeClass::Undo) => UNDO,
            _ if self.dropped_orders.contains_key(order) => {
                return Ok(self.dropped_orders.get(order).copied());
            }
            _ if self.number(row, VALUE)?.is_some_and(|quantity| quantity <= 0.0) => {
                return Ok(Some("returns"));
            }
            Some(TypeClass::BuiltIn(DISLIKE)) => DISLIKE,
            _ => &purchase,
        };
        let item = match self.cell(row, ITEM).or(self.cell(row, TITLE)) {
            None if kind == UNDO => return Ok(Some("returns")),
            item => item.ok_or(Problem::Missing("`item`"))?,
        };
        let event = self.view(row, item, customer.as_deref())?;
        self.push_rating(row, event)?;
        // The quantity is ignored, since buying in bulk shows no more interest.
        self.push(row, Event { kind, ..event }).map(|()| None)
    }
}
