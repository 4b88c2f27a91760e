use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use encoding_rs::Encoding;

use crate::data::{DEFAULT_MIN_VISITORS, Scale};
use crate::import::DateOrder;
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
#[command(group(ArgGroup::new("input").required(true).multiple(true)), after_help = algorithm_list())]
pub struct BuildArgs {
    /// Events as CSV, TSV or JSON Lines, gzipped or not; `-` is standard input. May be repeated
    #[arg(long, value_name = "FILE", group = "input")]
    pub events: Vec<String>,
    /// The catalogue, in the same formats. Ids that it lacks are left out
    #[arg(long, value_name = "FILE", group = "input")]
    pub items: Option<String>,
    /// The folder to write
    #[arg(long, value_name = "DIR", default_value = "hushrec", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub out: String,
    /// One of the algorithms below
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub algorithm: String,
    /// A setting of the algorithm, such as factors=32. May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    pub set: Vec<(String, String)>,
    /// How much a type of event counts, such as share=2; a view is 1. May be repeated
    #[arg(long, value_name = "TYPE=WEIGHT", value_parser = weight)]
    pub weight: Vec<(String, f64)>,
    /// The lowest and highest rating [default: from the data]
    #[arg(long, value_name = "LOW,HIGH", value_parser = scale, allow_hyphen_values = true)]
    pub rating_scale: Option<Scale>,
    /// The distinct visitors that must stand behind a published item or pair
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MIN_VISITORS, value_parser = clap::value_parser!(u32).range(1..))]
    pub min_visitors: u32,
    /// Declare the events public, which user-knn and session-knn need
    #[arg(long)]
    pub publish_histories: bool,
    /// How the model is split into files
    #[arg(long, default_value = "auto")]
    pub layout: Layout,
    /// The encoding of text that is not UTF-8 and has no byte order mark, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// How to read dates like 01/02/2026 when no other date of the file tells
    #[arg(long, value_name = "ORDER")]
    pub date_order: Option<DateOrder>,
    /// Threads of the native binary; the model does not depend on them [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The seed of randomised algorithms
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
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
