use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;

use crate::data::{DEFAULT_MIN_VISITORS, Scale};
use crate::import::{DateOrder, EVENT_ROLES, Format, ITEM_ROLES};
use crate::train::ALGORITHMS;

/// Personal recommendations for static websites, computed in the visitor's browser.
#[derive(Parser)]
#[command(name = "hushrec", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Train a model, and write it with the runtime to a folder that any host can serve
    Build(Box<BuildArgs>),
    /// Rank items from a built folder, as the browser would
    Recommend(RecommendArgs),
    /// Show what a built folder publishes
    Inspect(InspectArgs),
    /// List the algorithms and their settings
    Algorithms(AlgorithmsArgs),
}

#[derive(Args)]
#[command(after_help = algorithm_list())]
pub struct BuildArgs {
    #[command(flatten)]
    pub sources: SourceArgs,
    /// The folder to write [default: SITE/hushrec, or hushrec]
    #[arg(long, value_name = "DIR", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub out: Option<String>,
    /// One of the algorithms below
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub algorithm: String,
    /// A setting of the algorithm, such as factors=32. May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    pub set: Vec<(String, String)>,
    /// Declare the events public, which user-knn and session-knn need
    #[arg(long)]
    pub publish_histories: bool,
    /// Also write each item's list for a visitor with no history, as JSON
    #[arg(long, value_name = "FILE")]
    pub related: Option<String>,
    /// How the model is split into files
    #[arg(long, default_value = "auto")]
    pub layout: Layout,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

/// What to learn from, and how to read it.
#[derive(Args)]
pub struct SourceArgs {
    /// A folder of HTML pages, as a site generator wrote it
    pub site: Option<String>,
    /// Logs or exports, gzipped or not: files, folders or globs; `-` is standard input
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub events: Vec<String>,
    /// A catalogue. With one, or a site, ids that occur only in the events are left out
    #[arg(long, value_name = "FILE")]
    pub items: Option<String>,
    /// Settings, under the names of these flags [default: hushrec.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<String>,
    /// The distinct visitors that must stand behind a published item or pair
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MIN_VISITORS, value_parser = clap::value_parser!(u32).range(1..))]
    pub min_visitors: u32,
    /// Threads of the native binary; the model does not depend on them [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The seed of randomised algorithms
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// Publish only the pages that match, such as 'posts/**'. May be repeated
    #[arg(long, value_name = "GLOB", help_heading = "Site")]
    pub include: Vec<String>,
    /// Leave out the pages that match. May be repeated
    #[arg(long, value_name = "GLOB", help_heading = "Site")]
    pub exclude: Vec<String>,
    /// Where the site is served, such as https://example.org/blog/ [default: from its links]
    #[arg(long, value_name = "URL", help_heading = "Site")]
    pub base: Option<String>,

    /// The format of the events [default: from their first lines]
    #[arg(long, help_heading = "Files")]
    pub format: Option<Format>,
    /// The events' column for a role, such as item=SKU; by number where there is no header
    #[arg(long, value_name = "ROLE=NAME", value_parser = |text: &str| column(text, &EVENT_ROLES), help_heading = "Files")]
    pub column: Vec<(String, String)>,
    /// The catalogue's column for a role, such as id=SKU
    #[arg(long, value_name = "ROLE=NAME", value_parser = |text: &str| column(text, &ITEM_ROLES), help_heading = "Files")]
    pub item_column: Vec<(String, String)>,
    /// The encoding of text that is not UTF-8 and has no byte order mark, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Files")]
    pub encoding: Option<&'static Encoding>,
    /// How to read dates like 01/02/2026 when no other date of the file tells
    #[arg(long, value_name = "ORDER", help_heading = "Files")]
    pub date_order: Option<DateOrder>,
    /// How much a type of event counts, such as share=2; a view is 1. May be repeated
    #[arg(long, value_name = "TYPE=WEIGHT", value_parser = weight, help_heading = "Files")]
    pub weight: Vec<(String, f64)>,
    /// The lowest and highest rating [default: from the data]
    #[arg(long, value_name = "LOW,HIGH", value_parser = scale, allow_hyphen_values = true, help_heading = "Files")]
    pub rating_scale: Option<Scale>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Layout {
    Auto,
    Single,
    #[value(hide = true)]
    Sharded,
}

#[derive(Args)]
#[command(group(ArgGroup::new("query").required(true)))]
pub struct RecommendArgs {
    /// The folder that `build` wrote
    pub dir: String,
    /// Item ids, oldest first
    #[arg(long, value_name = "A,B,C", group = "query", allow_hyphen_values = true)]
    pub history: Option<String>,
    /// One JSON query a line; `-` is standard input
    #[arg(long, value_name = "FILE", group = "query")]
    pub batch: Option<String>,
    /// The length of a list
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub count: usize,
    /// Whether items of the history may come back
    #[arg(long, default_value = "exclude", value_parser = ["include", "exclude"])]
    pub seen: String,
    /// The most reasons to give for a result
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub reasons: usize,
}

#[derive(Args)]
pub struct InspectArgs {
    /// The folder that `build` wrote
    pub dir: String,
    /// Print each published item as a line of JSON
    #[arg(long)]
    pub items: bool,
}

#[derive(Args)]
pub struct AlgorithmsArgs {
    /// Print them as JSON
    #[arg(long)]
    pub json: bool,
}

fn algorithm_list() -> String {
    let lines: String =
        ALGORITHMS.iter().map(|entry| format!("  {:<19}{}\n", entry.name, entry.about)).collect();
    format!("Algorithms (`hushrec algorithms` lists their settings):\n{lines}")
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write a name, `=` and a value")?;
    Ok((key.trim().into(), value.trim().into()))
}

fn column(text: &str, roles: &[&str]) -> Result<(String, String), String> {
    let (role, name) = pair(text)?;
    if roles.contains(&role.as_str()) {
        Ok((role, name))
    } else {
        Err(format!("the roles are {}", roles.join(", ")))
    }
}

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let (kind, weight) = pair(text)?;
    Ok((kind, weight.parse().map_err(|_| "the weight must be a number")?))
}

fn scale(text: &str) -> Result<Scale, &'static str> {
    let read = || {
        let (low, high) = text.split_once(',')?;
        Scale::new(low.trim().parse().ok()?, high.trim().parse().ok()?).ok()
    };
    read().ok_or("write the lowest rating, a comma and the highest, as in 1,10")
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("use a name such as windows-1252, utf-16le or shift_jis")
}
