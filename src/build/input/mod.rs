//! Reads a site, a catalogue and logs into one log, and says what became of them.

mod error;
mod files;
mod items;
pub mod json_lines;
mod links;
mod quoting;
mod summary;
pub(super) mod totals;
mod unused;

pub use error::EventsError;
pub use files::input_files;
pub use items::{EditionSummary, EditionsSummary, ItemsError, ItemsSummary};
pub use links::SiteLinks;
use quoting::{common_example, nearest, quoted_name, rare_example};
pub use summary::InputSummary;
pub(super) use unused::check_utc_offset;

use super::words::counts;
use super::{Config, Error, InputSet, Job, Warning};
use crate::dataset::personal::{has_email, quotable};
use crate::dataset::{Dataset, IdKinds, Log, Summary};
use crate::eval::shilling;
use crate::import::{CountsReader, Edge, EventReader, ImportError, Input, Problem, ReadOptions, ReadReport};
use crate::train::Recipe;

/// The owner's files, read once. Any number of builds and evaluations can start from them.
pub struct Inputs {
    pub log: Log,
    /// It still lacks the figures that depend on the dataset.
    pub(super) summary: InputSummary,
}

impl Inputs {
    /// Reads the `site`, the `items` and the `events` of a configuration.
    pub fn read(job: Job, config: &Config) -> Result<Self, Error> {
        Self::read_with_friends(job, config, &[])
    }

    pub(super) fn read_with_friends(job: Job, config: &Config, friends: &[Edge]) -> Result<Self, Error> {
        unused::check_before_reading(config, false)?;
        let mut builder = config.dataset_builder().map_err(Error::Weight)?;
        let (listed, listed_example) = items::read(job, config, &mut builder)?;
        friends.iter().for_each(|edge| builder.add_friend(&edge.from, &edge.to, edge.trust));
        let options = ReadOptions {
            format: config.format,
            columns: config.column.clone(),
            date_order: config.date_order,
            context: config.context_names(),
            host: config.host().map(String::from).or(listed.host.clone()),
            ..ReadOptions::default()
        };
        let mut reader = EventReader::new(builder, options);
        let mut passed_over = Vec::new();
        for pattern in &config.events {
            passed_over.extend(read_events(job.open_all(pattern, config.encoding)?, &mut reader)?);
        }
        let (mut log, report) = reader.finish()?;
        log.summary.ids.has_paths |= report.has_paths && listed_example.is_none();
        log.summary.unweighted_types.retain(|kind| quotable(&kind.to_lowercase()).is_some());
        let mut fakes = 0;
        if config.drop_fakes {
            let is_fake = shilling::Scores::of(&log.profiles()).fakes();
            fakes = is_fake.iter().filter(|&&is_fake| is_fake).count();
            log = log.without_visitors(&is_fake);
        }
        // Weights are checked first, since a misspelt one is the likelier cause of a type that has none.
        unused::check_weights(config, &report)?;
        check_negative_feedback(&report)?;
        totals::check_noise(&log.summary, listed_example.is_some())?;
        check_events(&log.summary, &report, listed_example, &config.events.join(", "))?;
        unused::check_after_reading(config, &log.summary, &report)?;
        let mut summary = InputSummary::new(listed, report, fakes, unused_publish_paths(config));
        if config.items.as_ref().is_some_and(|items| config.events.contains(items)) {
            // One workbook or folder holds both, and what either reader has used is not passed over.
            summary.passed_over.retain(|name| passed_over.contains(name));
        } else {
            summary.passed_over.extend(passed_over);
        }
        Ok(Self { log, summary })
    }

    /// What was read, and what was left out.
    pub fn summary(&self) -> InputSummary {
        self.summary.clone().with_dataset(&self.log.dataset(|_| true))
    }

    /// The dataset that a recipe is fitted to, and the summary with what became of the events.
    pub fn dataset(&self, recipe: &Recipe) -> (Dataset, InputSummary) {
        let data = recipe.dataset(&self.log, |_| true);
        let summary = self.summary.clone().with_dataset(&data);
        (data, summary)
    }
}

/// Reads the inputs that hold events, and returns the names of the others.
fn read_events(mut inputs: InputSet, reader: &mut EventReader) -> Result<Vec<String>, Error> {
    let read = |reader: &mut EventReader, input: Input| {
        reader.read(input).map_err(|error| with_nearest_column(error, reader.header()))
    };
    // One pass is enough unless nothing fits, which matters for a folder of many thousand logs.
    let (mut has_read, mut passed_over) = (false, Vec::new());
    if !inputs.is_single() {
        inputs.each(|input| {
            match input {
                Ok(input) if reader.fits(&input) => {
                    has_read = true;
                    read(reader, input)?;
                }
                Ok(input) => passed_over.push(input.name),
                Err(error) if matches!(error.problem, Problem::Unsupported(_)) => {
                    passed_over.push(error.file)
                }
                Err(error) => return Err(error.into()),
            }
            Ok(())
        })?;
    }
    if has_read { Ok(passed_over) } else { inputs.read_best(|_| None::<()>, |input| read(reader, input)) }
}

/// Reads the sums that a database made of a log, in place of the log.
pub(super) fn read_counts(
    job: Job,
    config: &Config,
    pattern: &str,
) -> Result<(Dataset, InputSummary), Error> {
    unused::check_before_reading(config, true)?;
    let mut builder = config.dataset_builder().map_err(Error::Weight)?;
    let (listed, listed_example) = items::read(job, config, &mut builder)?;
    let mut reader = CountsReader::new(builder);
    let fits = |input: &Input| CountsReader::fits(input).then_some(());
    let passed_over =
        job.open_all(pattern, config.encoding)?.read_best(fits, |input| Ok(reader.read(input)?))?;
    let (data, report) = reader.finish(pattern)?;
    check_events(&data.summary, &report, listed_example, pattern)?;
    unused::check_weights(config, &report)?;
    let mut summary = InputSummary::new(listed, report, 0, unused_publish_paths(config)).with_dataset(&data);
    summary.passed_over.extend(passed_over);
    Ok((data, summary))
}

/// Reads the site and the catalogue alone, where noisy counts stand in for the events.
pub(super) fn read_listing(job: Job, config: &Config) -> Result<(Dataset, InputSummary), Error> {
    let mut builder = config.dataset_builder().map_err(Error::Weight)?;
    let (listed, _) = items::read(job, config, &mut builder)?;
    let data = builder.finish();
    let summary =
        InputSummary::new(listed, ReadReport::default(), 0, unused_publish_paths(config)).with_dataset(&data);
    Ok((data, summary))
}

/// Refuses to publish a log's own paths, unless the owner has declared them public.
pub(super) fn check_paths(config: &Config, summary: &Summary) -> Result<(), EventsError> {
    match summary.ids {
        IdKinds { has_paths: true, .. } if !config.publish_paths => Err(EventsError::PrivatePaths),
        IdKinds { has_many_hosts: true, .. } => Err(EventsError::ManyHosts),
        _ => Ok(()),
    }
}

fn unused_publish_paths(config: &Config) -> Option<Warning> {
    let has_listing = config.site.is_some() || config.items.is_some();
    (config.publish_paths && has_listing).then_some(Warning::UnusedPublishPaths)
}

fn with_nearest_column(error: ImportError, header: &[String]) -> Error {
    let Problem::NoColumn(name) = &error.problem else { return error.into() };
    match nearest(name, header.iter().map(String::as_str)) {
        Some(nearest) => EventsError::MisspeltColumn { nearest: nearest.into(), error: error.into() }.into(),
        None => error.into(),
    }
}

/// Refuses events whose dislikes or ratings would count as interest.
fn check_negative_feedback(report: &ReadReport) -> Result<(), EventsError> {
    if let Some(unused) = &report.unused_column {
        return Err(EventsError::UnusedColumn {
            file: unused.file.clone(),
            column: quoted_name(&unused.column),
            role: unused.role,
        });
    }
    let unclear: Vec<String> = report.event_types.possibly_negative().take(10).map(quoted_name).collect();
    if unclear.is_empty() { Ok(()) } else { Err(EventsError::UnclearTypes(unclear.join(", "))) }
}

/// Refuses files that leave nothing to learn from. `listed_example` is the id of an item of the site or catalogue.
fn check_events(
    summary: &Summary,
    report: &ReadReport,
    listed_example: Option<String>,
    files: &str,
) -> Result<(), EventsError> {
    let rows = summary.events + summary.transitions.read;
    let unlisted = summary.unlisted_events + summary.transitions.unlisted;
    match listed_example {
        None if rows == 0 => Err(EventsError::NoEvents {
            files: files.into(),
            dropped: counts(report.dropped.iter().map(|(reason, rows)| (*reason, *rows))),
            notes: report.notes.iter().flat_map(|note| ["; ", note]).collect(),
        }),
        _ if rows == 0 || unlisted < rows => Ok(()),
        None => Err(EventsError::PersonalIds),
        Some(item) => {
            let like = |example: Option<String>| {
                example.map_or("that may be personal data".into(), |id| format!("like {id}"))
            };
            let event = like(common_example(&summary.unlisted).or_else(|| rare_example(&summary.unlisted)));
            Err(EventsError::NoMatch { event, item: like((!has_email(&item)).then(|| format!("`{item}`"))) })
        }
    }
}
