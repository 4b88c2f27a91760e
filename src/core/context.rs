//! Contextual conditions, such as `company=kids`, which are given or follow from a time.

use super::{Context, Value};

/// The dimensions that follow from a time, the narrowest last.
pub const DERIVED: [&str; 4] = ["daypart", "week", "weekday", MONTH];
pub const MONTH: &str = "month";
/// Each has six hours, from midnight.
const DAYPARTS: [&str; 4] = ["night", "morning", "afternoon", "evening"];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Ends the id of a virtual item. It is part of the model format.
const VIRTUAL_SUFFIX: &str = "\u{1f}";

/// In item splitting, the id of the virtual item that stands for an item under one condition.
pub fn virtual_item_id(id: &str) -> String {
    [id, VIRTUAL_SUFFIX].concat()
}

/// The id of the item that a virtual one stands for. Any other id stays as it is.
pub fn original_id(id: &str) -> &str {
    id.strip_suffix(VIRTUAL_SUFFIX).unwrap_or(id)
}

/// One value of one dimension, in lower case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub dimension: String,
    pub value: String,
}

impl Condition {
    pub fn new(dimension: &str, value: &str) -> Self {
        Self { dimension: dimension.to_ascii_lowercase(), value: value.to_ascii_lowercase() }
    }

    pub fn label(&self) -> String {
        [&self.dimension, "=", &self.value].concat()
    }
}

/// The conditions that hold at one time, at most one for each dimension. Those that were given come first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Conditions<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Conditions<'a> {
    /// `utc_offset` is how many seconds the visitor's clock is ahead of UTC.
    pub fn new(context: Context<'a>, time: Option<f64>, utc_offset: f64) -> Self {
        let given = context.iter().filter_map(|(dimension, value)| match value {
            Value::Text(value) if !value.is_empty() => Some((dimension.as_str(), value.as_str())),
            _ => None,
        });
        let mut conditions = Self(given.collect());
        if let Some(time) = time {
            let quarters = libm::floor((time + utc_offset) / (6.0 * 3600.0)) as i64;
            // 1970 began on a Thursday.
            let day = (quarters.div_euclid(4) + 3).rem_euclid(7) as usize;
            let week = if day < 5 { "workday" } else { "weekend" };
            for derived in DERIVED.into_iter().zip([
                DAYPARTS[quarters.rem_euclid(4) as usize],
                week,
                WEEKDAYS[day],
                MONTHS[month_of(quarters.div_euclid(4))],
            ]) {
                if conditions.of(derived.0).is_none() {
                    conditions.0.push(derived);
                }
            }
        }
        conditions
    }

    pub fn of(&self, dimension: &str) -> Option<&'a str> {
        self.0.iter().find(|own| own.0.eq_ignore_ascii_case(dimension)).map(|own| own.1)
    }

    pub fn is(&self, dimension: &str, value: &str) -> bool {
        self.of(dimension).is_some_and(|own| own.eq_ignore_ascii_case(value))
    }

    pub fn has(&self, condition: &Condition) -> bool {
        self.is(&condition.dimension, &condition.value)
    }

    /// The positions of those of `conditions` that hold.
    pub fn among(&self, conditions: &[Condition]) -> Vec<u32> {
        (0..).zip(conditions).filter(|(_, condition)| self.has(condition)).map(|(index, _)| index).collect()
    }
}

/// From 0, for a day since 1970. The engine has no library for dates, so this is Hinnant's `civil_from_days`.
fn month_of(day: i64) -> usize {
    let in_era = day.saturating_add(719_468).rem_euclid(146_097);
    let year = (in_era - in_era / 1460 + in_era / 36_524 - in_era / 146_096) / 365;
    let since_march = in_era - (365 * year + year / 4 - year / 100);
    ((5 * since_march + 2) / 153 + 2) as usize % 12
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_part_of_the_day_and_of_the_week_follow_the_visitors_clock() {
        // Friday, 1 January 2027, 23:30 UTC.
        let time = Some(1_798_846_200.0);
        let values =
            |offset: f64| DERIVED.map(|name| Conditions::new(&[], time, offset * 3600.0).of(name).unwrap());
        assert_eq!(values(0.0), ["evening", "workday", "friday", "january"]);
        assert_eq!(values(1.0), ["night", "weekend", "saturday", "january"]);
        assert_eq!(values(-24.0), ["evening", "workday", "thursday", "december"]);
        // The last day of February 2028, which is a leap year, and the next.
        assert_eq!([21_243, 21_244].map(month_of), [1, 2]);
        let given = [("Daypart".to_owned(), Value::Text("Lunch".into()))];
        assert!(Conditions::new(&given, time, 0.0).has(&Condition::new("daypart", "lunch")));
    }
}
