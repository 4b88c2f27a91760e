//! The flags of `build` and `eval`.
//!
//! Those that are keys of `hushrec.toml` stay text here, and are serialised under their own names. The library
//! reads and checks them, as it does the file's values.

use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::parsers::{from_text, named};
use crate::build::evaluation::{DEFAULT_FOLDS, EvalConfig};
use crate::build::{Config, ConfigError, Host, Options, files};
use crate::cli::CliError;
use crate::eval::{Protocol, SWEPT};
use crate::rank::Seen;
use crate::train::validation::Split;
use crate::train::{ALGORITHMS, Contextual};

#[derive(Args, Serialize)]
#[command(after_help = algorithm_list())]
#[serde(rename_all = "kebab-case")]
pub struct BuildArgs {
    #[command(flatten)]
    #[serde(flatten)]
    shared: SharedArgs,
    /// In place of --events, the folder of sums that sql/counts.sql made of a log
    #[arg(long, value_name = "DIR")]
    counts: Option<String>,
    /// The folder to write [default: SITE/hushrec, or hushrec]
    #[arg(long, value_name = "DIR")]
    out: Option<String>,
    /// Write the script and a list into each page: at the end of its main content, or of the first element that
    /// matches the CSS selector
    #[arg(long, value_name = "SELECTOR", num_args = 0..=1, default_missing_value = "true")]
    inject: Option<String>,
    /// An attribute of the element that --inject writes, such as count=6. May be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    element: Vec<String>,
    /// One of the algorithms below [default: auto]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
    /// Also learn what to ask a newcomer
    #[arg(long)]
    questions: bool,
    /// Options for every list, such as '{"diversity":0.3}'. They add to those of hushrec.toml
    #[arg(long, value_name = "JSON")]
    query: Vec<String>,
    /// Pin or hide items on single pages, such as '{"/a/":{"pin":["/b/"],"hide":["/c/"]}}'
    #[arg(long, value_name = "JSON")]
    lists: Vec<String>,
    /// Declare the events public, which an algorithm that publishes whole histories needs
    #[arg(long)]
    publish_histories: bool,
    /// Keep the noisy counts of --epsilon in this file. If it exists, they are used in place of the events, so a
    /// rebuild spends no more privacy
    #[arg(long, value_name = "FILE")]
    noisy_counts: Option<String>,
    /// Also write each item's list for a visitor with no history, as JSON
    #[arg(long, value_name = "FILE")]
    related: Option<String>,
    /// single: one file for the model. sharded: many small ones, of which a page with a plain list fetches two.
    /// auto: shards above 2 MB, unless they would change the lists much [default: auto]
    #[arg(long, value_name = "auto|single|sharded")]
    layout: Option<String>,
    /// full: every page loads the full engine, so that its elements can use any model that train() made on the
    /// device [default: auto]
    #[arg(long, value_name = "auto|full")]
    engine: Option<String>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[arg(long, value_name = "METHOD", help_heading = "Context", help = contextual_help())]
    contextual: Option<String>,
    /// Have each device send a randomised answer about the lists, which `hushrec results` reads
    #[arg(long, help_heading = "Reports")]
    reports: bool,
    /// The epsilon that one report spends, from 0.1 to 8; smaller is more private [default: 2]
    #[arg(long, value_name = "E", help_heading = "Reports")]
    reports_epsilon: Option<String>,
    /// A device sends at most one report in each period of this many days [default: 7]
    #[arg(long, value_name = "N", help_heading = "Reports")]
    reports_days: Option<String>,
    /// The name of the compare() whose winner the reports tell
    #[arg(long, value_name = "NAME", help_heading = "Reports")]
    reports_comparison: Option<String>,
    /// For plugins: in place of the flags, the object that `hushrec/node` takes, or `-`. A failure is printed as JSON too
    #[arg(long, value_name = "JSON", hide = true)]
    #[serde(skip)]
    pub options: Option<String>,
}

impl BuildArgs {
    pub fn config(&self, host: &dyn Host) -> Result<Config, CliError> {
        if let Some(options) = &self.options {
            let unreadable = |error: std::io::Error| ConfigError::Unreadable(error.to_string());
            let options =
                if options == "-" { host.read("-").map_err(unreadable)? } else { options.clone().into() };
            let given: Map<String, Json> =
                serde_json::from_slice(&options).map_err(|error| ConfigError::Syntax(error.to_string()))?;
            let flags =
                [("config".into(), self.shared.config.clone().into()), ("json".into(), self.json.into())];
            return Ok(Config::of_plugin(host, flags.into_iter().chain(given).collect())?);
        }
        let mut flags = serde_json::to_value(self)?;
        // In `build --inject public`, the site is taken for the selector.
        if self.shared.site.is_none() && self.inject.as_ref().is_some_and(|path| files::is_site(host, path)) {
            flags["site"] = std::mem::replace(&mut flags["inject"], true.into());
        }
        self.shared.load(host, flags)
    }
}

#[derive(Args)]
#[command(after_help = algorithm_list())]
pub struct EvalArgs {
    #[command(flatten)]
    shared: SharedArgs,
    /// The algorithms to compare, with `popular` [default: auto]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    algorithm: Vec<String>,
    /// What is held out
    #[arg(long, default_value = Split::NAMES[0], value_parser = Split::NAMES)]
    split: String,
    /// The folds of --split k-fold and --split events
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FOLDS)]
    folds: usize,
    /// Learn from all events and answer these, a line each: {"history":["a"],"truth":["b"]}
    #[arg(long, value_name = "FILE")]
    cases: Option<String>,
    /// The list lengths to measure at
    #[arg(long, value_name = "N,M", default_values_t = Protocol::CUTOFFS, value_delimiter = ',')]
    at: Vec<usize>,
    /// Whether items of the history may come back
    #[arg(long, value_name = "include|exclude", default_value = "exclude", value_parser = from_text::<Seen>)]
    seen: Seen,
    /// Search each algorithm's settings on a split of the training events, and print the best
    #[arg(long)]
    tune: bool,
    /// Instead, add fake profiles to the events and report how far the lists shift
    #[arg(long, conflicts_with_all = ["cases", "tune", "split", "report", "query", "sweep", "friends"])]
    pub robustness: bool,
    /// Also write the comparison as one page with charts
    #[arg(long, value_name = "FILE.html", value_parser = NonEmptyStringValueParser::new())]
    pub report: Option<String>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,

    /// Also ask with these options, such as '{"novelty":0.3}'. May be repeated
    #[arg(long, value_name = "JSON", help_heading = "Queries")]
    query: Vec<String>,
    /// Also ask with this option at steps from 0 to 1. May be repeated
    #[arg(long, value_name = "OPTION", value_parser = SWEPT, help_heading = "Queries")]
    sweep: Vec<String>,
    /// Give only this many of the newest events of each history
    #[arg(long, value_name = "N", help_heading = "Queries")]
    given: Option<usize>,
    /// Also ask with each user's friends, from a table with `user`, `friend` and optionally `trust`
    #[arg(long, value_name = "FILE", conflicts_with = "cases", help_heading = "Queries")]
    friends: Option<String>,
    /// The questions that a query with `ask` puts to each newcomer
    #[arg(long, value_name = "N", default_value_t = Protocol::ASKED, help_heading = "Queries")]
    asked: usize,
    /// The members of each group, for a query with `group`
    #[arg(long, value_name = "N", default_value_t = Protocol::GROUP_SIZE, help_heading = "Queries")]
    group_size: usize,
    /// The methods for --context to compare with none [default: all that suit the events]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = named(&Contextual::NAMED), help_heading = "Context")]
    contextual: Vec<Contextual>,
}

impl EvalArgs {
    pub fn config(&self, host: &dyn Host) -> Result<Config, CliError> {
        let mut flags = serde_json::to_value(&self.shared)?;
        // Naming any algorithm drops the settings in the file, which belong to the file's own.
        flags["algorithm"] = self.algorithm.first().cloned().into();
        flags["query"] = self.query.clone().into();
        flags["json"] = self.json.into();
        self.shared.load(host, flags)
    }

    pub fn options(&self) -> EvalConfig {
        EvalConfig {
            algorithms: self.algorithm.clone(),
            split: self.split.clone(),
            folds: self.folds,
            cases: self.cases.clone(),
            at: self.at.clone(),
            seen: self.seen,
            sweep: self.sweep.clone(),
            given: self.given,
            friends: self.friends.clone(),
            asked: self.asked,
            group_size: self.group_size,
            contextual: self.contextual.clone(),
            tune: self.tune,
        }
    }
}

/// The flags that say what to learn from and how to read it, and those that hold for any algorithm.
#[derive(Args, Serialize)]
#[serde(rename_all = "kebab-case")]
struct SharedArgs {
    /// A folder of HTML pages, as a site generator wrote it
    site: Option<String>,
    /// Logs or exports, gzipped or not: files, folders or globs; `-` is standard input
    #[arg(long, value_name = "FILE", num_args = 1..)]
    events: Vec<String>,
    /// A catalogue. With one, or a site, ids that occur only in the events are left out
    #[arg(long, value_name = "FILE")]
    items: Option<String>,
    /// Also publish this column of the catalogue. May be repeated
    #[arg(long, value_name = "NAME")]
    attribute: Vec<String>,
    /// Declare the paths in the events public, where no site or catalogue says which are
    #[arg(long)]
    publish_paths: bool,
    /// Settings, under the names of these flags [default: hushrec.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    config: Option<String>,
    /// The distinct visitors that must stand behind a published item or pair [default: 3]
    #[arg(long, value_name = "N")]
    min_visitors: Option<String>,
    /// Add noise for user-level differential privacy; smaller is more private
    #[arg(long, value_name = "E")]
    epsilon: Option<String>,
    /// The chance that the guarantee of --epsilon fails [default: 0.000001]
    #[arg(long, value_name = "D")]
    delta: Option<String>,
    /// Leave out visitors whose profiles look made up
    #[arg(long)]
    drop_fakes: bool,
    /// How many threads work at once; the model does not depend on them [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The seed of randomised algorithms [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// A setting of the algorithm, such as factors=32. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Several algorithms as one, such as '{"weighted":["ease","content"]}'
    #[arg(long, value_name = "JSON")]
    hybrid: Option<String>,
    /// The largest that the model may be, such as 200kB; what is worth least is dropped
    #[arg(long, value_name = "SIZE")]
    budget: Option<String>,

    /// The events' columns that hold context; or daypart, week, weekday and month, which follow from the time
    #[arg(long, value_name = "A,B", help_heading = "Context")]
    context: Vec<String>,
    /// How many minutes the visitors' clocks are ahead of UTC, for what follows from the time [default: 0]
    #[arg(long, value_name = "MINUTES", allow_negative_numbers = true, help_heading = "Context")]
    utc_offset: Option<String>,

    /// Publish only the pages and catalogue rows that match, such as 'posts/**'. May be repeated
    #[arg(long, value_name = "GLOB", help_heading = "Site")]
    include: Vec<String>,
    /// Leave out the pages and catalogue rows that match. May be repeated
    #[arg(long, value_name = "GLOB", help_heading = "Site")]
    exclude: Vec<String>,
    /// Where the site is served, such as https://example.org/blog/ [default: from its links]
    #[arg(long, value_name = "URL", help_heading = "Site")]
    base: Option<String>,

    /// The format of the events: table (CSV, TSV or JSON), access-log (of any server; cloudfront and caddy mean the
    /// same), or baskets (one a line) [default: from their first lines]
    #[arg(long, help_heading = "Files")]
    format: Option<String>,
    /// The events' column for a role, such as item=SKU; by number where there is no header
    #[arg(long, value_name = "ROLE=NAME", help_heading = "Files")]
    column: Vec<String>,
    /// The catalogue's column for a role, such as id=SKU
    #[arg(long, value_name = "ROLE=NAME", help_heading = "Files")]
    item_column: Vec<String>,
    /// The encoding of text that is not UTF-8 and has no byte order mark, such as windows-1252
    #[arg(long, value_name = "NAME", help_heading = "Files")]
    encoding: Option<String>,
    /// Whether the day or the month is first in dates like 01/02/2026, when no other date of the file tells
    #[arg(long, value_name = "dmy|mdy", help_heading = "Files")]
    date_order: Option<String>,
    /// How much a type of event counts, such as share=2; a view is 1. May be repeated
    #[arg(long, value_name = "TYPE=WEIGHT", help_heading = "Files")]
    weight: Vec<String>,
    /// The lowest and highest rating [default: from the data]
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, help_heading = "Files")]
    rating_scale: Option<String>,
}

impl SharedArgs {
    /// The configuration of `hushrec.toml`, overridden by these serialised flags.
    fn load(&self, host: &dyn Host, mut flags: Json) -> Result<Config, CliError> {
        // A switch that is off, or a list that is empty, was not given, and leaves the file's value alone.
        let is_unset = |value: &Json| *value == false || value.as_array().is_some_and(Vec::is_empty);
        flags.as_object_mut().into_iter().for_each(|flags| flags.retain(|_, value| !is_unset(value)));
        let mut config = Config::load(host, self.config.as_deref(), Options::from_json(flags)?)?;
        // `--events` takes all the files of a shell's glob, and so also a site that is named after them.
        if config.site.is_none() && config.events.len() > 1 {
            config.site = config.events.pop_if(|path| files::is_site(host, path));
        }
        Ok(config)
    }
}

fn contextual_help() -> String {
    let methods = Contextual::NAMED.map(|(name, _)| name).join(", ");
    format!("How the --context is learnt: {methods} [default: camf for ratings, else post-filter]")
}

fn algorithm_list() -> String {
    let lines: String =
        ALGORITHMS.iter().map(|entry| format!("  {:<19}{}\n", entry.name, entry.about)).collect();
    format!("Algorithms (`hushrec algorithms` lists their settings):\n{lines}")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_flags_of_build_are_the_keys_of_the_configuration() {
        let command = BuildArgs::augment_args(clap::Command::new("build"));
        let flags = command.get_arguments().map(|flag| flag.get_long().unwrap_or(flag.get_id().as_str()));
        let keys = Config::keys().iter().copied().chain(["config", "options"]);
        assert_eq!(flags.collect::<BTreeSet<_>>(), keys.collect());
    }
}
