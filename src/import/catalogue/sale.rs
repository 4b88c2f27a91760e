//! A sale price applies between its dates. Exports and feeds also list past and future sales.

use super::attributes::has_year;
use crate::core::Bound;
use crate::import::dates::{Moment, spreadsheet_date};
use crate::import::{DateOrder, Problem, ReadOptions, read_number};

const DAY: f64 = 86_400.0;

/// A reduced price, and when it applies. Each date is a column's name and its cell.
pub struct Sale<'a> {
    pub price: Option<f64>,
    pub start: Option<(&'a str, &'a str)>,
    pub end: Option<(&'a str, &'a str)>,
}

impl Sale<'_> {
    /// What a customer pays at the time of the build.
    pub fn current_price(&self, regular: Option<f64>, options: &ReadOptions) -> Result<Option<f64>, Problem> {
        match self.price {
            Some(price) if regular.is_none_or(|regular| price < regular) && self.is_on(options)? => {
                Ok(Some(price))
            }
            _ => Ok(regular),
        }
    }

    /// A date such as 01/02/2020 is an error only if the order of day and month decides the answer.
    fn is_on(&self, options: &ReadOptions) -> Result<bool, Problem> {
        let is_on = |order| {
            let time =
                |date: Option<(&str, &str)>| date.map(|(name, cell)| seconds(name, cell, order)).transpose();
            // An end with no time of day includes that day.
            let last_day = if self.end.is_some_and(|(_, cell)| cell.contains(':')) { 0.0 } else { DAY };
            Ok::<_, Problem>(
                time(self.start)?.is_none_or(|start| start <= options.now)
                    && time(self.end)?.is_none_or(|end| options.now < end + last_day),
            )
        };
        if let Some(order) = options.date_order {
            return is_on(order);
        }
        match (is_on(DateOrder::Dmy), is_on(DateOrder::Mdy)) {
            (Ok(day_first), Ok(month_first)) if day_first != month_first => {
                Err(Problem::AmbiguousDate(self.end.or(self.start).unwrap_or_default().1.into()))
            }
            (day_first, month_first) => day_first.or(month_first),
        }
    }
}

fn seconds(column: &str, cell: &str, order: DateOrder) -> Result<f64, Problem> {
    let days = read_number(cell, true).and_then(spreadsheet_date);
    let written =
        || Moment::parse(cell)?.seconds(Some(order)).filter(|&time| has_year(cell) || time > Bound::EARLIEST);
    days.or_else(written).ok_or_else(|| Problem::cell(column, cell, "a date such as 2027-03-01"))
}
