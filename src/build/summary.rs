//! What a build read, decided and wrote.

use std::fmt;

use serde::Serialize;

use super::words::counted;
use super::{InputSummary, Inputs, LayoutSummary, Warning};
use crate::core::reports::ReportSettings;
use crate::dataset::LogStatistics;

/// The result of a build. Serialised, it is what `hushrec build --json` prints. As text, it is what the command
/// prints otherwise, which leaves out the warnings.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The folder that was written.
    pub out: String,
    pub algorithm: String,
    /// What the algorithm chose, in words.
    pub notes: Vec<String>,
    /// The items that are kept out of every list.
    pub denied: Vec<String>,
    /// The number of pages that `--inject` has given a list.
    pub injected: usize,
    /// How devices report, if they do.
    pub reports: Option<ReportSettings>,
    #[serde(flatten)]
    pub input: InputSummary,
    /// The size of all the model's files.
    pub bytes: usize,
    pub layout: LayoutSummary,
    pub seconds: Seconds,
    pub warnings: Vec<Warning>,
}

/// How long each step took.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Seconds {
    pub read: f64,
    pub fit: f64,
    pub write: f64,
}

impl fmt::Display for Summary {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        let Self { out, algorithm, seconds: Seconds { read, fit, write }, .. } = self;
        for line in self.input.lines().into_iter().chain(describe_notes(&self.notes)) {
            writeln!(text, "{line}")?;
        }
        if let Some(first) = self.denied.first() {
            let denied = counted(self.denied.len(), "denied item");
            writeln!(text, "Kept {denied} out of every list, such as {first}")?;
        }
        if !self.layout.reason.is_empty() {
            writeln!(text, "{}", self.layout.reason)?;
        }
        if self.injected > 0 {
            writeln!(text, "Wrote a list into {}", counted(self.injected, "page"))?;
        }
        if let Some(ReportSettings { epsilon, days, comparison }) = &self.reports {
            let winner = comparison.as_ref().map(|name| format!(", or about the comparison `{name}`"));
            writeln!(
                text,
                "Reports are on: in each period of {}, a device sends one randomised answer (ε {epsilon}) about \
                 the lists that it saw and clicked{}",
                counted(*days as usize, "day"),
                winner.unwrap_or_default()
            )?;
        }
        let (items, size) = (counted(self.input.items, "item"), self.bytes as f64 / 1000.0);
        write!(text, "Wrote {out}: {algorithm}, {items}, {size:.1} kB, in {:.1} s", read + fit + write)
    }
}

/// A model's notes, as sentences.
pub fn describe_notes(notes: &[String]) -> impl Iterator<Item = String> {
    notes.iter().map(|note| format!("The model {note}"))
}

/// What the studio and the report of an evaluation show of the data.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    items: usize,
    /// The events that match an item.
    events: usize,
    visitors: usize,
    visits: usize,
    /// The pairs of items that totals of steps give.
    steps: usize,
    dropped_rows: usize,
    /// The path that a site is served under.
    base: String,
    /// Whether the ids are a log's own paths, which need `publish-paths`.
    has_paths: bool,
    lines: Vec<String>,
    warnings: Vec<String>,
    /// There is none where sums stand in for the events.
    profile: Option<LogStatistics>,
}

impl Overview {
    pub fn of(inputs: &Inputs) -> Self {
        Self { profile: Some(LogStatistics::of(&inputs.log)), ..Self::of_summary(&inputs.summary()) }
    }

    pub fn of_summary(input: &InputSummary) -> Self {
        Self {
            items: input.items,
            events: input.counts.events - input.counts.unlisted_events,
            visitors: input.counts.visitors,
            visits: input.counts.visits,
            steps: input.counts.transitions.pairs,
            dropped_rows: input.dropped.values().sum(),
            base: input.listed.base.clone(),
            has_paths: input.counts.ids.has_paths,
            lines: input.lines(),
            warnings: input.warnings().iter().map(Warning::to_string).collect(),
            profile: None,
        }
    }
}
