//! Popularity as a forecast for the visitor's own day, by exponential smoothing with seasonal factors.
//!
//! ```text
//! score(i)     = level(i) · factor(i, weekday) · factor(i, month)
//! level(i)     = Σ over the days d of  visitors(i, d) / factors(i, d) · 2^(-age(d) / fade)
//! factor(i, c) = (visitors of i in c + 5) / (those expected from the whole site's pattern + 5)
//! ```
//!
//! This is the multiplicative model of Winters (1960), "Forecasting Sales by Exponentially Weighted Moving Averages".
//!
//! Departures: there is no trend, and the factors are shrunk ratios over the last three years. Months count once the
//! log is longer than a year. An item with too few recent visitors for the floor has only its popularity.

use super::popular::Popular;
use crate::core::{Condition, Conditions, Progress};
use crate::dataset::{DAY_SECONDS, Dataset};
use crate::math::Csr;
use crate::model::extras::{ContextEffects, Extras};
use crate::model::{Blend, Prior};
use crate::train::{Algorithm, TrainError, Trainer, parameters, rounding};

const SHRINKAGE: f32 = 5.0;
const YEAR_DAYS: usize = 365;
const MAX_DAYS: usize = 3 * YEAR_DAYS;
/// The visitors of so many half-lives must reach the floor.
const RECENT_HALF_LIVES: f32 = 3.0;
/// What all-time popularity adds to the level, where the largest of each is 1.
const POPULARITY_WEIGHT: f32 = 0.1;

parameters! {
    /// The parameters of `forecast`.
    pub struct Forecast {
        /// The days after which a visit counts half
        fade: f32 { max: 10_000.0, default: 7.0 } where ("events with times", |_, data| data.has_times),
        /// The hour in UTC at which the visitors' day starts, such as 5 in New York and 23 in Berlin
        midnight: f32 { max: 24.0, default: 0.0 } where ("events with times", |_, data| data.has_times),
    }
}

impl Trainer for Forecast {
    const ALGORITHM: Algorithm = Algorithm::new::<Self>(
        "forecast",
        "What will be popular today, by the latest days, the weekday and the month. The same for everyone.",
    );

    fn fit(&self, data: &Dataset, _: u64, _: Progress) -> Result<Blend, TrainError> {
        let calendar = self.calendar(data);
        let effects = |factors: Vec<f32>| {
            let logs = (0..).zip(factors).filter(|entry| entry.1 != 1.0);
            logs.map(|(condition, factor)| (condition, libm::logf(rounding::weight(factor, 8.0)))).collect()
        };
        let rows = calendar.by_item.iter().map(|visits| effects(calendar.factors(visits, data)));
        let effects = ContextEffects {
            by_item: Csr::from_rows(calendar.conditions.len(), rows),
            overall: vec![0.0; calendar.conditions.len()],
            conditions: calendar.conditions,
            is_rated: false,
            rating_model: None,
        };
        let extras = Extras { effects: Some(Box::new(effects)), ..Extras::default() };
        Ok(Blend { popularity_weight: 1.0, extras, ..Blend::default() })
    }

    fn popularity(&self, data: &Dataset) -> Prior {
        let (calendar, fade) = (self.calendar(data), self.fade.max(0.1));
        let level = |visits: &Vec<DayVisit>| {
            let factors = calendar.factors(visits, data);
            let term = |visit: &DayVisit| {
                let factor: f32 =
                    calendar.days[visit.age].iter().map(|&condition| factors[condition]).product();
                libm::exp2f(-(visit.age as f32) / fade) / factor
            };
            let recent = visitors(visits.iter().filter(|visit| visit.age as f32 <= RECENT_HALF_LIVES * fade));
            if recent < data.min_visitors as usize {
                0.0
            } else {
                rounding::count(visits.iter().map(term).sum())
            }
        };
        let levels: Vec<f32> = calendar.by_item.iter().map(level).collect();
        let most = levels.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let popular = Popular::default().prior(data).0.into_iter().zip(levels);
        Prior(
            popular
                .map(|(popular, level)| {
                    (level / most + POPULARITY_WEIGHT * popular) / (1.0 + POPULARITY_WEIGHT)
                })
                .collect(),
        )
    }
}

/// One visitor's interest in an item on one day. `age` counts the days back from the log's last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct DayVisit {
    visitor: u32,
    age: usize,
}

#[derive(Default)]
struct Calendar {
    conditions: Vec<Condition>,
    /// By age: the conditions that held on that day, one for each dimension.
    days: Vec<Vec<usize>>,
    /// By age: each condition's share of the site's visits since that day.
    shares: Vec<Vec<f32>>,
    /// Sorted.
    by_item: Vec<Vec<DayVisit>>,
}

impl Forecast {
    fn calendar(&self, data: &Dataset) -> Calendar {
        let mut calendar =
            Calendar { by_item: vec![Vec::new(); data.catalogue.len()], ..Calendar::default() };
        // The nearer midnight names the day.
        let start =
            3600.0 * f64::from(if self.midnight > 12.0 { self.midnight - 24.0 } else { self.midnight });
        let day_of = |time: f64| ((time - start) / DAY_SECONDS).floor();
        let Some(last) = data.latest_time().map(day_of) else { return calendar };
        for (visit, time) in data.timed_visits() {
            let age = (last - day_of(time)) as usize;
            for step in visit.steps.iter().filter(|_| age < MAX_DAYS) {
                calendar.by_item[step.0 as usize].push(DayVisit { visitor: visit.visitor, age });
            }
        }
        let mut totals = Vec::new();
        for visits in &mut calendar.by_item {
            visits.sort_unstable();
            visits.dedup();
            for visit in visits {
                totals.resize(totals.len().max(visit.age + 1), 0.0);
                totals[visit.age] += 1.0;
            }
        }
        let dimensions = &["weekday", "month"][..if totals.len() > YEAR_DAYS { 2 } else { 1 }];
        for age in 0..totals.len() {
            let held = Conditions::new(&[], Some((last - age as f64) * DAY_SECONDS), 0.0);
            let number = |dimension: &&str| {
                let condition = Condition::new(dimension, held.of(dimension).unwrap_or_default());
                calendar.conditions.iter().position(|known| *known == condition).unwrap_or_else(|| {
                    calendar.conditions.push(condition);
                    calendar.conditions.len() - 1
                })
            };
            let held = dimensions.iter().map(number).collect();
            calendar.days.push(held);
        }
        let (mut sums, mut all) = (vec![0.0; calendar.conditions.len()], f32::MIN_POSITIVE);
        for (held, total) in calendar.days.iter().zip(totals) {
            held.iter().for_each(|&condition| sums[condition] += total);
            all += total;
            calendar.shares.push(sums.iter().map(|sum| sum / all).collect());
        }
        calendar
    }
}

impl Calendar {
    /// An item's factor for each condition. It is 1 where too few visitors stand behind it.
    fn factors(&self, visits: &[DayVisit], data: &Dataset) -> Vec<f32> {
        // A new item has missed the days before its first visit.
        let first = visits.iter().map(|visit| visit.age).max();
        let of = |condition: usize| {
            let within = || visits.iter().filter(|visit| self.days[visit.age].contains(&condition));
            let expected = visits.len() as f32 * first.map_or(0.0, |age| self.shares[age][condition]);
            match visitors(within()) >= data.min_visitors as usize {
                true => factor(within().count() as f32, expected),
                // Fewer count as none, which is worth saying only where many were expected.
                false if expected >= (2 * data.min_visitors) as f32 => factor(0.0, expected),
                false => 1.0,
            }
        };
        (0..self.conditions.len()).map(of).collect()
    }
}

fn factor(seen: f32, expected: f32) -> f32 {
    (seen + SHRINKAGE) / (expected + SHRINKAGE)
}

/// The distinct visitors of some sorted visits.
fn visitors<'a>(visits: impl Iterator<Item = &'a DayVisit>) -> usize {
    let mut last = None;
    visits.filter(|visit| last.replace(visit.visitor) != Some(visit.visitor)).count()
}

#[cfg(test)]
mod tests {
    #[test]
    fn forty_of_seventy_visits_on_fridays_treble_the_forecast() {
        assert_eq!(super::factor(40.0, 70.0 / 7.0), 3.0);
    }
}
