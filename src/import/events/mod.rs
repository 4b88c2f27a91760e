//! Reads the owner's logs and exports into a dataset.

mod access;
mod context;
mod dialects;
mod requests;
mod tables;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
pub use tables::EVENT_ROLES;

use super::limits::{EVENT_BYTES, EVENTS, Limit};
use super::room::Room;
use super::{Hints, ImportError, Input, Problem};
use crate::data::{DatasetBuilder, Log};
use crate::url;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// CSV, TSV or JSON, with named or numbered columns
    Table,
    /// The combined or common log of nginx and Apache
    AccessLog,
    /// CloudFront's standard log
    Cloudfront,
    /// Caddy's JSON log
    Caddy,
    /// One basket a line, its items split by commas, semicolons or tabs
    Baskets,
}

/// What became of the rows.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub rows: usize,
    pub dropped: BTreeMap<&'static str, usize>,
    /// How many files had each format.
    pub formats: BTreeMap<&'static str, usize>,
    #[serde(skip)]
    pub notes: std::collections::BTreeSet<&'static str>,
}

impl Tally {
    pub(super) fn drop_rows(&mut self, reason: &'static str, rows: usize) {
        if rows > 0 {
            *self.dropped.entry(reason).or_default() += rows;
        }
    }
}

/// A rating, and where it stands.
struct Sighting {
    rating: f32,
    file: String,
    line: u64,
}

/// Reads any number of files into one log.
pub struct EventReader {
    builder: DatasetBuilder,
    hints: Hints,
    tally: Tally,
    lowest: Option<Sighting>,
    highest: Option<Sighting>,
    /// The first spelling of each page, by its key.
    pages: HashMap<String, String>,
    /// Visitors who asked for robots.txt, whatever they call themselves.
    crawlers: HashSet<String>,
    room: Room,
}

impl EventReader {
    pub fn new(builder: DatasetBuilder, hints: Hints) -> Self {
        let (pages, crawlers, room) = Default::default();
        Self { builder, hints, tally: Tally::default(), lowest: None, highest: None, pages, crawlers, room }
    }

    pub fn read(&mut self, input: Input) -> Result<(), ImportError> {
        let format = match self.hints.format.or_else(|| requests::recognise(&input)) {
            // A rotated log is empty until its first request.
            _ if input.head.trim().is_empty() => "empty file",
            None | Some(Format::Table) => tables::read(self, input)?,
            Some(Format::Baskets) => tables::read_baskets(self, input)?,
            Some(format) => access::read(self, input, format)?,
        };
        *self.tally.formats.entry(format).or_default() += 1;
        Ok(())
    }

    /// One id for all spellings of a page. A catalogue tells them apart itself, where it has both.
    fn page_id(&mut self, path: &str) -> String {
        if self.builder.has_catalogue() {
            return url::encoded(path);
        }
        self.pages.entry(url::page_key(path).into()).or_insert_with(|| url::encoded(path)).clone()
    }

    /// Accounts for events that were just added.
    fn hold(&mut self, events: usize) -> Result<(), Limit> {
        Limit::Events.check(self.builder.events(), EVENTS)?;
        self.room.take(events * EVENT_BYTES)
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

    pub fn finish(mut self) -> Result<(Log, Tally), ImportError> {
        let crawled = self.builder.remove_users(self.crawlers.iter().map(String::as_str));
        self.tally.drop_rows(dialects::ROBOTS, crawled);
        let log = self.builder.into_log();
        if let Some(scale) = log.weights().scale {
            for Sighting { rating, file, line } in self.lowest.into_iter().chain(self.highest) {
                if scale.limit(rating) != rating {
                    let problem = Problem::RatingOffScale { rating, low: scale.low(), high: scale.high() };
                    return Err(problem.at(&file, Some(line)));
                }
            }
        }
        Ok((log, self.tally))
    }
}
